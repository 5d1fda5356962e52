import "../core/dispose-symbol.js";
import { checkNumber, checkOptions, checkSpelling } from "../core/checks.js";
import type { Subscription } from "../core/emitter.js";
import { GuffError } from "../core/errors.js";
import type { Service } from "../core/services.js";
import type { Component, Connection, InputsFor, Observer, OutputsOf, Signature, WireOptions } from "./component.js";
import type { Definition } from "./definition.js";
import { describeAll, type Description } from "./describe.js";
import { checkWire, readConfig } from "./runtime/blueprint.js";
import type { Cell } from "./runtime/cell.js";
import { cloneCell } from "./runtime/clone.js";
import { Graph } from "./runtime/graph.js";
import { checkName, checkSpec } from "./types/options.js";
import type { ValueOf, ValuesOf } from "./types/property-type.js";
import { WIRE_OPTIONS } from "./wire-options.js";
import { isRecord, setOwn } from "../core/records.js";

/** For `new ComponentManager`. */
export interface ManagerOptions {
  /** Ticks a second. Default: 60. */
  tickRate?: number;
  /** What `self.use(key)` gives. */
  services?: Readonly<Record<string, unknown>>;
}

/** Some of a definition's config. What is left out keeps its default. */
export type ConfigOf<S extends Signature> = Partial<ValuesOf<NoInfer<S>["config"]>>;

/** How persistence reaches a manager's insides. No entry point exports it. */
export const GRAPH = Symbol("graph");

/** Holds prototypes, components and wires, and runs them. Two managers share nothing. */
export class ComponentManager {
  readonly #graph: Graph;

  constructor(options: ManagerOptions = {}) {
    checkOptions(options, ["tickRate", "services"], "ComponentManager");
    const { tickRate = 60, services = {} } = options;
    checkNumber(tickRate, "tickRate", { min: 1, max: 1000 });
    this.#graph = new Graph(tickRate, { ...services });
  }

  /** @internal */
  get [GRAPH](): Graph {
    return this.#graph;
  }

  get tickRate(): number {
    return this.#graph.messenger.schedule.tickRate;
  }

  /** How many ticks have run. A save keeps it. */
  get ticks(): number {
    return this.#graph.messenger.schedule.now;
  }

