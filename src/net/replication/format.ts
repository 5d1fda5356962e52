import type { LiveWorld } from "../../world/live-world.js";
import type { KeptState, SystemDefinition } from "../../world/systems/define-system.js";

/**
 * A snapshot is the tick, the id of the client's player, and entries to its end. An entry begins with one count, which
 * holds an id and one of these. With `other`, an `Other` stands in place of the id.
 */
export const Entry = { change: 0, whole: 1, arrival: 2, other: 3 } as const;
export const Other = { departure: 0, value: 1, event: 2, system: 3 } as const;
/** An event has its index, these bits, an entity's id and a point if it is placed, and its value. */
export const EventFlag = { placed: 1, personal: 2 } as const;

export const ENTRY_KINDS = 4;

export function headOf(entry: number, id: number): number {
  return id * ENTRY_KINDS + entry;
}

/** The systems whose states are sent. A snapshot names one by its index here. */
export function mirroredSystems({ systems }: LiveWorld): [SystemDefinition, KeptState][] {
  const sent = [...systems.kept].filter(([{ onClients }]) => onClients !== "none");
  return sent.sort(([a], [b]) => (a.name < b.name ? -1 : 1));
}
