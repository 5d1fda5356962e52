/**
 * Why things happened. The `CauseTracer` follows a manager's deliveries, and ties each message and change of state to
 * what set it off, back to a touch, a key, a timer or the game's code. `cause-text.ts` puts such a chain into words.
 * For what has not happened, `ways-in.ts` lists the wires that could bring it about, and `reach.ts` finds the components
 * that nothing can set off.
 */
import type { Component, Connection } from "../../components/component.js";
import type { Cell, Link, Pending, Route } from "../../components/runtime/cell.js";
import type { Tracer } from "../../components/runtime/dispatcher.js";
import type { Graph } from "../../components/runtime/graph.js";
import type { PlaybackSignature } from "../../stock/sequence/playback.js";
import type { EntityTraits } from "../../world/entity-traits.js";
import type { LiveWorld } from "../../world/live-world.js";
import type { Entity } from "../../world/world.js";
import { History, type HistoryBounds } from "../debugger/history.js";

/** A loop of wires would otherwise make a chain without end. */
const LONGEST_CHAIN = 200;
const MOST_SCHEDULED = 20_000;

export interface Message {
  readonly to: Component;
  readonly input: string;
  readonly value: unknown;
  readonly connection: Connection | undefined;
}

/** The keys of a player in one tick. */
export interface Keys {
  readonly pressed: readonly string[];
  readonly down: readonly string[];
}

export type Happening =
  | { readonly kind: "message"; readonly message: Message }
  | { readonly kind: "state"; readonly component: Component; readonly from: string; readonly to: string }
  | { readonly kind: "error"; readonly text: string }
  | { readonly kind: "touch"; readonly component: Component; readonly other: Component }
  | { readonly kind: "timer"; readonly component: Component; readonly timer: string }
  | { readonly kind: "start"; readonly component: Component }
  /** A sequence's, by its index. */
  | { readonly kind: "step"; readonly component: Component; readonly step: number }
  /** What an entity's systems did for it, such as a pathfinder's arrival. Its cause is the entity's last order. */
  | { readonly kind: "system"; readonly component: Component }
  /** A `tick` handler. `activator` is whom it acted for. */
  | { readonly kind: "tick"; readonly component: Component; readonly keys?: Keys; readonly activator?: Component }
  /** What no handler did. "earlier" stands for causes that are not held. */
  | { readonly kind: "editor" | "code" | "earlier" };

export type RunEvent = Happening & {
  readonly tick: number;
  readonly cause: RunEvent | undefined;
  /** How many causes lie behind it. */
  readonly depth: number;
};

export class CauseTracer implements Tracer {
  /** While it is set, what no handler does is the editor's doing. */
  isByEditor = false;
  readonly #graph: Graph;
  readonly #stateChanges: History<Cell, RunEvent>;
  /** The last message that each entity with a system got from a handler, a wire or the editor. */
  readonly #orders: History<Component, RunEvent>;
  /** What asked for each timer and delayed message. A rewind makes those anew, so they go by `keyOf`. */
  readonly #scheduled = new Map<string, { tick: number; causes: RunEvent[] }>();
  /** How many delayed messages have arrived in this tick, by key. */
  readonly #arrived = new Map<string, number>();
  /** The emissions that wait in the dispatcher, in its order. */
  readonly #waiting: { route: Route; cause: RunEvent }[] = [];
  #taken = 0;
  /** Those that have played. Their system runs their steps, outside any handler. */
  readonly #sequences = new Set<Cell>();

  // The handler that is running. Most do nothing of note, so its event is made only when it is asked for.
  #route: Route | undefined;
  #value: unknown;
  #cause: RunEvent | undefined;
  #event: RunEvent | undefined;

  constructor(graph: Graph, bounds: HistoryBounds) {
    this.#graph = graph;
    this.#stateChanges = new History(bounds, this.#now);
    this.#orders = new History(bounds, this.#now);
  }

  posted(route: Route): void {
    const { outlet, connection } = route.link;
    const followsState = outlet && (outlet === outlet.cell.stateOutlet || connection?.when !== undefined);
    const cause = (followsState && this.lastStateChange(outlet.cell)) || this.#bySequence(route.link);
    this.#waiting.push({ route, cause: cause ?? this.#bySystem(outlet?.cell ?? route.link.cell) ?? this.#running() });
  }

