import type { SavedValue } from "../../components/saved-graph.js";
import { spellWireOptions } from "../../components/wire-options.js";
import { getOwn } from "../../core/records.js";
import type { KeptWire, Wiring } from "../../world/wiring/wiring.js";
import { sameData } from "../model/draft.js";

export interface ConfigTarget {
  readonly entity: string;
  readonly key: string;
}

/** Sets a config key. */
export interface ConfigEdit extends ConfigTarget {
  /** Absent for the map's own value, which needs no entry. */
  readonly value?: SavedValue;
  /** The entry that the user meant to replace, if there was one. */
  readonly was?: SavedValue;
}

/** Makes or cuts a wire. */
export interface WireEdit {
  readonly wire: KeptWire;
  /** How many more of it the level has than its map: 1 if made, -1 if cut. Absent if it only goes last in order. */
  readonly extra?: number;
}

/** One change to a wiring file. It says how things end up, so making it twice does no harm. */
export type WiringEdit = ConfigEdit | WireEdit;

/** What an edit is about. */
export type WiringTarget = ConfigTarget | { readonly wire: KeptWire };

export function applyEdits(wiring: Wiring, edits: readonly WiringEdit[]): Wiring {
  return edits.reduce((sum, edit) => ("wire" in edit ? withWire(sum, edit) : withConfig(sum, edit)), wiring);
}

/** The edits of keys to which someone else has since given another value. */
export function clashingEdits(wiring: Wiring, edits: readonly WiringEdit[]): ConfigEdit[] {
  const configs = edits.filter((edit) => "key" in edit);
  return configs.filter((edit) => {
    const found = valueIn(wiring, edit);
    const ofKey = configs.filter(({ entity, key }) => isSameName(entity, edit.entity) && key === edit.key);
    // The file may hold one of these very edits, if the answer to a write was lost.
    return !sameData(found, ofKey[0].was) && !ofKey.some(({ value }) => sameData(found, value));
  });
}

/** The keys and wires in which two wirings differ. */
export function differences(a: Wiring, b: Wiring): WiringTarget[] {
  const keys = [a, b].flatMap(({ config }) =>
    Object.entries(config).flatMap(([entity, values]) => Object.keys(values).map((key) => ({ entity, key }))),
  );
  const wires = [a, b].flatMap(({ connect, disconnect }) => [...connect, ...disconnect]);
  return [
    ...keys.filter((target) => !sameData(valueIn(a, target), valueIn(b, target))),
    ...wires.filter((wire) => extraIn(a, wire) !== extraIn(b, wire)).map((wire) => ({ wire })),
  ];
}

export function valueIn(wiring: Wiring, { entity, key }: ConfigTarget): SavedValue | undefined {
  return getOwn(getOwn(wiring.config, spellingIn(wiring, entity)), key);
}

/** How many more of a wire a level has than its map. */
export function extraIn({ connect, disconnect }: Wiring, wire: KeptWire): number {
  return countWire(connect, wire) - countWire(disconnect, wire);
}

export function countWire(wires: readonly KeptWire[], wire: KeptWire): number {
  return wires.filter((each) => isSameWire(each, wire)).length;
}

export function isSameWire(a: KeptWire, b: KeptWire): boolean {
  const hasSameEnds = isSameName(a.from, b.from) && isSameName(a.to, b.to);
  return hasSameEnds && a.output === b.output && a.input === b.input && spellWireOptions(a) === spellWireOptions(b);
}

function withConfig(wiring: Wiring, { entity, key, value }: ConfigEdit): Wiring {
  const name = spellingIn(wiring, entity);
  const values = new Map(Object.entries(getOwn(wiring.config, name) ?? {}));
  if (value === undefined) values.delete(key);
  else values.set(key, value);
  const config = new Map(Object.entries(wiring.config));
  if (values.size > 0) config.set(name, Object.fromEntries(values));
  else config.delete(name);
  return { ...wiring, config: Object.fromEntries(config) };
}

function withWire(wiring: Wiring, { wire, extra }: WireEdit): Wiring {
  const withCopies = (wires: readonly KeptWire[], count: number): KeptWire[] => [
    ...wires.filter((each) => !isSameWire(each, wire)),
    ...Array.from({ length: Math.max(count, 0) }, () => ({ ...wire })),
  ];
  const { connect, disconnect } = wiring;
  if (extra === undefined) return { ...wiring, connect: withCopies(connect, countWire(connect, wire)) };
  return { ...wiring, connect: withCopies(connect, extra), disconnect: withCopies(disconnect, -extra) };
}

/** A file that was written by hand may spell a name in other capitals than the map. */
function spellingIn({ config }: Wiring, entity: string): string {
  return Object.keys(config).findLast((name) => isSameName(name, entity)) ?? entity;
}

function isSameName(a: string, b: string): boolean {
  return a.toLowerCase() === b.toLowerCase();
}
