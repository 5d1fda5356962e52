import { quote } from "../core/checks.js";
import { GuffError } from "../core/errors.js";
import { getOwn, isRecord } from "../core/records.js";
import { describeChoices } from "../core/suggest.js";
import type { Component, Self, Signature } from "./component.js";
import { chainHandlers, keysOf, type Layer, mergeDistinct, mergeFields, mergeSlots, stackLayers } from "./mixins.js";
import { badDefinition, checkFields, checkName, checkNames, checkSpec } from "./types/options.js";
import type { Fields, ValueOf } from "./types/property-type.js";

/** What `defineComponent` and `defineComposite` give, and a manager makes components of. */
export interface Definition<S extends Signature = Signature, Timer extends string = string> {
  readonly name: string;
  /** Never set: it carries the types of slots, config and states. */
  readonly signature?: S;
  /** Never set: it carries the names of its timers. */
  readonly timerName?: Timer;
}

/** The type of a definition's components: `ComponentOf<typeof Valve>`. */
export type ComponentOf<D> = D extends Definition<infer S> ? Component<S> : never;

/** A saved component, for `migrate` to edit in place. A reference is an id. */
export interface Migration {
  state: string;
  config: Record<string, unknown>;
  data: Record<string, unknown>;
  /** The last values of its out-slots. */
  outputs: Record<string, unknown>;
  /** The delayed messages on their way to it, in order. Change their values in place. */
  readonly messages: readonly { readonly input: string; value: unknown }[];
  /** New names by old ones. Wires, pending events, last values, the state and saved composites follow them. */
  renamed: { [What in "config" | "inputs" | "outputs" | "timers" | "states"]?: Readonly<Record<string, string>> };
}

export type Handler = (self: Self, value?: unknown) => void;

/** What one call of `defineComponent` or `defineEntity` declared itself, checked, with its types erased. */
export interface Declared {
  readonly doc?: string;
  readonly version: number;
  readonly config: Fields;
  readonly data: Fields;
  readonly states: readonly string[];
  readonly inputs: Fields;
  readonly outputs: Fields;
  readonly on: Readonly<Record<string, Handler>>;
  readonly timers: Readonly<Record<string, Handler>>;
  readonly start?: Handler;
  readonly tick?: Handler;
  readonly migrate?: (saved: Migration, version: number) => Migration | void;
  /** What a world has added. The manager only keeps it. */
  readonly traits?: object;
}

/** A definition as the manager reads it, merged with all of its `with`. `version` and `migrate` are its own. */
export interface ComponentDefinition extends Definition, Declared {
  readonly layers: readonly Layer<Declared>[];
}

/** The fields of a definition that declares none. */
export type NoFields = Record<never, never>;

/** The signature that a definition's declarations give. */
export type SignatureFrom<Config, Data, State, Inputs, Outputs> = {
  config: Config;
  data: Data;
  inputs: Inputs;
  outputs: Outputs;
  state: [State] extends [never] ? "" : State;
  trigger: State;
  parts: NoFields;
};

/** One kind of fields, of all the definitions in a `with`. */
export type MixedFields<With, Kind extends "config" | "data" | "inputs" | "outputs"> = With extends readonly [
  Definition<infer First>,
  ...infer Rest,
]
  ? First[Kind] & MixedFields<Rest, Kind>
  : unknown;

/** The names of the timers in a `with`. */
export type MixedTimers<With extends readonly Definition[]> = NonNullable<With[number]["timerName"]>;

/** The signature of a definition together with its `with`. The condition makes the compiler compare two by their fields. */
export type MixedSignature<With extends readonly Definition[], Config, Data, State, Inputs, Outputs> = [With] extends [
  unknown,
]
  ? SignatureFrom<
      MixedFields<With, "config"> & Config,
      MixedFields<With, "data"> & Data,
      Extract<With[number]["signature"], Signature>["trigger"] | State,
      MixedFields<With, "inputs"> & Inputs,
      MixedFields<With, "outputs"> & Outputs
    >
  : never;

