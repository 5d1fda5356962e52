import type { World } from "guff";

/** What the game keeps in `world.values`. */
export interface Tally {
  /** What to do next. */
  objective?: string;
  /** The labels of the keys found in this level. */
  keys?: string[];
  /** Only a save of version 1 has it: the time spent in earlier levels. */
  seconds?: number;
  robots?: number;
}

export function tallyOf(world: World): Tally {
  return world.values;
}
