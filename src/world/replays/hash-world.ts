import { Hasher } from "../../core/hasher.js";
import { NO_PROGRESS } from "../campaign/campaign.js";
import { liveWorld } from "../live-world.js";
import { PLACE_FIELDS, type PlaceField } from "../place-state.js";
import type { Placement } from "../placement.js";
import { captureValues } from "../saves/plain-values.js";
import { namesOf } from "../world-state.js";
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
  const { systems, campaign, roster } = liveWorld(world);
  const { values, shared } = captureValues(world.values, version >= 2);
  const hasher = new Hasher();
  hasher.data({ random: world.random.state, players: world.players.map(({ id }) => id), names: namesOf(world) });
  hasher.data(values);
  if (shared) hasher.data(shared);
  // A place's keys are always the same, and hashing their names would take most of the time.
  const placeFields = PLACE_FIELDS.filter(({ since }) => since <= version);
  const kept = Array.from(roster.keptPlaces, ([{ id }, place]) => ({ id, place }));
  for (const each of [...roster.placements.list, ...kept].sort((a, b) => a.id - b.id)) {
    hasher.word(each.id);
    if ("place" in each) for (const { key } of placeFields) hasher.data(each.place[key]);
    else hashPlace(hasher, each, placeFields);
  }
  hashGraph(hasher, world.manager, fields);
  systems.hash(hasher);
  // A level that was left counts by its name here, and in full once players are back in it.
  const { progress } = campaign;
  if (progress !== NO_PROGRESS) hasher.data({ ...progress, left: progress.left.map(({ map }) => map) });
  return hasher.digest();
}

/** As if the place had been captured, and each field hashed as data. */
function hashPlace(hasher: Hasher, placement: Placement, fields: readonly PlaceField[]): void {
  for (const { kind, get } of fields) {
    if (kind === "flag") {
      hasher.data(get(placement, 0) !== 0);
    } else if (kind === "triple") {
      hasher.beginList(3);
      for (let part = 0; part < 3; part++) hasher.numberData(get(placement, part));
    } else {
      hasher.numberData(get(placement, 0));
    }
  }
}

/** Eight digits over where every entity is and looks. They depend on no field and no version, so this never changes. */
export function hashMoves(world: World): string {
  const hasher = new Hasher();
  for (const { position, yaw, pitch, roll } of world.all()) {
    for (const number of [position.x, position.y, position.z, yaw, pitch, roll]) hasher.number(number);
  }
  return hasher.digest().slice(8);
}