  /** A list of the components, oldest first. A composite counts as one. */
  get components(): Component[] {
    return [...this.#graph.cells.values()].filter((cell) => !cell.parent).map((cell) => cell.self);
  }

  /** A list of the wires, oldest first, without those inside composites. */
  get connections(): Connection[] {
    return [...this.#graph.wires.keys()];
  }

  /** The component with an id, if there is one. Given a definition, it must be of that type, and is typed so. */
  get<S extends Signature = Signature>(id: number, definition?: Definition<S>): Component<S> | undefined {
    const component = this.#graph.cells.get(id)?.self;
    return definition && component?.type !== definition.name && !component?.isA(definition)
      ? undefined
      : (component as Component<S> | undefined);
  }

  /** Makes a definition known by its name; or, with a preset, by a new name and with other defaults. */
  register<S extends Signature>(
    definition: Definition<S>,
    preset?: { name: string; config?: ConfigOf<S> },
  ): Definition<S> {
    if (preset) {
      checkSpec(preset, ["name", "config"], "A preset");
      checkName(preset.name, "A preset");
    }
    const prototype = preset
      ? Object.freeze({ name: preset.name, base: definition, preset: preset.config })
      : definition;
    this.#graph.registry.register(prototype);
    return prototype;
  }

  /** Makes a component from a definition, which it registers, or from a registered name. */
  create<S extends Signature = Signature>(type: Definition<S> | string, config?: ConfigOf<S>): Component<S> {
    const cell = this.#graph.assemble(type, config);
    this.#graph.start(cell);
    return cell.self as Component<S>;
  }

  /** Copies a component as it is now, with its state, data and timers, but without its wires. */
  clone<S extends Signature>(component: Component<S>): Component<S> {
    return cloneCell(this.#graph, this.#working(component)).self as Component<S>;
  }

  /** Changes some config keys, and keeps the others. */
  reconfigure<S extends Signature>(component: Component<S>, config: ConfigOf<S>): void {
    const cell = this.#working(component);
    const { blueprint } = cell;
    // The present config stands in for the defaults, so a key that is left out or undefined keeps its value.
    const present = { ...blueprint, config: { ...blueprint.config, default: cell.config } };
    this.#graph.prepareConfig(blueprint, readConfig(present, config ?? null, this.#graph.configReading))(cell);
  }

  /** Removes a component with its wires and timers. A second removal does nothing. */
  remove<S extends Signature>(component: Component<S>): void {
    this.#graph.remove(this.#whole(component));
  }

  /** Wires any out-slot to an in-slot, which gets a constant value. */
  connect<From extends Signature, To extends Signature, Input extends keyof To["inputs"] & string>(
    from: Component<From>,
    output: NoInfer<keyof OutputsOf<From> & string>,
    to: Component<To>,
    input: Input,
    options: WireOptions<NoInfer<From>["trigger"]> & { readonly value: NoInfer<ValueOf<To["inputs"][Input]>> },
  ): Connection;
  /** Wires an out-slot to an in-slot of the same type, or to a signal. */
  connect<From extends Signature, Output extends keyof OutputsOf<From> & string, To extends Signature>(
    from: Component<From>,
    output: Output,
    to: Component<To>,
    input: NoInfer<InputsFor<To, OutputsOf<From>[Output]>>,
    options?: WireOptions<NoInfer<From>["trigger"]> & { readonly value?: undefined },
  ): Connection;
  connect(from: Component, output: string, to: Component, input: string, options: WireOptions = {}): Connection {
    checkOptions(options, WIRE_OPTIONS, "connect");
    const [source, target] = [this.#working(from), this.#working(to)];
    checkWire(source.blueprint, output, target.blueprint, input, options);
    return this.#graph.connect({ from: source, output, to: target, input, ...options });
  }

  /** Removes a wire, and tells whether it was there. What is already on its way still arrives. */
  disconnect(connection: Connection): boolean {
    if (!isRecord(connection) || !("output" in connection)) {
      throw new GuffError("bad-argument", "disconnect takes what connect gave, or an item of connections.");
    }
    const wire = this.#graph.wires.get(connection);
    if (wire) this.#graph.disconnect(wire);
    return wire !== undefined;
  }

  /** Advances time by one tick: timers and delayed messages first, then `tick` handlers. */
  tick(): void {
    this.#graph.tick();
  }

  /** Every registered definition, as JSON. */
  describe(): Description[] {
    return describeAll(this.#graph.registry);
  }

  /** Gives components a service, for `self.use(service)`. */
  provide<Value>(service: Service<Value>, value: NoInfer<Value>): void {
    setOwn<unknown>(this.#graph.services, service, value);
  }

  /** Tells an observer of every message and change of state, until the result is disposed. */
  observe(observer: Observer): Subscription {
    checkSpelling(observer, ["beforeTick", "onMessage", "onStateChange"], "An observer");
    return this.#graph.messenger.dispatcher.observe(observer);
  }

  #whole(component: unknown): Cell {
    const cell = this.#graph.cellOf(component);
    if (!cell.parent) return cell;
    throw new GuffError("part-of-composite", `${cell.label} is a part of ${cell.parent.label}: use that instead.`);
  }

  #working(component: unknown): Cell {
    const cell = this.#whole(component);
    if (cell.removed) throw new GuffError("removed-component", `${cell.label} has been removed.`);
    if (cell.saved) throw new GuffError("unknown-type", `${cell.label} is a placeholder: its type is not registered.`);
    return cell;
  }
}
