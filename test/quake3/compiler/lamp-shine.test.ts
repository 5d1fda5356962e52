import { expect, test } from "vitest";
import { Random } from "../../../src/core/random.js";
import { LampShine, Ray } from "../../../src/quake3/compiler/light/lamp-shine.js";
import { LampTable } from "../../../src/quake3/compiler/light/lamp-table.js";
import { createLamp } from "../../../src/quake3/compiler/light/lamps.js";

const OPTIONS = { ceiling: Infinity, quantum: 0.75 };
const tableOf = (lamps) => new LampTable(lamps, { faintest: 1e-9, floor: 0, joinsBelow: 0 });
const anywhere = (random) => [0, 1, 2].map(() => random.float(-2000, 2000));

function raysAt(shining, table, point) {
  return Array.from({ length: shining.shine(table, point, undefined, OPTIONS) }, (_, index) => {
    const at = shining.firstRay + index * Ray.size;
    const triple = (part) => [...shining.floats.subarray(at + part, at + part + 3)];
    const isLeast = shining.floats[at + Ray.least] > 0;
    return { lamp: shining.lampOf(at), color: triple(Ray.color), towards: triple(Ray.towards), isLeast };
  });
}

// The second has more lamps in one cell than the store holds, and the first fills the store several times over.
test.each([
  [3001, 60],
  [60_000, 3],
])("the rays to %i lamps bring all their light and its direction, in each of %i cells", (count, cells) => {
  const random = new Random(count);
  const lamps = Array.from({ length: count }, () => {
    const color = [random.next(), random.next(), 1];
    return createLamp({ falloff: "square", position: anywhere(random), color, power: 3e8 / count });
  });
  const [table, shining] = [tableOf(lamps), new LampShine()];
  const points = Array.from({ length: cells }, () => anywhere(random));
  for (const point of [...points, points[0]]) {
    const expected = { color: [0, 0, 0], towards: [0, 0, 0] };
    for (const { position, color, power } of lamps) {
      const way = position.map((place, axis) => place - point[axis]);
      const distance = Math.hypot(...way);
      for (const axis of [0, 1, 2]) {
        expected.color[axis] += (color[axis] * power) / distance ** 2;
        expected.towards[axis] += (way[axis] * power) / distance ** 3;
      }
    }
    const rays = raysAt(shining, table, point);
    const whole = expected.color[2];
    expect(rays.length).toBeLessThanOrEqual(whole / OPTIONS.quantum + 2);
    for (const part of ["color", "towards"]) {
      for (const axis of [0, 1, 2]) {
        const sum = rays.reduce((total, ray) => total + ray[part][axis], 0);
        expect(Math.abs(sum - expected[part][axis]) / whole).toBeLessThan(1e-3);
      }
    }
  }
});

test('a strong lamp has a ray to itself, and so has a "least" one, however faint', () => {
  const lamp = (falloff, power) => createLamp({ falloff, power, position: [0, 0, 10], color: [1, 0.5, 0] });
  const table = tableOf([lamp("linear", 0.125), lamp("linear", 2), lamp("least", 0.25), lamp("linear", 0.0625)]);
  const rays = raysAt(new LampShine(), table, [0, 0, 0]);
  expect(rays[1]).toEqual({ lamp: 1, color: [2, 1, 0], towards: [0, 0, 2], isLeast: false });
  expect(rays[2]).toMatchObject({ lamp: 2, color: [0.25, 0.125, 0], isLeast: true });
});
