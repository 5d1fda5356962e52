import { GuffError } from "../../core/errors.js";
import { getOwn } from "../../core/records.js";
import type { Service } from "../../core/services.js";
import { describeChoices } from "../../core/suggest.js";
import type { Component, Connection, Self, Signature } from "../component.js";
import { type Definition, includesDefinition } from "../definition.js";
import type { PropertyType } from "../types/property-type.js";
import type { Reading } from "../types/values.js";
import { type Config, outputOf, readConfig, stateOf, timerOf } from "./blueprint.js";
import type { Cell, Inlet } from "./cell.js";
import type { Data } from "./data-layout.js";
import type { Messenger } from "./messenger.js";
import type { ValueGuard } from "./value-guard.js";
import { inletOf } from "./wiring.js";

/** What a component needs from its graph. */
export interface HandleHost {
  readonly messenger: Messenger;
  readonly services: Readonly<Record<string, unknown>>;
  readonly reading: Reading;
  readonly removals: number;
  readonly guard: ValueGuard | undefined;
  remove(cell: Cell): void;
}

type Emitters = Record<string, (value?: unknown) => void>;

const OWNER = Symbol("cell");

/** Stands behind every `out`, where only a wrong name reaches it, so that right ones cost nothing. */
const WRONG_OUTPUT: object = new Proxy(Object.freeze(Object.create(null)), {
  get(_, name, out: { [OWNER]: Cell }) {
    if (typeof name !== "string") return undefined;
    // Asking is harmless, as tools that print objects do. Emitting is the fault.
    if (name in Object.prototype || name === "toJSON" || name === "then") return undefined;
    return () => {
      outputOf(out[OWNER].blueprint, name);
      throw new GuffError("unknown-slot", `The output "${name}" emits by itself, on each change of state.`);
    };
  },
});

/** The object that users hold as a component, and that handlers get as `self`. */
export class Handle implements Self {
  readonly id: number;
  readonly type: string;
  // Plain fields, since handlers reach for these most.
  data: Data;
  readonly #out: Emitters;
  #lastInlet: Inlet | undefined;
  readonly #cell: Cell;
  readonly #host: HandleHost;
  readonly #messenger: Messenger;

  constructor(cell: Cell, host: HandleHost, data: Data) {
    this.data = data;
    this.id = cell.id;
    this.type = cell.blueprint.name;
    this.#cell = cell;
    this.#host = host;
    this.#messenger = host.messenger;
    this.#out = createEmitters(cell, host.messenger);
  }

  /** The cell behind a value, if that is a component of this host. */
  static cellOf(value: unknown, host: HandleHost): Cell | undefined {
    return value instanceof Handle && value.#host === host ? value.#cell : undefined;
  }

  get state(): string {
    const cell = this.#cell;
    const face = cell.blueprint.composite?.face;
    return face === undefined ? cell.state : cell.parts!.get(face)!.self.state;
  }

  get config(): Config {
    const cell = this.#cell;
    if (cell.blueprint.configHoldsRefs && cell.configRemovalsSeen !== this.#host.removals) {
      cell.config = readConfig(cell.blueprint, cell.config, this.#host.reading);
      cell.configRemovalsSeen = this.#host.removals;
    }
    return cell.config;
  }

  get out(): Emitters {
    return this.#out;
  }

  get parts(): Record<string, Component> {
    return Object.fromEntries(Array.from(this.#cell.parts ?? [], ([name, part]) => [name, part.self]));
  }

  get removed(): boolean {
    return this.#cell.removed;
  }

  get placeholder(): boolean {
    return this.#cell.saved !== undefined;
  }

  is(...states: string[]): boolean {
    const { state } = this;
    let found = false;
    for (let index = 0; index < states.length; index++) {
      if (states[index] === state) found = true;
      else if (!this.placeholder) stateOf(this.#cell.blueprint, states[index]);
    }
    return found;
  }

  isA<Other extends Signature>(definition: Definition<Other>): this is Component<Other> {
    return includesDefinition(this.#cell.blueprint, definition);
  }

  inputType(input: string): PropertyType | undefined {
    return this.#cell.blueprint.inputs.get(input)?.type;
  }

  outputType(output: string): PropertyType | undefined {
    return this.#cell.blueprint.outputs.get(output)?.type;
  }

  wiresFrom(output: string): Connection[] {
    outputOf(this.#cell.blueprint, output);
    const connections = Array.from(this.#cell.wires ?? [], ({ connection }) => connection);
    return connections.filter((connection) => connection.from === this && connection.output === output);
  }

  emitAlong(connection: Connection): void {
    const wire = [...(this.#cell.wires ?? [])].find((each) => each.connection === connection);
    if (wire?.from !== this.#cell)
      throw new GuffError("bad-argument", "emitAlong takes one of the wires that wiresFrom gives.");
    this.#messenger.fire(wire.links);
  }

  send(input: string, value?: unknown): void {
    let inlet = this.#lastInlet;
    if (inlet === undefined || inlet.slot.name !== input) {
      if (this.placeholder || this.removed) return;
      inlet = this.#lastInlet = inletOf(this.#cell, input);
    }
    this.#messenger.send(inlet, value);
  }

  /** Makes the next `send` take the way that looks whether the component is still there. */
  static forgetInlet(handle: unknown): void {
    (handle as Handle).#lastInlet = undefined;
  }

  enter(state: string): void {
    this.#messenger.enter(this.#cell, state);
  }

  after(seconds: number, timer: string): void {
    this.#messenger.setTimer(this.#cell, seconds, timer);
  }

  cancel(timer: string): void {
    timerOf(this.#cell.blueprint, timer);
    this.#messenger.schedule.cancel(this.#cell.timers?.get(timer));
  }

  remaining(timer: string): number | undefined {
    timerOf(this.#cell.blueprint, timer);
    const pending = this.#cell.timers?.get(timer);
    const { now, tickRate } = this.#messenger.schedule;
    return pending && (pending.due - now) / tickRate;
  }

  use<Value>(key: Service<Value>): Value {
    const { services } = this.#host;
    if (Object.hasOwn(services, key)) return getOwn(services, key) as Value;
    const advice = describeChoices(key, Object.keys(services));
    throw new GuffError("unknown-service", `${this.type} uses a service "${key}" that its manager lacks. ${advice}`);
  }

  remove(): void {
    let outermost = this.#cell;
    while (outermost.parent) outermost = outermost.parent;
    this.#host.remove(outermost);
  }

  /** What Node's console shows. */
  [Symbol.for("nodejs.util.inspect.custom")](): object {
    const { id, type, state, config, data } = this;
    return { id, type, state, config, data: { ...data } };
  }
}

function createEmitters(cell: Cell, messenger: Messenger): Emitters {
  const out = Object.create(WRONG_OUTPUT) as Emitters;
  Object.defineProperty(out, OWNER, { value: cell });
  for (const [name, outlet] of cell.outlets) {
    if (outlet === cell.stateOutlet) continue;
    Object.defineProperty(out, name, { enumerable: true, value: (value?: unknown) => messenger.emit(outlet, value) });
  }
  return out;
}
