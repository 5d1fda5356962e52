import { Vector3 } from "three";
import { Random } from "../../src/core/random.js";
import { BspLevel } from "../../src/quake3/level/level.js";
import { UNITS_PER_METRE } from "../../src/level/map-units.js";
import { type BrushPlan, buildLevel, room } from "../../test/support/levels.js";

/** Each walker has a square of this many metres, so a crowd of any size is equally dense. */
const SPACING = 4;

export interface Arena {
  level: BspLevel;
  starts: Vector3[];
}

/** A hall for a crowd, with a pillar or a step for every fourth walker. */
export function buildArena(count: number): Arena {
  const side = Math.ceil(Math.sqrt(count));
  const pitch = SPACING * UNITS_PER_METRE;
  const random = new Random(count);
  const brushes: BrushPlan[] = room([0, 0, 0], [side * pitch, side * pitch, 256]);
  for (let x = pitch; x < side * pitch; x += 2 * pitch) {
    for (let y = pitch; y < side * pitch; y += 2 * pitch) {
      brushes.push({ min: [x - 24, y - 24, 0], max: [x + 24, y + 24, random.chance(0.5) ? 16 : 128] });
    }
  }
  const starts = Array.from({ length: count }, (_, index) => {
    return new Vector3(((index % side) + 0.5) * SPACING, 1, -(Math.floor(index / side) + 0.5) * SPACING);
  });
  // The builder makes eight leaves at any size, unlike a compiler. With none, contents come from the brushes' own tree.
  const bsp = { ...buildLevel({ brushes }), nodes: [], leaves: [] };
  return { level: new BspLevel({ bsp, path: "arena.bsp" }), starts };
}
