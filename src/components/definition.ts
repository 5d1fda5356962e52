import { describeChoices } from "../core/suggest.js";
import type { Component, Self, Signature } from "./component.js";
import { badDefinition, checkFields, checkName, checkNames, checkSpec } from "./types/options.js";
import type { Fields, ValueOf } from "./types/property-type.js";
import { isRecord } from "../core/records.js";

/** What `defineComponent` and `defineComposite` give, and a manager makes components of. */
export interface Definition<S extends Signature = Signature> {
  readonly name: string;
  /** Never set: it carries the types of slots, config and states. */
  readonly signature?: S;
}

/** The type of a definition's components: `ComponentOf<typeof Valve>`. */
export type ComponentOf<D> = D extends Definition<infer S> ? Component<S> : never;

type Names = Readonly<Record<string, string>>;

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
  renamed: { config?: Names; inputs?: Names; outputs?: Names; timers?: Names; states?: Names };
}

export type Handler = (self: Self, value?: unknown) => void;

/** A definition with its types erased, as the manager reads it. */
export interface ComponentDefinition extends Definition {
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
  /** What a layer above has added. The manager only keeps it. */
  readonly traits?: object;
}

export type None = Record<never, never>;

export type SignatureFrom<Config, Data, State, Inputs, Outputs> = {
  config: Config;
  data: Data;
  inputs: Inputs;
  outputs: Outputs;
  state: [State] extends [never] ? "" : State;
  trigger: State;
  parts: None;
};

interface Behaviour<S extends Signature, Timer extends string> {
  /** A handler for each in-slot. */
  on?: { [Name in keyof S["inputs"]]?: (self: Self<S, Timer>, value: ValueOf<S["inputs"][Name]>) => void };
  /** Runs when the component is created, but not when it is loaded or cloned. */
  start?: (self: Self<S, Timer>) => void;
  tick?: (self: Self<S, Timer>, step: number) => void;
}

export interface Declarations<Config, Data, State, Inputs, Outputs> {
  name: string;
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
  "name doc version config data states inputs outputs on timers start tick migrate".split(" ");

/** Defines a kind of component. Every name and value in its handlers is typed from this one object. */
export function defineComponent<
  Config extends Fields = None,
  Data extends Fields = None,
  const State extends string = never,
  Inputs extends Fields = None,
  Outputs extends Fields = None,
  Timer extends string = never,
>(
  spec: Declarations<Config, Data, State, Inputs, Outputs> &
    NoInfer<Behaviour<SignatureFrom<Config, Data, State, Inputs, Outputs>, Timer>> & {
      timers?: Record<Timer, NoInfer<(self: Self<SignatureFrom<Config, Data, State, Inputs, Outputs>, Timer>) => void>>;
    },
): Definition<SignatureFrom<Config, Data, State, Inputs, Outputs>>;

export function defineComponent(untyped: object): Definition {
  checkSpec(untyped, COMPONENT_OPTIONS, "defineComponent");
  const spec = untyped as Partial<ComponentDefinition> & Definition;
  const { name, version = 1 } = spec;
  checkName(name, "defineComponent");
  if (!Number.isSafeInteger(version) || version < 1) throw badDefinition(`${name}.version must be 1, 2, 3 and so on.`);

  const definition: ComponentDefinition = {
    ...spec,
    version,
    config: checkFields(spec.config ?? {}, `${name}.config`),
    data: checkFields(spec.data ?? {}, `${name}.data`),
    states: checkNames(spec.states ?? [], `${name}.states`),
    inputs: checkFields(spec.inputs ?? {}, `${name}.inputs`, { allowSignal: true }),
    outputs: checkFields(spec.outputs ?? {}, `${name}.outputs`, { allowSignal: true }),
    on: checkHandlers(spec.on ?? {}, `${name}.on`),
    timers: checkHandlers(spec.timers ?? {}, `${name}.timers`),
  };
  for (const hook of ["start", "tick", "migrate"] as const) {
    if (spec[hook] !== undefined) checkHandlers({ [hook]: spec[hook] }, name);
  }
  checkSlots(definition);
  return Object.freeze(definition);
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
