// A kit is what a player takes to the next level: the data fields that its definition lists in `carry`.
import { GRAPH } from "../../components/manager.js";
import { readValue } from "../../components/types/values.js";
import { placementOf } from "../entity-handle.js";
import type { Entity } from "../world.js";
import type { Kit } from "./campaign.js";

/** What a reference held stays behind. */
const COPYING = { ref: () => null, mutable: true, ignoresRanges: true, unrounded: true };

export function captureKit(player: Entity): Kit {
  const { fields } = player.world.manager[GRAPH].cellOf(player).blueprint.data.type;
  const { carry = [] } = placementOf(player).traits;
  return Object.fromEntries(carry.map((key) => [key, readValue(fields![key], player.data[key], key, COPYING)]));
}

/** Call it once the player has started, since a `start` sets what a new player has. */
export function giveKit(player: Entity, kit: Kit | undefined): void {
  Object.assign(player.data, structuredClone(kit));
}
