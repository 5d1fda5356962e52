/**
 * How a definition takes in those of its `with`.
 *
 * Each call of `defineComponent` or `defineEntity` makes one `Layer`: what that call itself declared. A definition is
 * a list of layers, with those of its `with` first and its own last. A layer that arrives by two ways counts once.
 * The functions here fold that list into one flat definition, which is all that the rest of Guff sees.
 */
import { throwCollected } from "../core/errors.js";
import { getOwn, mapValues, setOwn } from "../core/records.js";
import { badDefinition } from "./types/options.js";
import { type Fields, type PropertyType, typeName } from "./types/property-type.js";
import { TypeTable } from "./types/type-table.js";

/** What one definition declared itself. */
export interface Layer<Declared = unknown> {
  /** What `isA` compares. A copy with other looks keeps it. */
  readonly id: symbol;
  readonly name: string;
  /** The layers of its `with`, at any depth. Its word replaces theirs. */
  readonly over: ReadonlySet<symbol>;
  /** How often a copy has changed its looks. Where a layer arrives both ways, the changed one counts. */
  readonly revision?: number;
  readonly declared: Declared;
}

/** The layers of a `with`, then a new one. */
export function stackLayers<Declared>(
  mixins: readonly (readonly Layer<Declared>[])[],
  name: string,
  declared: Declared,
): readonly Layer<Declared>[] {
  const below = new Map<symbol, Layer<Declared>>();
  for (const layer of mixins.flat()) {
    const first = below.get(layer.id);
    if (!first || (layer.revision ?? 0) > (first.revision ?? 0)) below.set(layer.id, layer);
  }
  return Object.freeze([...below.values(), { id: Symbol(name), name, over: new Set(below.keys()), declared }]);
}

/** What only one layer may decide, such as a body. A layer replaces those below it; two that stand side by side clash. */
export function mergeOne<Declared, Value>(
  layers: readonly Layer<Declared>[],
  what: string,
  pick: (declared: Declared) => Value | undefined,
): Value | undefined {
  const claimants = layers.filter(({ declared }) => pick(declared) !== undefined);
  const [winner, rival] = claimants.filter(({ id }) => !claimants.some(({ over }) => over.has(id)));
  if (rival) throw clash(layers, winner, rival, `${what}. Declare it in ${layers.at(-1)!.name} to settle which counts`);
  return winner && pick(winner.declared);
}

/** `mergeOne` for each key of a record, such as `clips`. */
export function mergeEach<Declared, Value>(
  layers: readonly Layer<Declared>[],
  what: string,
  pick: (declared: Declared) => Readonly<Record<string, Value>> | undefined,
): Readonly<Record<string, Value>> {
  const merged: Record<string, Value> = {};
  for (const key of keysOf(layers, pick)) {
    const value = mergeOne(layers, `${what}.${key}`, (declared) => getOwn(pick(declared), key));
    if (value !== undefined) setOwn(merged, key, value);
  }
  return Object.freeze(merged);
}

/** Config or data. A layer may declare a key of one below it again, with the same type, for another default or range. */
export function mergeFields<Declared>(
  layers: readonly Layer<Declared>[],
  what: string,
  pick: (declared: Declared) => Fields,
): Fields {
  checkSameTypes(layers, what, pick);
  const fields = mapValues(mergeEach(layers, what, pick), (type, key) => {
    // A secret stays one when only its default is changed.
    const marked = layers.map(({ declared }) => getOwn(pick(declared), key)).findLast((each) => each?.visibility);
    return marked && !type.visibility ? Object.freeze({ ...type, visibility: marked.visibility }) : type;
  });
  return Object.freeze(fields);
}

/** Inputs or outputs. Any layers may share a slot if they agree on its type: each hears it, or emits on it. */
export function mergeSlots<Declared>(
  layers: readonly Layer<Declared>[],
  what: string,
  pick: (declared: Declared) => Fields,
): Fields {
  checkSameTypes(layers, what, pick);
  return Object.freeze(Object.fromEntries(layers.flatMap(({ declared }) => Object.entries(pick(declared)))));
}

/** Timers. Setting one replaces any of its name, so no two layers may share a name. */
export function mergeDistinct<Declared, Value>(
  layers: readonly Layer<Declared>[],
  what: string,
  pick: (declared: Declared) => Readonly<Record<string, Value>>,
): Readonly<Record<string, Value>> {
  for (const key of keysOf(layers, pick)) {
    const [first, second] = layers.filter(({ declared }) => Object.hasOwn(pick(declared), key));
    if (second) throw clash(layers, first, second, `${what}.${key}. Rename one of them`);
  }
  return mergeEach(layers, what, pick);
}

/** One handler that runs each layer's in turn. One that throws stops none of the others; one that removes `self` does. */
export function chainHandlers<Declared, Self extends { readonly removed: boolean }, Value>(
  layers: readonly Layer<Declared>[],
  pick: (declared: Declared) => ((self: Self, value: Value) => void) | undefined,
): ((self: Self, value: Value) => void) | undefined {
  const handlers = layers.flatMap(({ declared }) => pick(declared) ?? []);
  if (handlers.length <= 1) return handlers[0];
  return (self, value) => {
    let errors: unknown[] | undefined;
    for (let index = 0; index < handlers.length && !self.removed; index++) {
      try {
        handlers[index](self, value);
      } catch (error) {
        (errors ??= []).push(error);
      }
    }
    if (errors) throwCollected(errors);
  };
}

export function keysOf<Declared>(
  layers: readonly Layer<Declared>[],
  pick: (declared: Declared) => object | undefined,
): Set<string> {
  return new Set(layers.flatMap(({ declared }) => Object.keys(pick(declared) ?? {})));
}

function checkSameTypes<Declared>(
  layers: readonly Layer<Declared>[],
  what: string,
  pick: (declared: Declared) => Fields,
): void {
  const firsts = new Map<string, { layer: Layer; type: PropertyType }>();
  for (const layer of layers) {
    for (const [key, type] of Object.entries(pick(layer.declared))) {
      const first = firsts.get(key);
      if (!first) firsts.set(key, { layer, type });
      if (!first || haveSameShape(first.type, type)) continue;
      throw clash(layers, first.layer, layer, `${what}.${key}, as ${typeName(first.type)} and as ${typeName(type)}`);
    }
  }
}

function haveSameShape(one: PropertyType, other: PropertyType): boolean {
  const table = new TypeTable();
  try {
    return table.intern(one) === table.intern(other);
  } catch {
    // Two structs of one name, with different fields.
    return false;
  }
}

function clash(layers: readonly Layer[], one: Layer, other: Layer, about: string): Error {
  return badDefinition(`In ${layers.at(-1)!.name}, both ${one.name} and ${other.name} declare ${about}.`);
}
