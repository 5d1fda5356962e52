/**
 * A snapshot is the tick, the id of the client's player, and entries to its end. An entry begins with one count, which
 * holds an id and one of these. With `other`, an `Other` stands in place of the id.
 */
export const Entry = { change: 0, whole: 1, arrival: 2, other: 3 } as const;
export const Other = { departure: 0, value: 1, sound: 2, print: 3, announce: 4 } as const;

export const ENTRY_KINDS = 4;

export function headOf(entry: number, id: number): number {
  return id * ENTRY_KINDS + entry;
}
