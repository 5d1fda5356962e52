import { quote } from "../../core/checks.js";
import { GuffError } from "../../core/errors.js";
import { describeChoices } from "../../core/suggest.js";
import type { WireOptions } from "../component.js";
import type { ComponentDefinition, Definition, Handler } from "../definition.js";
import { holdsRefs, type PropertyType, someType } from "../types/property-type.js";
import { getOwn } from "../../core/records.js";
import { recordType, t } from "../types/t.js";
import type { TypeTable } from "../types/type-table.js";
import { type Reading, readValue } from "../types/values.js";
import { type DataContext, DataLayout } from "./data-layout.js";
import { hasRange, type Inner, Slot } from "./slot.js";

export type Config = Readonly<Record<string, unknown>>;

/** A definition as one manager runs it: types interned, states numbered, names checked. */
export interface Blueprint extends Pick<
  ComponentDefinition,
  "doc" | "version" | "start" | "tick" | "migrate" | "traits" | "layers"
> {
  readonly name: string;
  /** A struct of the config keys. Its default is the prototype's config. */
  readonly config: PropertyType<Config>;
  readonly configHoldsRefs: boolean;
  readonly data: DataLayout;
  /** Each state's number, the first state first. */
  readonly states: ReadonlyMap<string, number>;
  readonly inputs: ReadonlyMap<string, Slot>;
  /** With the slot "state". */
  readonly outputs: ReadonlyMap<string, Slot>;
  readonly timers: ReadonlyMap<string, Handler>;
  readonly composite?: CompositePlan;
}

export interface CompositePlan {
  readonly parts: ReadonlyMap<string, { readonly blueprint: Blueprint; readonly config: Config }>;
  readonly wires: readonly (WireOptions & { readonly from: Inner; readonly to: Inner })[];
  readonly config: ReadonlyMap<string, readonly Inner[]>;
  /** The part whose state is the composite's. */
  readonly face: string | undefined;
  /** Components and links in one instance, at every depth. */
  readonly size: number;
  readonly depth: number;
}

/** What compiling a definition needs from its manager. */
export interface Compiler {
  readonly types: TypeTable;
  readonly context: DataContext & { readonly reading: Reading };
  readonly stateNumber: (name: string) => number;
  blueprintOf(type: Definition | string): Blueprint;
}

export function compileComponent(
  definition: ComponentDefinition,
  { types, context, stateNumber }: Compiler,
): Blueprint {
  const { name, doc, version, start, tick, migrate, traits, layers } = definition;
  for (const type of [...Object.values(definition.config), ...Object.values(definition.data)]) types.intern(type);

  const slots = (side: "inputs" | "outputs", fields: Record<string, PropertyType>): Map<string, Slot> => {
    const entries = Object.entries(fields).map(([slot, type]) => {
      const path = `${name}.${side}.${slot}`;
      const handler = side === "inputs" ? guard(getOwn(definition.on, slot), type, path, context.reading) : undefined;
      return [slot, new Slot({ name: slot, path, type, shape: types.intern(type), handler })] as const;
    });
    return new Map(entries);
  };

  const config = recordType(`${name}'s config`, definition.config) as PropertyType<Config>;
  return {
    name,
    doc,
    version,
    start,
    tick,
    migrate,
    traits,
    layers,
    config,
    configHoldsRefs: holdsRefs(config),
    data: new DataLayout(recordType(`${name}'s data`, definition.data), `${name}.data`, context),
    states: new Map(definition.states.map((state) => [state, stateNumber(state)])),
    inputs: slots("inputs", definition.inputs),
    outputs: slots("outputs", { ...definition.outputs, state: t.string({ doc: "Its state, on each change" }) }),
    timers: new Map(Object.entries(definition.timers)),
  };
}

/** A wire may bring a number beyond this slot's range, or a component that was removed on the way. */
function guard(handler: Handler = () => {}, type: PropertyType, path: string, reading: Reading): Handler {
  if (!holdsRefs(type) && !someType(type, hasRange)) return handler;
  return (self, value) => handler(self, readValue(type, value, path, reading));
}

/** Checks config, and fills in the prototype's for what is left out. */
export function readConfig(blueprint: Blueprint, given: unknown, reading: Reading, path?: string): Config {
  if (given === undefined) return blueprint.config.default;
  const filling = { ...reading, fillsGaps: true };
  return readValue(blueprint.config, given, path ?? `${blueprint.name}.config`, filling) as Config;
}

export function inputOf(blueprint: Blueprint, name: string): Slot {
  return blueprint.inputs.get(name) ?? failUnknown("unknown-slot", blueprint, "input", name, blueprint.inputs);
}

export function outputOf(blueprint: Blueprint, name: string): Slot {
  return blueprint.outputs.get(name) ?? failUnknown("unknown-slot", blueprint, "output", name, blueprint.outputs);
}

export function stateOf(blueprint: Blueprint, name: string): number {
  return blueprint.states.get(name) ?? failUnknown("unknown-state", blueprint, "state", name, blueprint.states);
}

export function timerOf(blueprint: Blueprint, name: string): Handler {
  return blueprint.timers.get(name) ?? failUnknown("unknown-timer", blueprint, "timer", name, blueprint.timers);
}

export function failUnknown(
  code: string,
  owner: { name: string },
  what: string,
  name: string,
  valid: ReadonlyMap<string, unknown>,
): never {
  throw new GuffError(code, `${owner.name} has no ${what} "${String(name)}". ${describeChoices(name, valid.keys())}`);
}

/** Throws unless such a wire can exist. Gives the in-slot that it ends in. */
export function checkWire(from: Blueprint, output: string, to: Blueprint, input: string, options: WireOptions): Slot {
  const source = outputOf(from, output);
  const target = inputOf(to, input);
  if (options.once !== undefined && typeof options.once !== "boolean") {
    throw new GuffError("bad-argument", `A wire's once must be true or false, not ${quote(options.once)}.`);
  }
  if (options.value !== undefined) {
    readWireValue(target, options.value);
  } else if (!target.takes(source)) {
    const [emits, takes] = [source.shape.name, target.shape.name];
    throw new GuffError(
      "type-mismatch",
      `${from.name}.${output} emits ${emits}, but ${to.name}.${input} takes ${takes}.`,
    );
  }
  if (options.when !== undefined) stateOf(emitterOf(from, output), options.when);
  if (options.delay !== undefined) checkSeconds(options.delay, "A wire's delay");
  return target;
}

/** A wire's constant is plain data, which a file can hold as it is. So its references can only be null. */
export function readWireValue({ type, path }: Slot, value: unknown, { unrounded = false } = {}): unknown {
  const reading = { ref: () => undefined, fillsGaps: true, refuses: "non-finite", unrounded } as const;
  return readValue(type, value, `A wire's value for ${path}`, reading);
}

export function checkSeconds(seconds: number, what: string): void {
  // The bound keeps the tick that it falls on a safe integer.
  if (typeof seconds === "number" && seconds >= 0 && seconds <= 1e12) return;
  throw new GuffError("bad-argument", `${what} must be a finite number of seconds, 0 or more, not ${String(seconds)}.`);
}

/** The innermost blueprint behind an out-slot: its states are the ones that a `when` wire sees. */
export function emitterOf(blueprint: Blueprint, output: string): Blueprint {
  const [inner] = outputOf(blueprint, output).inner;
  return inner ? emitterOf(blueprint.composite!.parts.get(inner.part)!.blueprint, inner.name) : blueprint;
}
