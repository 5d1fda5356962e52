import { Hasher } from "../../core/hasher.js";
import { NO_PROGRESS } from "../campaign/campaign.js";
import { liveWorld } from "../live-world.js";
import { PLACE_FIELDS } from "../place-state.js";
import { captureValues } from "../saves/plain-values.js";
import { captureWorldState } from "../world-state.js";
import type { World } from "../world.js";
import type { FieldsByType } from "./hash-fields.js";
import { hashGraph } from "./hash-graph.js";

/**
 * Raise it when a hash comes to cover more, and leave the new part out for lower versions, so that their replays still
 * match. Version 2 added which of the game's values are one object, and systems and
 * campaigns, which no earlier game had.
 */
export const HASH_VERSION = 2;

/** What a hash covers. */
export interface HashCoverage {
  readonly version: number;
  readonly fields?: FieldsByType;
}

/** Sixteen hexadecimal digits that cover all that a world's next ticks depend on, apart from its map and code. */
export function hashWorld(world: World): string {
  return hashWorldAs(world, { version: HASH_VERSION });
}

/** The hash as an earlier release, or earlier definitions, would have given it. */
export function hashWorldAs(world: World, { version, fields }: HashCoverage): string {
  const { random, players, names, places } = captureWorldState(world);
  const { values, shared } = captureValues(world.values, version >= 2);
  const hasher = new Hasher();
  hasher.data({ random, players, names });
  hasher.data(values);
  if (shared) hasher.data(shared);
  for (const [id, place] of places) {
    hasher.word(id);
    // Its keys are always the same, and hashing their names would take most of the time.
    for (const { key, since } of PLACE_FIELDS) if (since <= version) hasher.data(place[key]);
  }
  hashGraph(hasher, world.manager, fields);
  const { systems, campaign } = liveWorld(world);
  systems.hash(hasher);
  // A level that was left counts by its name here, and in full once players are back in it.
  const { progress } = campaign;
  if (progress !== NO_PROGRESS) hasher.data({ ...progress, left: progress.left.map(({ map }) => map) });
  return hasher.digest();
}

/** Eight digits over where every entity is and looks. They depend on no field and no version, so this never changes. */
export function hashMoves(world: World): string {
  const hasher = new Hasher();
  for (const { position, yaw, pitch, roll } of world.all()) {
    for (const number of [position.x, position.y, position.z, yaw, pitch, roll]) hasher.number(number);
  }
  return hasher.digest().slice(8);
}
