import type { Connection, Self } from "../component.js";
import type { Handler } from "../definition.js";
import type { SavedComponent } from "../saved-graph.js";
import type { Blueprint, Config } from "./blueprint.js";
import type { Data } from "./data-layout.js";
import type { Slot } from "./slot.js";

/** All that a manager knows of one component. Users hold its `self`. */
export class Cell {
  readonly id: number;
  readonly blueprint: Blueprint;
  readonly parent: Cell | undefined;
  /** Set by the graph as soon as the cell exists. */
  self!: Omit<Self, "data"> & { data: Data };
  config: Config;
  /** The graph's count of removals when references in `config` were last looked at. */
  configRemovalsSeen = 0;
  state: string;
  removed = false;

  readonly outlets = new Map<string, Outlet>();
  readonly stateOutlet: Outlet;

  // Most components need few of these, so each is made when first used.
  parts: Map<string, Cell> | undefined = undefined;
  /** Every wire that begins or ends here. */
  wires: Set<Wire> | undefined = undefined;
  /** The links of `when` wires, by their state's number. */
  triggers: Map<number, Set<Link>> | undefined = undefined;
  timers: Map<string, Pending> | undefined = undefined;
  /** Timers and delayed messages that are on their way here. */
  awaited: Set<Pending> | undefined = undefined;
  /** What `send` delivers through, by in-slot. */
  inlets: Map<string, Inlet> | undefined = undefined;
  /** A placeholder's record, as it was loaded. */
  saved: SavedComponent | undefined = undefined;

  constructor(id: number, blueprint: Blueprint, config: Config, parent: Cell | undefined) {
    this.id = id;
    this.blueprint = blueprint;
    this.config = config;
    this.parent = parent;
    this.state = blueprint.states.keys().next().value ?? "";
    for (const [name, slot] of blueprint.outputs) {
      if (slot.inner.length === 0) this.outlets.set(name, new Outlet(this, slot));
    }
    // A composite with a face has no such outlet, and never enters a state of its own.
    this.stateOutlet = this.outlets.get("state")!;
    if (this.stateOutlet) this.stateOutlet.last = this.state;
  }

  get label(): string {
    return `${this.blueprint.name} #${this.id}`;
  }

  /** This cell and its parts at every depth, each composite before its parts. */
  family(into: Cell[] = []): Cell[] {
    into.push(this);
    if (this.parts) for (const part of this.parts.values()) part.family(into);
    return into;
  }
}

/** An in-slot, with links to the handlers behind it. */
export interface Inlet {
  readonly cell: Cell;
  readonly slot: Slot;
  readonly route: Route;
}

/**
 * The receivers of a message, as a chain that repeats what delivery needs, to save it hops through memory.
 * It is never edited, so a message in flight keeps its receivers.
 */
export class Route {
  readonly handler: Handler;
  readonly self: Self;
  readonly passesValue: boolean;
  readonly next: Route | null;
  readonly link: Link;

  constructor(link: Link, next: Route | null) {
    this.handler = link.handler;
    this.self = link.cell.self;
    this.passesValue = link.passesValue;
    this.next = next;
    this.link = link;
  }

  static through(links: readonly Link[]): Route | null {
    return links.reduceRight<Route | null>((next, link) => new Route(link, next), null);
  }
}

/** One component's out-slot, with its own wires. */
export class Outlet {
  readonly cell: Cell;
  readonly slot: Slot;
  last: unknown;
  /** Null for no receivers; undefined after a change. */
  immediate: Route | null | undefined = null;
  /** Those that need more than a delivery: they are delayed, or fire once. */
  special: readonly Link[] | null = null;
  #links: Set<Link> | undefined;

  constructor(cell: Cell, slot: Slot) {
    this.cell = cell;
    this.slot = slot;
    this.last = slot.type.default;
  }

  add(link: Link): void {
    (this.#links ??= new Set()).add(link);
    this.immediate = undefined;
  }

  delete(link: Link): void {
    this.#links?.delete(link);
    this.immediate = undefined;
  }

  /** Sorting waits for the next emission, which makes wiring a hub linear. */
  sortLinks(): Route | null {
    const links = [...this.#links!];
    const special = links.filter((link) => link.delay > 0 || link.spend);
    this.special = special.length > 0 ? special : null;
    return (this.immediate = Route.through(links.filter((link) => link.delay === 0)));
  }
}

/** A handler of one component, ready to be called with no name to look up. */
export class Link {
  readonly cell: Cell;
  readonly handler: Handler;
  /** Undefined for a timer, `start` or `tick`. */
  readonly input: Slot | undefined;
  /** A signal in-slot takes any out-slot, and is not told the value. */
  readonly passesValue: boolean;
  outlet: Outlet | undefined = undefined;
  connection: Connection | undefined = undefined;
  /** In ticks. */
  delay = 0;
  /** What its wire delivers in place of what is emitted, if anything. */
  readonly constant: unknown;
  /** Removes a wire that fires once. */
  spend: (() => void) | undefined = undefined;
  #alone: Route | undefined;

  constructor(cell: Cell, handler: Handler, input?: Slot, constant?: unknown) {
    this.cell = cell;
    this.constant = constant;
    this.handler = constant === undefined ? handler : (self) => handler(self, this.valueFor(undefined));
    this.input = input;
    this.passesValue = input?.type.kind !== "signal";
  }

  /** What its handler gets when a value is sent along it. */
  valueFor(sent: unknown): unknown {
    if (!this.passesValue) return undefined;
    return this.constant === undefined ? sent : this.constant;
  }

  /** A route with only this link. */
  get alone(): Route {
    return (this.#alone ??= new Route(this, null));
  }
}

/** A connection, and the links that it became: several into a composite, none for a placeholder. */
export interface Wire {
  readonly connection: Connection;
  readonly from: Cell;
  readonly to: Cell;
  readonly links: readonly Link[];
}

/** A timer or a delayed message. */
export interface Pending {
  readonly due: number;
  /** Rises with each one made, which orders those of one tick. */
  readonly serial: number;
  readonly link: Link;
  readonly timer: string | undefined;
  readonly value: unknown;
  readonly from: Cell | undefined;
}
