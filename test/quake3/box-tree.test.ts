import { Random } from "guff";
import { Contents } from "guff/quake3";
import { Vector3 } from "three";
import { expect, test } from "vitest";
import { BspLevel } from "../../src/quake3/level/level.js";
import { buildLevel } from "../support/levels.js";

const KINDS = [Contents.solid, Contents.solid, Contents.water, Contents.lava];

function heap(random) {
  const brushes = Array.from({ length: 300 }, () => {
    const min = [0, 1, 2].map(() => 32 * random.integer(-12, 12));
    return { min, max: min.map((low) => low + 32 * random.integer(1, 4)), contents: random.pick(KINDS) };
  });
  return new BspLevel({ bsp: buildLevel({ brushes }), path: "heap.bsp" });
}

/** Half of the coordinates lie on the brushes' grid, so that moves graze faces and run along axes. */
const somewhere = (random) =>
  new Vector3(...[0, 1, 2].map(() => (random.next() < 0.5 ? random.integer(-3, 3) : random.float(-14, 14))));

test("a trace stops where it would if it tried every brush", () => {
  const random = new Random(2);
  const level = heap(random);
  const { brushes } = level.collision;
  let hits = 0;
  for (let trial = 0; trial < 2000; trial++) {
    const radius = random.pick([0, 0.3]);
    const { fraction } = level.traceSphere(somewhere(random), somewhere(random), radius);
    const { sweep } = level;
    sweep.clear();
    for (let brush = 0; brush < brushes.count; brush++) {
      if (brushes.contents[brush] & Contents.solid) brushes.clip(brush, sweep);
    }
    expect(fraction).toBe(sweep.fraction);
    if (fraction < 1) hits++;
  }
  expect(hits).toBeGreaterThan(500);
});

test("a mask keeps only its own bits of the contents at a point", () => {
  const random = new Random(3);
  const level = heap(random);
  const seen = new Set();
  for (let trial = 0; trial < 3000; trial++) {
    const point = somewhere(random);
    const mask = random.pick([Contents.water, Contents.water | Contents.lava, Contents.solid]);
    expect(level.contentsAt(point, mask)).toBe(level.contentsAt(point) & mask);
    seen.add(level.contentsAt(point, mask));
  }
  expect([...seen]).toEqual(expect.arrayContaining([0, Contents.water, Contents.lava, Contents.solid]));
});
