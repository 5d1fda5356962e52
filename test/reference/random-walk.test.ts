import { afterAll, expect, it } from "vitest";
import { loadLevel } from "../../src/quake3/level/load-level.js";
import { Walker } from "../../src/level/walker/walker.js";
import { openFiles } from "../../src/node/open-files.js";
import { fits, walkAtRandom } from "../support/random-walk.js";
import { openArenaFolder, referenceMapNames } from "../support/real-data.js";

const seed = process.env.GUFF_SEED ?? "1";
const files = await openFiles([openArenaFolder()]);
afterAll(() => files.dispose());

it.each(referenceMapNames())("a random walk on %s keeps moving and stays out of solid", async (name) => {
  const level = await loadLevel(files, name);
  const { faults, distance, longestHang } = walkAtRandom(level, `${name} ${seed}`, 10_000);
  expect(faults).toEqual([]);
  // Running flat out, with nothing in the way, would cover 1,667 metres.
  expect(distance).toBeGreaterThan(400);
  expect(longestHang).toBeLessThan(5);

  for (const spawn of level.spawns) {
    const walker = new Walker(level, spawn);
    walker.walk({ move: { x: 0, y: 0, z: 0 } }, 1 / 60);
    expect(fits(level, walker)).toBe(true);
    expect(walker.position.distanceTo(spawn.position)).toBeLessThan(2);
  }
});
