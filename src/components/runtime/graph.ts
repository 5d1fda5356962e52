import { quote } from "../../core/checks.js";
import { GuffError } from "../../core/errors.js";
import type { Connection } from "../component.js";
import type { Definition } from "../definition.js";
import type { SavedEvent } from "../saved-graph.js";
import { getOwn, setOwn } from "../../core/records.js";
import type { Reading } from "../types/values.js";
import { type Blueprint, type Config, readConfig } from "./blueprint.js";
import { Cell, Link, type Route, type Wire } from "./cell.js";
import type { Data } from "./data-layout.js";
import { Handle, type HandleHost } from "./handle.js";
import { Messenger } from "./messenger.js";
import { Registry } from "./registry.js";
import type { ValueGuard } from "./value-guard.js";
import { attachWire, detachWire, type WirePlan } from "./wiring.js";

/** Gives the id that a save has for a part. */
export type PartIds = (composite: Cell, part: string) => number | undefined;

/** Lets a layer above give components more than they have, and follow their coming and going. */
export interface GraphOwner {
  /** Makes the `self` of every component, parts and loaded ones too. */
  createSelf(cell: Cell, host: HandleHost, data: Data): Handle;
  /** It is configured, and about to start. Loading starts nothing. */
  starting(cell: Cell): void;
  cloned(original: Cell, copy: Cell): void;
  removed(cell: Cell): void;
}

/** The components and wires of one manager. Its callers check what users hand them. */
export class Graph implements HandleHost {
  readonly reading: Reading = {
    ref: (value) => {
      const cell = Handle.cellOf(value, this);
      return cell?.removed ? null : cell?.self;
    },
  };
  readonly dataReading: Reading = { ...this.reading, mutable: true, ignoresRanges: true, fillsGaps: true };
  // What running code sends, assigns and configures. A world is stricter about those than about what it loads.
  readonly #messageReading = { ...this.reading };
  readonly assignReading = { ...this.dataReading };
  readonly configReading = { ...this.reading };
  readonly registry = new Registry(this);
  readonly messenger: Messenger;
  readonly services: Readonly<Record<string, unknown>>;

  /** By id, parts too. */
  readonly cells = new Map<number, Cell>();
  /** All but those inside composites. */
  readonly wires = new Map<Connection, Wire>();
  /** What was pending for placeholders. Their time stands still. */
  readonly parked: { event: SavedEvent; serial: number }[] = [];
  nextId = 1;
  removals = 0;
  owner: GraphOwner | undefined = undefined;

  readonly #tickers = new Map<Cell, Link>();
  /** The tickers by id, as a list that a tick can run through while they change. Undefined after a change. */
  #tickRoutes: Route[] | undefined;

  readonly #step: number;
  #guard: ValueGuard | undefined;

