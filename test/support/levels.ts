import type { Bsp, Triple } from "../../src/quake3/formats/bsp.js";
import { readBsp } from "../../src/quake3/formats/read-bsp.js";
import { writeBsp } from "../../src/quake3/formats/write-bsp.js";
import { assembleLevel, type BrushPlan, type LevelPlan } from "./level-builder/assemble.js";

export { type BrushPlan, DEFAULT_TEXTURE, type LevelPlan, type PatchPlan } from "./level-builder/assemble.js";

/**
 * A small level, in map units with Z up, as it would be read from a file. A brush is `{ min, max }`, `{ points }` or
 * `{ planes }`, with optional `contents`, `surfaceFlags` and `texture`. Works in a browser too.
 */
export function buildLevel(plan: LevelPlan): Bsp {
  return readBsp(levelBytes(plan), "test.bsp");
}

/** The same level as a file, for `openFiles([{ "maps/test.bsp": levelBytes(plan) }])`. */
export function levelBytes(plan: LevelPlan): Uint8Array<ArrayBuffer> {
  return writeBsp(assembleLevel(plan));
}

/** Six walls, 16 units thick, around the space from `min` to `max`. */
export function room(min: Triple, max: Triple, texture?: string): BrushPlan[] {
  const outerMin = min.map((value) => value - 16) as Triple;
  const outerMax = max.map((value) => value + 16) as Triple;
  return [0, 1, 2].flatMap((axis) => [
    { min: outerMin, max: outerMax.with(axis, min[axis]) as Triple, texture },
    { min: outerMin.with(axis, max[axis]) as Triple, max: outerMax, texture },
  ]);
}
