// A change of a wiring file as a list of small edits, which can be made in the file whatever else it holds by then.
import type { SavedComposite, SavedValue } from "../../components/saved-graph.js";
import { getOwn } from "../../core/records.js";
import { ENTITY_CHANGES, type EntityChanges, type KeptWire, type Wiring } from "../../world/wiring/wiring.js";
import { sameData, spellWire } from "../model/draft.js";

export type Section = keyof EntityChanges;

/** A config key of an entity; or an entity's, or a composite's, entry in another section of the file. */
export type Target = { readonly entity: string } & ({ readonly key: string } | { readonly section: Section });

/** Sets or drops an entry. */
export type EntryEdit = Target & {
  /** Absent to drop it, which leaves things as the map has them. */
  readonly value?: SavedValue;
  /** The entry that the user meant to replace, if there was one. */
  readonly was?: SavedValue;
};

/** Makes or cuts a wire. */
export interface WireEdit {
  readonly wire: KeptWire;
  /** How many more of it the level has than its map: 1 if made, -1 if cut. Absent if it only goes last in order. */
  readonly extra?: number;
}

/** One change to a wiring file. It says how things end up, so making it twice does no harm. */
export type WiringEdit = EntryEdit | WireEdit;

export function applyEdits(wiring: Wiring, edits: readonly WiringEdit[]): Wiring {
  return edits.reduce((sum, edit) => {
    if ("wire" in edit) return withWire(sum, edit);
    return "key" in edit ? withConfig(sum, edit) : withEntry(sum, edit);
  }, wiring);
}

/** The edits that lead from one wiring to another. `file` tells which entries they replace. */
export function editsBetween(before: Wiring, after: Wiring, file: Wiring): WiringEdit[] {
  const targets = new Map([before, after].flatMap(targetsIn).map((target) => [spellTarget(target), target]));
  const entries = [...targets.values()].flatMap((target): EntryEdit[] => {
    const value = valueIn(after, target);
    if (sameData(valueIn(before, target), value)) return [];
    const was = valueIn(file, target);
    return [{ ...target, ...(value !== undefined && { value }), ...(was !== undefined && { was }) }];
  });
  // Names match in any capitals, so a change of those alone is no difference above.
  const respelt = Object.keys(after.add ?? {}).filter((name) => spellingIn(before.add, name) !== name);
  const respellings = respelt.map((entity): EntryEdit => {
    const target = { entity, section: "add" } as const;
    return { ...target, value: valueIn(after, target), was: valueIn(file, target) };
  });
  return [...entries, ...respellings, ...wireEditsBetween(before, after)];
}

function wireEditsBetween(before: Wiring, after: Wiring): WireEdit[] {
  const [old, now] = [extrasIn(before), extrasIn(after)];
  const edits = new Map<string, WireEdit>();
  for (const wire of [before, after].flatMap(({ disconnect, connect }) => [...disconnect, ...connect])) {
    const extra = now.get(spell(wire)) ?? 0;
    if (extra !== (old.get(spell(wire)) ?? 0)) edits.set(spell(wire), { wire, extra });
  }
  // A source delivers in the file's order, and a wire that is made goes last. So do those that must stay after it.
  const reordered = new Set<string>();
  for (const wire of after.connect) {
    const edit = edits.get(spell(wire));
    if (edit) reordered.add(wire.from);
    if (!reordered.has(wire.from)) continue;
    edits.delete(spell(wire));
    edits.set(spell(wire), edit ?? { wire });
  }
  return [...edits.values()];
}

/** The edits of entries to which someone else has since given another value. */
export function clashingEdits(wiring: Wiring, edits: readonly WiringEdit[]): EntryEdit[] {
  const entries = edits.filter((edit) => "entity" in edit);
  return entries.filter((edit) => {
    const found = valueIn(wiring, edit);
    const ofTarget = entries.filter((each) => spellTarget(each) === spellTarget(edit));
    // The file may hold one of these very edits, if the answer to a write was lost.
    return !sameData(found, ofTarget[0].was) && !ofTarget.some(({ value }) => sameData(found, value));
  });
}

export function valueIn(wiring: Wiring, target: Target): SavedValue | undefined {
  const { entity } = target;
  if ("key" in target) return getOwn(getOwn(wiring.config, spellingIn(wiring.config, entity)), target.key);
  const entries = entriesOf(wiring, target.section);
  return getOwn(entries, spellingIn(entries, entity));
}

