import { Ray, Vector3 } from "three";
import { expect, test } from "vitest";
import { Random } from "../../../src/core/random.js";
import { buildBvh } from "../../../src/quake3/compiler/light/bvh.js";
import { NO_HIT, Tracer } from "../../../src/quake3/compiler/light/tracer.js";

const tracerOf = (corners) => new Tracer({ bvh: buildBvh(corners), grates: undefined });

test.each([0, 1, 4, 5, 400])("among %i triangles, a ray finds what a search of them all finds", (count) => {
  const random = new Random(count);
  const within = (reach) => new Vector3(...[0, 1, 2].map(() => random.integer(-reach, reach)));
  const triangles = Array.from({ length: count }, () => {
    const middle = within(300);
    return [0, 1, 2].map(() => within(200).add(middle));
  });
  const tracer = tracerOf(triangles.flat().flatMap((corner) => corner.toArray()));
  for (let round = 0; round < 300; round++) {
    const ray = new Ray(within(500), within(1000).normalize());
    const distances = triangles.map(
      ([a, b, c]) => ray.intersectTriangle(a, b, c, false, new Vector3())?.distanceTo(ray.origin) ?? Infinity,
    );
    const nearest = Math.min(600, ...distances);
    tracer.start(ray.origin.x, ray.origin.y, ray.origin.z);
    tracer.aim(ray.direction.x, ray.direction.y, ray.direction.z, 600);
    expect(tracer.nearest()).toBe(distances.indexOf(nearest));
    expect(tracer.distance).toBeCloseTo(nearest, 6);
    tracer.aim(ray.direction.x, ray.direction.y, ray.direction.z, 600);
    expect(tracer.any() !== NO_HIT).toBe(nearest < 600);
  }
});

test.each([0, 120_000])("no ray slips through the seams of a tiled slope, %i units from the middle", (offset) => {
  const corner = (x, y) => [offset + x * 8, offset + y * 8, x * 2];
  const corners = [];
  for (let x = 0; x < 16; x++) {
    for (let y = 0; y < 16; y++) {
      corners.push(...corner(x, y), ...corner(x + 1, y), ...corner(x + 1, y + 1));
      corners.push(...corner(x, y), ...corner(x + 1, y + 1), ...corner(x, y + 1));
    }
  }
  const tracer = tracerOf(corners);
  const random = new Random(offset);
  for (let round = 0; round < 2000; round++) {
    const [x, y, z] = corner(random.integer(2, 30) / 2, random.integer(2, 30) / 2);
    const way = [random.float(-3000, 3000), random.float(-3000, 3000), random.float(-4000, -1000)];
    tracer.start(x - way[0], y - way[1], z - way[2]);
    tracer.aim(way[0], way[1], way[2], 2);
    expect(tracer.nearest()).not.toBe(NO_HIT);
  }
});

test("where triangles tie for a ray, the same one is hit in any order and any tree", () => {
  const floor = [0, 0, 0, 64, 0, 0, 0, 64, 0];
  const wall = [0, 0, 0, 0, 64, 0, 0, 0, 64];
  const clutter = Array.from({ length: 20 }, (_, index) => floor.map((part) => part + 100 + index));
  const hits = [
    [floor, wall],
    [wall, floor],
    [wall, ...clutter, floor],
  ].map((triangles) => {
    const tracer = tracerOf(triangles.flat());
    tracer.start(16, 16, 16);
    tracer.aim(-1, 0, -1, 100);
    return triangles[tracer.nearest()];
  });
  expect(hits).toEqual([wall, wall, wall]);
});