/** The handlers that `defineComponent` takes. */
export interface ComponentBehaviour<S extends Signature, Timer extends string> {
  /** A handler for each in-slot. */
  on?: { [Name in keyof S["inputs"]]?: (self: Self<S, Timer>, value: ValueOf<S["inputs"][Name]>) => void };
  /** Runs when the component is created, but not when it is loaded or cloned. */
  start?: (self: Self<S, Timer>) => void;
  tick?: (self: Self<S, Timer>, step: number) => void;
}

/** What `defineComponent` and `defineEntity` take beside handlers. */
export interface Declarations<Config, Data, State, Inputs, Outputs, With> {
  name: string;
  /** Definitions whose fields, states, slots and timers become this one's. Their handlers run first, in this order. */
  with?: With;
  /** Help text, for editors. */
  doc?: string;
  /** What is set from outside. */
  config?: Config;
  /** What the handlers change. */
  data?: Data;
  /** It starts in the first. */
  states?: readonly State[];
  inputs?: Inputs;
  outputs?: Outputs;
  /** Raise it when saves of the present one need `migrate`. Default: 1. */
  version?: number;
  /** Brings a component that was saved with an older version up to this one. */
  migrate?: (saved: Migration, version: number) => Migration | void;
}

export const COMPONENT_OPTIONS =
  "name with doc version config data states inputs outputs on timers start tick migrate".split(" ");

/** Defines a kind of component. Every name and value in its handlers is typed from this one object. */
export function defineComponent<
  Config extends Fields = NoFields,
  Data extends Fields = NoFields,
  const State extends string = never,
  Inputs extends Fields = NoFields,
  Outputs extends Fields = NoFields,
  Timer extends string = never,
  const With extends readonly Definition[] = [],
>(
  spec: Declarations<Config, Data, State, Inputs, Outputs, With> &
    NoInfer<
      ComponentBehaviour<MixedSignature<With, Config, Data, State, Inputs, Outputs>, Timer | MixedTimers<With>>
    > & {
      timers?: Record<
        Timer,
        NoInfer<
          (self: Self<MixedSignature<With, Config, Data, State, Inputs, Outputs>, Timer | MixedTimers<With>>) => void
        >
      >;
    },
): Definition<MixedSignature<With, Config, Data, State, Inputs, Outputs>, Timer | MixedTimers<With>>;

export function defineComponent(spec: object): Definition {
  checkSpec(spec, COMPONENT_OPTIONS, "defineComponent");
  const layers = readLayers(spec, "defineComponent");
  const placed = layers.find(({ declared }) => declared.traits);
  if (!placed) return Object.freeze(mergeLayers(layers));
  throw badDefinition(`${layers.at(-1)!.name} is with ${placed.name}, which has a place: make it with defineEntity.`);
}

/** Checks what a definition declares, and gives that as a layer over those of its `with`. */
export function readLayers(untyped: object, caller: string, traits?: object): readonly Layer<Declared>[] {
  const spec = untyped as Partial<Declared> & { name: string; with?: readonly Partial<ComponentDefinition>[] };
  const { name, doc, start, tick, migrate, version = 1, with: mixins = [] } = spec;
  checkName(name, caller);
  if (!Number.isSafeInteger(version) || version < 1) throw badDefinition(`${name}.version must be 1, 2, 3 and so on.`);
  for (const [hook, handler] of Object.entries({ start, tick, migrate })) {
    if (handler !== undefined) checkHandlers({ [hook]: handler }, name);
  }
  if (!Array.isArray(mixins)) throw badDefinition(`${name}.with must be a list of definitions, not ${quote(mixins)}.`);

  const below = mixins.map((mixin: Partial<ComponentDefinition> | undefined, index) => {
    if (mixin?.layers) return mixin.layers;
    const advice = typeof mixin === "function" ? " Call it." : " A composite or a preset cannot be mixed in.";
    throw badDefinition(`${name}.with[${index}] must be a definition, not ${quote(mixin)}.${mixin ? advice : ""}`);
  });
  return stackLayers<Declared>(below, name, {
    doc,
    version,
    start,
    tick,
    migrate,
    traits,
    config: checkFields(spec.config ?? {}, `${name}.config`),
    data: checkFields(spec.data ?? {}, `${name}.data`),
    states: checkNames(spec.states ?? [], `${name}.states`),
    inputs: checkFields(spec.inputs ?? {}, `${name}.inputs`, { allowSignal: true }),
    outputs: checkFields(spec.outputs ?? {}, `${name}.outputs`, { allowSignal: true }),
    on: checkHandlers(spec.on ?? {}, `${name}.on`),
    timers: checkHandlers(spec.timers ?? {}, `${name}.timers`),
  });
}

