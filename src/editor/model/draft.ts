import type { LoadedComposite } from "../../persistence/migrate-composites.js";
import type { SavedComponent, SavedRecord } from "../../components/saved-graph.js";
import { optionsOfWire, spellWireOptions } from "../../components/wire-options.js";
import type { WireOptions } from "../../components/component.js";
import type { Pose } from "../../world/wiring/wiring.js";
import type { Misfit } from "../misfit.js";
import type { GraphWire, Note, Point, WireEnds } from "../session.js";

export interface DraftNode {
  readonly type: string;
  /** A reference is a node's key. A part has only the keys that it sets. */
  readonly config: SavedRecord;
  /** Its name as a part. */
  readonly part?: string;
  /** It and its parts as they were loaded. Without this it is made anew, and starts. */
  readonly saved?: SavedComponent[] | undefined;
  readonly placeholder?: boolean;
  // Only the nodes of a `GraphSource` have these, which `GraphNode` explains.
  readonly name?: string | undefined;
  readonly added?: boolean | undefined;
  readonly pose?: Required<Pose> | undefined;
}

/** Nodes and wires by their keys: the whole graph, or the inside of a composite. The wires are in delivery order. */
export interface Sheet {
  readonly nodes: ReadonlyMap<string, DraftNode>;
  readonly wires: ReadonlyMap<string, GraphWire>;
}

/** Its paths are `"KEY.slot"`, and its state is a node's key. */
export interface DraftComposite extends Sheet {
  readonly name: string;
  readonly doc?: string | undefined;
  readonly inputs: Record<string, string[]>;
  readonly outputs: Record<string, string>;
  readonly config: Record<string, string[]>;
  readonly state?: string | undefined;
  /** What it was read from, until it is changed. */
  readonly source?: LoadedComposite | undefined;
}

/** All that is edited. It never changes: an edit makes a new one, which shares whatever it left alone. */
export interface Draft extends Sheet {
  readonly composites: ReadonlyMap<string, DraftComposite>;
  readonly positions: ReadonlyMap<string, Point>;
  readonly notes: ReadonlyMap<string, Note>;
  readonly misfits: ReadonlyMap<string, Misfit>;
}

export const EMPTY_DRAFT: Draft = {
  nodes: new Map(),
  wires: new Map(),
  composites: new Map(),
  positions: new Map(),
  notes: new Map(),
  misfits: new Map(),
};

/** The name of the composite that is being edited; undefined for the whole graph. */
export type Place = string | undefined;

export function sheetAt(draft: Draft, place: Place): Sheet {
  return place === undefined ? draft : draft.composites.get(place)!;
}

export function withSheet(draft: Draft, place: Place, change: Partial<Sheet>): Draft {
  return place === undefined ? { ...draft, ...change } : withComposite(draft, place, change);
}

export function withComposite(draft: Draft, name: string, change: Partial<DraftComposite>): Draft {
  const composite = { ...draft.composites.get(name)!, ...change, source: undefined };
  return { ...draft, composites: new Map(draft.composites).set(name, composite) };
}

export function withPositions(draft: Draft, positions: Iterable<readonly [string, Point]>): Draft {
  const placed = Array.from(positions, ([key, { x, y }]) => [key, { x, y }] as const);
  return { ...draft, positions: new Map([...draft.positions, ...placed]) };
}

/** It holds no dot, so that it can begin a path. */
export function partKey(composite: string, part: string): string {
  return `${composite.replace(/[%./]/g, (mark) => `%${mark.charCodeAt(0)}`)}/${part}`;
}

/** The key of a node that a file names by its id, or by its name as a part. */
export function nodeKey(place: Place, name: string): string {
  return place === undefined ? name : partKey(place, name);
}

export function splitPath(path: string): [node: string, name: string] {
  const dot = path.indexOf(".");
  return [path.slice(0, dot), path.slice(dot + 1)];
}

/** The name itself, or with the first number that makes it free. */
export function freeName(wanted: string, isTaken: (name: string) => boolean): string {
  let name = wanted;
  for (let number = 2; isTaken(name); number++) name = `${wanted}${number}`;
  return name;
}

/** The key and name for a new part: "valve", then "valve2". */
export function newPart(composite: string, wanted: string, nodes: Sheet["nodes"]): { key: string; part: string } {
  const stem = (wanted.charAt(0).toLowerCase() + wanted.slice(1)).replaceAll(".", "_");
  const part = freeName(stem, (name) => nodes.has(partKey(composite, name)));
  return { key: partKey(composite, part), part };
}

/** The very same map if all of it passes, so that nothing seems to have changed. */
export function filterMap<Value>(
  map: ReadonlyMap<string, Value>,
  keep: (value: Value, key: string) => boolean,
): ReadonlyMap<string, Value> {
  const kept = [...map].filter(([key, value]) => keep(value, key));
  return kept.length === map.size ? map : new Map(kept);
}

/** The very same map if each value comes back as it was. */
export function changeEach<Value>(
  map: ReadonlyMap<string, Value>,
  change: (value: Value, key: string) => Value,
): ReadonlyMap<string, Value> {
  return keepIfSame(map, new Map(Array.from(map, ([key, value]) => [key, change(value, key)])));
}

export function keepIfSame<Value>(
  old: ReadonlyMap<string, Value>,
  next: ReadonlyMap<string, Value>,
): ReadonlyMap<string, Value> {
  return old.size === next.size && [...next].every(([key, value]) => old.get(key) === value) ? old : next;
}

/** Compares plain data. NaN is itself. */
export function sameData(a: unknown, b: unknown): boolean {
  if (Object.is(a, b)) return true;
  if (typeof a !== "object" || typeof b !== "object" || !a || !b) return false;
  const entries = Object.entries(a);
  const others = new Map(Object.entries(b));
  return entries.length === others.size && entries.every(([key, value]) => sameData(value, others.get(key)));
}

export function graphWire(key: string, { from, output, to, input }: WireEnds, options: WireOptions = {}): GraphWire {
  return { key, from, output, to, input, when: undefined, delay: undefined, ...optionsOfWire(options) };
}

/** Text that equal wires share. */
export function spellWire(wire: WireEnds & WireOptions): string {
  return JSON.stringify([wire.from, wire.output, wire.to, wire.input, spellWireOptions(wire)]);
}