  constructor(tickRate: number, services: Readonly<Record<string, unknown>>) {
    this.messenger = new Messenger(tickRate, this.#messageReading);
    this.services = services;
    this.#step = 1 / tickRate;
  }

  /** A world sets it before it registers anything. With a guard, numbers must be finite and all data is checked. */
  get guard(): ValueGuard | undefined {
    return this.#guard;
  }

  set guard(guard: ValueGuard | undefined) {
    this.#guard = guard;
    this.#messageReading.refuses = this.assignReading.refuses = guard && "non-finite";
    this.configReading.refuses = guard && "NaN";
  }

  cellOf(component: unknown): Cell {
    const cell = Handle.cellOf(component, this);
    if (cell) return cell;
    const given = component instanceof Handle ? `${component.type} #${component.id} of another` : quote(component);
    throw new GuffError("foreign-component", `Expected a component of this manager, not ${given}.`);
  }

  /** Adds a component with config that it checks first. It starts nothing. */
  assemble(type: Definition | string, config: unknown): Cell {
    const blueprint = this.registry.blueprintOf(type);
    const checked = readConfig(blueprint, config, this.configReading);
    const configure = blueprint.composite && this.prepareConfig(blueprint, checked);
    const cell = this.build(blueprint, checked);
    configure?.(cell);
    return cell;
  }

  /** Adds a component with its parts and their wires. It starts nothing. */
  build(blueprint: Blueprint, config: Config, id = this.nextId++, partIds?: PartIds, parent?: Cell): Cell {
    const cell = new Cell(id, blueprint, config, parent);
    const data = blueprint.data.create(cell);
    cell.self = this.owner?.createSelf(cell, this, data) ?? new Handle(cell, this, data);
    this.enlist(cell);

    const { composite } = blueprint;
    if (!composite) return cell;
    const parts = (cell.parts = new Map<string, Cell>());
    for (const [name, part] of composite.parts) {
      parts.set(name, this.build(part.blueprint, part.config, partIds?.(cell, name), partIds, cell));
    }
    for (const { from, to, when, delay } of composite.wires) {
      const ends = { from: parts.get(from.part)!, output: from.name, to: parts.get(to.part)!, input: to.name };
      attachWire({ ...ends, when, delay }, this.messenger.schedule);
    }
    return cell;
  }

  /** Takes in one cell: a new one, or one that a rewind brings back. */
  enlist(cell: Cell): void {
    this.cells.set(cell.id, cell);
    if (!cell.blueprint.tick) return;
    this.#tickers.set(cell, new Link(cell, cell.blueprint.tick));
    this.#tickRoutes = undefined;
  }

  /** Checks a config against a blueprint and all its parts. Gives a function that applies it to a cell. */
  prepareConfig(blueprint: Blueprint, config: Config): (cell: Cell) => void {
    const { composite } = blueprint;
    const changes = new Map<string, Record<string, unknown>>();
    for (const [key, targets] of composite?.config ?? []) {
      for (const { part, name } of targets) {
        if (!changes.has(part)) changes.set(part, { ...composite!.parts.get(part)!.config });
        setOwn(changes.get(part)!, name, getOwn(config, key));
      }
    }
    const appliers = Array.from(composite?.parts ?? [], ([name, part]) => {
      const partConfig = changes.has(name) ? readConfig(part.blueprint, changes.get(name), this.reading) : part.config;
      return [name, this.prepareConfig(part.blueprint, partConfig)] as const;
    });
    return (cell) => {
      cell.config = config;
      for (const [name, apply] of appliers) apply(cell.parts!.get(name)!);
    };
  }

  start(cell: Cell): void {
    if (this.messenger.muted) return;
    const { dispatcher } = this.messenger;
    const outermost = dispatcher.hold();
    for (const member of cell.family()) {
      this.owner?.starting(member);
      if (member.blueprint.start) dispatcher.post(new Link(member, member.blueprint.start).alone, undefined);
    }
    if (outermost) dispatcher.release();
  }

  connect(plan: WirePlan): Connection {
    const wire = attachWire(plan, this.messenger.schedule);
    this.wires.set(wire.connection, wire);
    if (plan.once) for (const link of wire.links) link.spend = () => this.disconnect(wire);
    return wire.connection;
  }

  disconnect(wire: Wire): void {
    detachWire(wire);
    this.wires.delete(wire.connection);
  }

  /** In a replica, only its source removes anything. */
  remove(cell: Cell): void {
    if (!this.messenger.muted) this.discard(cell);
  }

  discard(cell: Cell): void {
    if (cell.removed) return;
    this.removals++;
    this.messenger.dispatcher.noteRemoval();
    for (const member of cell.family()) {
      member.removed = true;
      Handle.forgetInlet(member.self);
      this.cells.delete(member.id);
      if (this.#tickers.delete(member)) this.#tickRoutes = undefined;
      for (const wire of member.wires ?? []) this.disconnect(wire);
      for (const pending of member.awaited ?? []) this.messenger.schedule.cancel(pending);
      this.owner?.removed(member);
    }
  }

  /**
   * Moves the clock on, and calls `begin`. Then it runs what has come due, in the order asked for, and each `tick`
   * handler but the `skipped`, oldest component first.
   */
  tick(skipped?: ReadonlySet<unknown>, begin?: () => void): void {
    const { dispatcher, schedule } = this.messenger;
    if (!dispatcher.hold()) throw new GuffError("tick-in-handler", "A handler cannot tick its own manager.");
    if (dispatcher.isObserved) dispatcher.notify((observer) => observer.beforeTick?.());
    const tickRoutes = skipped?.size ? this.#listTickRoutes(skipped) : (this.#tickRoutes ??= this.#listTickRoutes());
    schedule.now++;
    if (begin) dispatcher.letGo(begin);

    const due = schedule.due();
    if (due) {
      for (const pending of due) {
        schedule.cancel(pending);
        dispatcher.run(pending.link.alone, pending.value);
      }
    }
    const step = this.#step;
    for (let index = 0; index < tickRoutes.length; index++) dispatcher.run(tickRoutes[index], step);
    dispatcher.release();
  }

  /** They are sorted because a save may list components in any order. */
  #listTickRoutes(skipped?: ReadonlySet<unknown>): Route[] {
    const links = [...this.#tickers.values()].filter(({ cell }) => !skipped?.has(cell.self));
    return links.sort((a, b) => a.cell.id - b.cell.id).map((link) => link.alone);
  }
}
