import { Contents } from "guff";
import { Triangle, Vector3 } from "three";
import { expect, test } from "vitest";
import { BspLevel } from "../../src/quake3/level/level.js";
import { buildLevel } from "../support/levels.js";

const BLOCK = { min: [0, 0, 0], max: [64, 32, 96] };
const WEDGE = {
  points: [
    [128, 0, 0],
    [192, 0, 0],
    [128, 0, 64],
    [128, 64, 0],
    [192, 64, 0],
    [128, 64, 64],
  ],
};
const WATER = { min: [-64, 0, 0], max: [-32, 32, 32], contents: Contents.water };
const rowAt = (y) => [0, 1, 2].map((column) => [256 + 32 * column, y, column === 1 ? 64 : 0]);
const ARCH = { rows: [0, 32, 64].map(rowAt) };
const levelOf = (plan) => new BspLevel({ bsp: buildLevel(plan), path: "test.bsp" });
const level = levelOf({ brushes: [BLOCK, WEDGE, WATER], patches: [ARCH], models: [[BLOCK]] });

function trianglesOf({ positions, indices }) {
  const corner = (index) => new Vector3().fromArray(positions, indices[index] * 3);
  return Array.from(
    { length: indices.length / 3 },
    (_, at) => new Triangle(...[0, 1, 2].map((n) => corner(at * 3 + n))),
  );
}

test("hulls are the brushes that a mask meets, in metres and without their bevels", () => {
  const [block, wedge, ...rest] = level.hulls();
  expect([block, wedge].map(({ vertices, planes }) => [vertices.length, planes.length])).toEqual([
    [8, 6],
    [6, 5],
  ]);
  expect(rest).toEqual([]);
  expect(block.vertices).toContainEqual(new Vector3(2, 3, -1));
  for (const { vertices, planes } of [block, wedge]) {
    const heights = planes.map((plane) => Math.max(...vertices.map((vertex) => plane.distanceToPoint(vertex))));
    for (const height of heights) expect(height).toBeCloseTo(0, 5);
  }
  expect(level.hulls(Contents.water).map(({ contents }) => contents)).toEqual([Contents.water]);
  expect(level.model(1).hulls()).toHaveLength(1);
});

test("triangles face outwards and lie where rays stop, on brushes and on patches", () => {
  const all = trianglesOf(level.triangles());
  const curves = trianglesOf(level.triangles(Contents.solid, { hulls: false }));
  expect(curves.length).toBeGreaterThan(0);
  expect(all).toHaveLength(12 + 8 + curves.length);
  for (const triangle of all) {
    const [middle, normal] = [triangle.getMidpoint(new Vector3()), triangle.getNormal(new Vector3())];
    const hit = level.traceRay(
      middle.clone().addScaledVector(normal, 0.1),
      middle.clone().addScaledVector(normal, -0.1),
    );
    expect(hit.point.distanceTo(middle)).toBeLessThan(0.01);
    expect(hit.normal.dot(normal)).toBeCloseTo(1, 3);
  }
});

test("a level's hash follows its shapes and entities, and not its textures", () => {
  const plans = [
    { brushes: [BLOCK] },
    { brushes: [{ ...BLOCK, texture: "textures/other" }] },
    { brushes: [{ ...BLOCK, max: [64, 32, 97] }] },
    { brushes: [BLOCK], entities: [{ classname: "light" }] },
  ];
  const [plain, ...others] = plans.map((plan) => levelOf(plan).hash);
  expect(others.map((hash) => hash === plain)).toEqual([true, false, false]);
});
