import type { PlaceState } from "../place-state.js";
import { Hasher } from "../../core/hasher.js";
import { copyValues } from "../saves/plain-values.js";
import { captureWorldState } from "../world-state.js";
import type { World } from "../world.js";
import { hashGraph } from "./hash-graph.js";

/** Sixteen hexadecimal digits that cover all that a world's next ticks depend on, apart from its map and code. */
export function hashWorld(world: World): string {
  const { places, values, ...rest } = captureWorldState(world);
  const hasher = new Hasher();
  hasher.data(rest);
  hasher.data(copyValues(values));
  for (const [id, place] of places) {
    hasher.word(id);
    // Its keys are always the same, and hashing their names would take most of the time.
    for (const key in place) hasher.data(place[key as keyof PlaceState]);
  }
  hashGraph(hasher, world.manager);
  return hasher.digest();
}
