import type { Cell } from "../../components/runtime/cell.js";
import type { PropertyType } from "../../components/types/property-type.js";
import { getOwn, isRecord, mapValues } from "../../core/records.js";

/** Of a longer list only this many items are kept, and its length. */
export const LONGEST_LIST = 50;

/** A component at one moment. What did not change is shared with the snapshot before. */
export interface Snapshot {
  readonly state: string;
  readonly data: unknown;
  /** The tick that each timer falls on, so that a running timer is no change. */
  readonly timers: ReadonlyMap<string, number> | undefined;
}

export class ListCopy {
  readonly items: readonly unknown[];
  readonly length: number;

  constructor(items: readonly unknown[], length: number) {
    this.items = items;
    this.length = length;
  }
}

/** Gives `previous` itself if it still holds. */
export function takeSnapshot(cell: Cell, previous: Snapshot | undefined): Snapshot {
  const { state } = cell.self;
  const data = copyValue(cell.blueprint.data.type, cell.self.data, previous?.data);
  const timers = copyTimers(cell, previous?.timers);
  const unchanged = previous?.state === state && previous.data === data && previous.timers === timers;
  return unchanged ? previous : { state, data, timers };
}

/** Handlers write to data unchecked, so a value need not be what its type says. */
function copyValue(type: PropertyType, value: unknown, previous?: unknown): unknown {
  if (!isContainer(type)) return value;
  if (matches(type, value, previous)) return previous;
  if (type.kind === "vector") {
    if (!Array.isArray(value)) return value;
    const before = previous instanceof ListCopy ? previous.items : [];
    const items = value.slice(0, LONGEST_LIST).map((item, index) => copyValue(type.of!, item, before[index]));
    return new ListCopy(items, value.length);
  }
  if (!isRecord(value)) return value;
  if (type.kind === "vec3") return { x: value.x, y: value.y, z: value.z };
  const before = isRecord(previous) ? previous : {};
  return mapValues(type.fields!, (field, name) => copyValue(field, value[name], getOwn(before, name)));
}

function isContainer({ kind }: PropertyType): boolean {
  return kind === "struct" || kind === "vector" || kind === "vec3";
}

/** It runs for every component on every tick, and so makes no copies. */
function matches(type: PropertyType, value: unknown, copy: unknown): boolean {
  if (Object.is(value, copy)) return true;
  if (type.kind === "vector") {
    if (!Array.isArray(value) || !(copy instanceof ListCopy) || value.length !== copy.length) return false;
    return copy.items.every((item, index) => matches(type.of!, value[index], item));
  }
  if (!isContainer(type) || !isRecord(value) || !isRecord(copy)) return false;
  if (type.kind === "vec3")
    return Object.is(value.x, copy.x) && Object.is(value.y, copy.y) && Object.is(value.z, copy.z);
  for (const name in type.fields) if (!matches(type.fields[name], value[name], copy[name])) return false;
  return true;
}

function copyTimers({ timers }: Cell, previous: Snapshot["timers"]): Snapshot["timers"] {
  if (!timers?.size) return undefined;
  let unchanged = previous?.size === timers.size;
  for (const [name, { due }] of timers) unchanged &&= previous!.get(name) === due;
  return unchanged ? previous : new Map(Array.from(timers, ([name, { due }]) => [name, due]));
}