  delivering(route: Route, value: unknown): void {
    if (route === this.#waiting[this.#taken]?.route) this.#cause = this.#waiting[this.#taken++].cause;
    else if (route !== this.#route?.next) this.#cause = route.link.input && this.#causeOfDelayed(route.link);
    this.#route = route;
    this.#value = value;
    this.#event = undefined;
  }

  finished(): void {
    this.#route = this.#value = this.#cause = this.#event = undefined;
    this.#waiting.length = this.#taken = 0;
  }

  beforeTick(): void {
    this.#arrived.clear();
  }

  scheduled({ link, timer, due }: Pending): void {
    const key = keyOf(link, timer, due);
    // A timer replaces its namesake, but delayed messages may arrive together.
    const earlier = timer === undefined ? (this.#scheduled.get(key)?.causes ?? []) : [];
    earlier.push(this.#running());
    this.#scheduled.set(key, { tick: this.#now, causes: earlier });
    if (this.#scheduled.size > MOST_SCHEDULED) this.#scheduled.delete(this.#scheduled.keys().next().value!);
  }

  /** The event of the message that is being delivered. */
  message(message: Message): RunEvent {
    const event = (this.#event = this.#caused({ kind: "message", message }, this.#cause));
    const isOrder = this.#cause?.kind !== "system" || this.#cause.component !== message.to;
    if (isOrder && this.#route && hasSystems(this.#route.link.cell)) this.#orders.record(message.to, this.#now, event);
    return event;
  }

  stateChange(cell: Cell, from: string, to: string): RunEvent {
    // A door that arrives does so in its `tick` handler, because of what set it moving.
    const isByOwnTick = !this.#event && this.#route?.link.cell === cell && isTickHandler(this.#route.link);
    if (isByOwnTick && !keysOf(cell)) this.#cause = this.lastStateChange(cell);
    if (isSequence(cell)) this.#noteSequence(cell);
    const playing = this.#route || !this.#sequences.has(cell) ? undefined : this.lastStateChange(cell);
    const cause = playing ?? this.#bySystem(cell) ?? this.#running();
    const event = this.#caused({ kind: "state", component: cell.self, from, to }, cause);
    this.#stateChanges.record(cell, this.#now, event);
    return event;
  }

  lastStateChange(cell: Cell, tick = this.#now): RunEvent | undefined {
    return this.#stateChanges.at(cell, tick);
  }

  dropAfter(tick: number): void {
    this.#stateChanges.dropAfter(tick);
    this.#orders.dropAfter(tick);
    for (const [key, each] of this.#scheduled) if (each.tick > tick) this.#scheduled.delete(key);
  }

  get #now(): number {
    return this.#graph.messenger.schedule.now;
  }

  #running(): RunEvent {
    if (!this.#route) return this.#caused({ kind: this.isByEditor ? "editor" : "code" }, undefined);
    return (this.#event ??= this.#describeHandler(this.#route.link));
  }

  #noteSequence(cell: Cell): void {
    for (const each of this.#sequences) if (each.removed) this.#sequences.delete(each);
    this.#sequences.add(cell);
  }

  /** The cause of a message that a sequence emits as it ends, or sends in a step. */
  #bySequence({ outlet, input }: Link): RunEvent | undefined {
    if (this.#route || this.isByEditor) return undefined;
    if (outlet) return this.#sequences.has(outlet.cell) ? this.lastStateChange(outlet.cell) : undefined;
    for (const cell of this.#sequences) {
      const { data, config } = cell.self as unknown as Entity<PlaybackSignature>;
      // A step that sends is over at once, so only the sequence that is sending stands at one.
      const isSending = !cell.removed && data.hasBegun && config.steps[data.step]?.send.endsWith(`.${input?.name}`);
      if (isSending)
        return this.#caused({ kind: "step", component: cell.self, step: data.step }, this.lastStateChange(cell));
    }
    return undefined;
  }

  /** In a tick, what happens to an entity outside any handler is the doing of a system. */
  #bySystem(cell: Cell): RunEvent | undefined {
    if (this.#route || this.isByEditor || !hasSystems(cell)) return undefined;
    if (!(this.#graph.services.world as Partial<LiveWorld> | undefined)?.ticker?.isInsideTick) return undefined;
    return this.#caused({ kind: "system", component: cell.self }, this.#orders.at(cell.self, this.#now));
  }

  #describeHandler(link: Link): RunEvent {
    const { cell, handler } = link;
    const { self: component, blueprint } = cell;
    if (isTickHandler(link)) {
      const activator = (this.#graph.services.world as { activator?: Component } | undefined)?.activator ?? undefined;
      return this.#caused({ kind: "tick", component, keys: keysOf(cell), activator }, this.#cause);
    }
    if (handler === (blueprint.traits as EntityTraits | undefined)?.touch) {
      return this.#caused({ kind: "touch", component, other: this.#value as Component }, undefined);
    }
    const timers = [...blueprint.timers].filter(([, each]) => each === handler).map(([name]) => name);
    if (timers.length === 0) return this.#caused({ kind: "start", component }, this.#cause);

    const setOf = (name: string) => this.#scheduled.get(keyOf(link, name, this.#now))?.causes[0];
    const timer = timers.find(setOf) ?? timers[0];
    return this.#caused({ kind: "timer", component, timer }, firstSetting(component, timer, setOf(timer)));
  }

  #causeOfDelayed(link: Link): RunEvent {
    const key = keyOf(link, undefined, this.#now);
    const index = this.#arrived.get(key) ?? 0;
    this.#arrived.set(key, index + 1);
    return this.#scheduled.get(key)?.causes[index] ?? this.#caused({ kind: "earlier" }, undefined);
  }

  #caused(happening: Happening, given: RunEvent | undefined): RunEvent {
    const cause = given && given.depth >= LONGEST_CHAIN ? this.#shortened(given) : given;
    return { ...happening, tick: this.#now, cause, depth: cause ? cause.depth + 1 : 0 };
  }

  /** A copy of the nearer half of a chain. */
  #shortened(event: RunEvent): RunEvent {
    const nearer = chainOf(event).slice(0, LONGEST_CHAIN / 2);
    const start: RunEvent = { kind: "earlier", tick: nearer.at(-1)!.tick, cause: undefined, depth: 0 };
    return nearer.reduceRight<RunEvent>((cause, each) => ({ ...each, cause, depth: cause.depth + 1 }), start);
  }
}

/** An event and its causes, the nearest first. */
export function chainOf(event: RunEvent): RunEvent[] {
  const chain = [];
  for (let each: RunEvent | undefined = event; each; each = each.cause) chain.push(each);
  return chain;
}

function keyOf({ cell, input }: Link, timer: string | undefined, due: number): string {
  return `${cell.id} ${due} ${timer === undefined ? `input ${input!.name}` : `timer ${timer}`}`;
}

/** It goes by the system's name, since the definition would bring three.js into a page that has no level. */
function isSequence({ blueprint }: Cell): boolean {
  const { systems = [] } = (blueprint.traits ?? {}) as EntityTraits;
  return systems.some(({ name }) => name === "guff:sequences");
}

function hasSystems({ blueprint }: Cell): boolean {
  return Boolean((blueprint.traits as EntityTraits | undefined)?.systems?.length);
}

function isTickHandler({ cell, handler, input }: Link): boolean {
  return !input && handler === cell.blueprint.tick;
}

/** Undefined for all but a player. */
function keysOf({ self }: Cell): Keys | undefined {
  const entity = self as Partial<Pick<Entity, "isPlayer" | "input">>;
  return entity.isPlayer ? entity.input : undefined;
}

/** A timer that sets itself again owes every round to what set it first. */
function firstSetting(component: Component, timer: string, setting: RunEvent | undefined): RunEvent | undefined {
  const isLastRound = (each: RunEvent) => each.kind === "timer" && each.component === component && each.timer === timer;
  const lastRound = setting && chainOf(setting).find(isLastRound);
  return lastRound ? lastRound.cause : setting;
}
