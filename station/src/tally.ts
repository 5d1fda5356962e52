import type { World } from "guff";

/** What the game keeps in `world.values`. */
export interface Tally {
  /** What to do next. */
  objective?: string;
  /** The labels of the keys found in this level. */
  keys?: string[];
  /** Spent in earlier levels. */
  seconds?: number;
  robots?: number;
}

export function tallyOf(world: World): Tally {
  return world.values;
}

/** What goes on to the next level, or to the ending. */
export function carriedOver(world: World): { seconds: number; robots: number } {
  const { seconds = 0, robots = 0 } = tallyOf(world);
  return { seconds: seconds + world.time, robots };
}