/** Folds layers into one definition, apart from their traits. */
export function mergeLayers(layers: readonly Layer<Declared>[]): ComponentDefinition {
  const { name, declared: own } = layers.at(-1)!;
  const handled = [...keysOf(layers, ({ on }) => on)];
  const handlers = handled.map((input) => [input, chainHandlers(layers, ({ on }) => getOwn(on, input))!] as const);
  const definition: ComponentDefinition = {
    name,
    layers,
    // A game's "crystal" that is with the plain one is still described by it.
    doc: layers.findLast((layer) => layer.name === name && layer.declared.doc !== undefined)?.declared.doc,
    version: own.version,
    migrate: own.migrate,
    config: mergeFields(layers, "config", ({ config }) => config),
    data: mergeFields(layers, "data", ({ data }) => data),
    states: Object.freeze([...new Set(statesOf(layers, layers.at(-1)!))]),
    inputs: mergeSlots(layers, "inputs", ({ inputs }) => inputs),
    outputs: mergeSlots(layers, "outputs", ({ outputs }) => outputs),
    on: Object.freeze(Object.fromEntries(handlers)),
    timers: mergeDistinct(layers, "timers", ({ timers }) => timers),
    start: chainHandlers(layers, ({ start }) => start),
    tick: chainHandlers(layers, ({ tick }) => tick),
  };
  checkSlots(definition);
  return definition;
}

/** A layer's own states come before those of its `with`, so its own first state is the one to start in. */
function statesOf(layers: readonly Layer<Declared>[], { declared, over }: Layer<Declared>): string[] {
  const below = layers.filter(({ id }) => over.has(id));
  const outermost = below.filter(({ id }) => !below.some((layer) => layer.over.has(id)));
  return [...declared.states, ...outermost.flatMap((layer) => statesOf(layers, layer))];
}

/** Whether components of a blueprint are of a definition, or have it in their `with`. */
export function includesDefinition(
  kind: Pick<ComponentDefinition, "name" | "layers">,
  definition: Definition,
): boolean {
  const id = layerIdOf(definition);
  if (id === undefined) return kind.name === definition.name;
  const { layers } = kind;
  for (let index = 0; index < layers.length; index++) if (layers[index].id === id) return true;
  return false;
}

/** Undefined for a composite or a preset, which go by their names. */
export function layerIdOf(definition: Definition): symbol | undefined {
  if (isRecord(definition)) return (definition as Partial<ComponentDefinition>).layers?.at(-1)!.id;
  throw new GuffError("bad-argument", `Expected a definition, not ${quote(definition)}.`);
}

export function checkHandlers<H>(handlers: Readonly<Record<string, H>>, path: string): Readonly<Record<string, H>> {
  if (!isRecord(handlers)) throw badDefinition(`${path} must be an object of functions.`);
  for (const [key, handler] of Object.entries(handlers)) {
    // What follows an `await` would live in a closure, where no save could find it.
    const isPlain = typeof handler === "function" && handler.constructor.name !== "AsyncFunction";
    if (!isPlain) throw badDefinition(`${path}.${key} must be a function, and not an async one.`);
  }
  return Object.freeze({ ...handlers });
}

function checkSlots({ name, inputs, outputs, on }: ComponentDefinition): void {
  if (Object.hasOwn(outputs, "state")) throw badDefinition(`${name}.outputs.state is taken: every component has it.`);
  for (const input of Object.keys(on)) {
    if (Object.hasOwn(inputs, input)) continue;
    throw badDefinition(`${name}.on.${input} handles no input. ${describeChoices(input, Object.keys(inputs))}`);
  }
}
