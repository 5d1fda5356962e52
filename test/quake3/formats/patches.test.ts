import fc from "fast-check";
import { expect, test } from "vitest";
import type { Triple } from "../../../src/quake3/formats/bsp.js";
import { tessellatePatches } from "../../../src/quake3/formats/patches.js";
import { add, cross, midpoint, subtract, tripleAt } from "../../../src/quake3/formats/triples.js";
import { buildLevel } from "../../support/levels.js";
import { measureSeams } from "./cracks.js";

function tessellate(...patches: Triple[][][]) {
  const bsp = buildLevel({ brushes: [], patches: patches.map((rows) => ({ rows })) });
  const byFace = tessellatePatches(bsp);
  return { meshes: [...byFace.values()], seams: () => measureSeams(bsp, byFace) };
}

const grid = (height: (x: number, y: number) => number) =>
  [0, 1, 2].map((y) => [0, 1, 2].map((x): Triple => [x * 128, y * 128, height(x, y)]));

const arch = (y: number, control: number): Triple[] => [
  [0, y, 0],
  [128, y, control],
  [256, y, 0],
];

const extrude = (curve: Triple[], y: number) => [0, y, 2 * y].map((by) => curve.map((point) => add(point, [0, by, 0])));

test("a flat patch is two triangles, clockwise from the front", () => {
  const [{ indices, vertices }] = tessellate(grid(() => 0)).meshes;
  expect(indices).toHaveLength(6);
  for (const at of [0, 3]) {
    const [a, b, c] = [...indices.subarray(at, at + 3)].map((vertex) => tripleAt(vertices.positions, vertex));
    expect(cross(subtract(b, a), subtract(c, a))[2]).toBeLessThan(0);
  }
  expect(vertices.normals[2]).toBe(1);
  expect(Array.from(vertices.colors.subarray(-4))).toEqual([64, 64, 64, 255]);
});

test.each([8, 50, 300, 2000])(
  "an arch with its control point at %d is within a unit, and coarse along its length",
  (top) => {
    const [{ width, height, vertices }] = tessellate(extrude(arch(0, top), 64)).meshes;
    const trueHeight = (x: number) => 2 * (x / 256) * (1 - x / 256) * top;
    expect(height).toBe(2);
    for (let column = 1; column < width; column++) {
      const [x, , z] = midpoint(tripleAt(vertices.positions, column - 1), tripleAt(vertices.positions, column));
      expect(trueHeight(x) - z).toBeLessThanOrEqual(1);
      expect(trueHeight(x) - z).toBeGreaterThan(0.25);
    }
  },
);

test("a saddle is divided although its edges are straight", () => {
  const [{ width, height }] = tessellate(grid((x, y) => (x - 1) * (y - 1) * 64)).meshes;
  expect((width - 1) * (height - 1)).toBeGreaterThanOrEqual(16);
});

test("a chain of neighbours meets exactly, however each is turned", () => {
  const bulge = fc.integer({ min: -400, max: 400 });
  const link = fc.record({ inner: bulge, far: bulge, mirrored: fc.boolean(), turned: fc.boolean() });
  const property = fc.property(fc.array(link, { minLength: 2, maxLength: 4 }), (links) => {
    const patches = links.map(({ inner, far, mirrored, turned }, at) => {
      const rows = [arch(at * 64, links[at - 1]?.far ?? 0), arch(at * 64 + 32, inner), arch(at * 64 + 64, far)];
      const oriented = mirrored ? rows.map((row) => row.toReversed()) : rows;
      return turned ? [0, 1, 2].map((column) => oriented.map((row) => row[column])) : oriented;
    });
    const { meshes } = tessellate(...patches);
    for (let at = 1; at < meshes.length; at++) {
      const [before, after] = [meshes[at - 1], meshes[at]].map(({ vertices }) => {
        const points = Array.from({ length: vertices.count }, (_, vertex) => tripleAt(vertices.positions, vertex));
        return points.filter(([, y]) => y === at * 64).sort((a, b) => a[0] - b[0]);
      });
      expect(before.length).toBeGreaterThan(1);
      expect(after).toEqual(before);
    }
  });
  fc.assert(property, { seed: 2, numRuns: 50 });
});

test("a patch meets one that shares half of its edge", () => {
  const half: Triple[] = [
    [0, 0, 0],
    [64, 0, 16],
    [128, 0, 16],
  ];
  const seams = tessellate([arch(-64, 900), arch(-32, 400), arch(0, 32)], extrude(half, 32)).seams();
  expect(seams.length).toBeGreaterThan(8);
  expect(Math.max(...seams.map(({ gap }) => gap))).toBeLessThan(0.001);
});

test("neighbours whose shared points differ by rounding are cut alike, wherever they stand", () => {
  for (let x = 0; x < 8; x += 0.125) {
    const moved = (rows: Triple[][], by: number) => rows.map((row) => row.map((point) => add(point, [by, by, by])));
    const bulging = moved([arch(-64, 900), arch(-32, 400), arch(0, 32)], x);
    const { meshes } = tessellate(bulging, moved(extrude(arch(0, 32), 32), x + 0.25));
    expect(meshes[1].width).toBe(meshes[0].width);
  }
});