/** A section by name, also one that the file has as a list. */
export function entriesOf(wiring: Wiring, section: Section): Record<string, SavedValue> {
  if (section === "remove") return Object.fromEntries((wiring.remove ?? []).map((label) => [label, true]));
  const named = section === "composites" && (wiring.composites ?? []).map((each) => [each.name, each]);
  return (named ? Object.fromEntries(named) : (wiring[section] ?? {})) as Record<string, SavedValue>;
}

/** Wires without those of `taken`, each of which takes away one equal wire. */
export function withoutWires<Wire extends KeptWire>(wires: readonly Wire[], taken: readonly KeptWire[]): Wire[] {
  const counts = tally(taken, 1);
  return wires.filter((wire) => {
    const count = counts.get(spell(wire)) ?? 0;
    counts.set(spell(wire), count - 1);
    return count <= 0;
  });
}

function targetsIn(wiring: Wiring): Target[] {
  const inSection = (section: Section) =>
    Object.keys(entriesOf(wiring, section)).map((entity) => ({ entity, section }));
  const keys = Object.entries(wiring.config).flatMap(([entity, values]) =>
    Object.keys(values).map((key) => ({ entity, key })),
  );
  return [...ENTITY_CHANGES.flatMap(inSection), ...keys];
}

/** How many more of each wire a level has than its map. */
function extrasIn({ connect, disconnect }: Wiring): Map<string, number> {
  return tally(disconnect, -1, tally(connect, 1));
}

function tally(wires: readonly KeptWire[], step: number, counts = new Map<string, number>()): Map<string, number> {
  for (const wire of wires) counts.set(spell(wire), (counts.get(spell(wire)) ?? 0) + step);
  return counts;
}

function withConfig(wiring: Wiring, { entity, key, value }: EntryEdit & { key: string }): Wiring {
  const name = spellingIn(wiring.config, entity);
  const values = withKey(getOwn(wiring.config, name) ?? {}, key, value);
  return { ...wiring, config: withKey(wiring.config, name, Object.keys(values).length > 0 ? values : undefined) };
}

function withEntry(wiring: Wiring, { entity, section, value }: EntryEdit & { section: Section }): Wiring {
  const old = entriesOf(wiring, section);
  const name = spellingIn(old, entity);
  const entries = withKey(name === entity ? old : withKey<SavedValue>(old, name, undefined), entity, value);
  const lists = { remove: Object.keys(entries), composites: Object.values(entries) as unknown as SavedComposite[] };
  const content = Object.keys(entries).length > 0 ? (getOwn<unknown>(lists, section) ?? entries) : undefined;
  return withKey<unknown>({ ...wiring }, section, content) as unknown as Wiring;
}

function withKey<Value>(
  record: Readonly<Record<string, Value>>,
  key: string,
  value: Value | undefined,
): Record<string, Value> {
  const entries = new Map(Object.entries(record));
  if (value === undefined) entries.delete(key);
  else entries.set(key, value);
  return Object.fromEntries(entries);
}

function withWire(wiring: Wiring, { wire, extra }: WireEdit): Wiring {
  const isOther = (each: KeptWire): boolean => spell(each) !== spell(wire);
  const withCopies = (wires: readonly KeptWire[], count: number): KeptWire[] => [
    ...wires.filter(isOther),
    ...Array.from({ length: Math.max(count, 0) }, () => ({ ...wire })),
  ];
  const { connect, disconnect } = wiring;
  if (extra === undefined) return { ...wiring, connect: withCopies(connect, tally(connect, 1).get(spell(wire)) ?? 0) };
  return { ...wiring, connect: withCopies(connect, extra), disconnect: withCopies(disconnect, -extra) };
}

/** A file that was written by hand may spell a name in other capitals than the map. */
function spellingIn(entries: object = {}, entity: string): string {
  if (Object.hasOwn(entries, entity)) return entity;
  return Object.keys(entries).findLast((name) => name.toLowerCase() === entity.toLowerCase()) ?? entity;
}

function spell(wire: KeptWire): string {
  return spellWire({ ...wire, from: wire.from.toLowerCase(), to: wire.to.toLowerCase() });
}

function spellTarget(target: Target): string {
  return JSON.stringify([target.entity.toLowerCase(), "key" in target ? [target.key] : target.section]);
}
