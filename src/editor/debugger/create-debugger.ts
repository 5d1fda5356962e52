import type { Component } from "../../components/component.js";
import type { SavedRecord, SavedValue } from "../../components/saved-graph.js";
import { messageOf } from "../../core/errors.js";
import type { Breakpoint, NodeStatus, RunStatus, Store } from "../session.js";
import { Breakpoints } from "./breakpoints.js";
import { Log, routeText } from "./log.js";
import type { DebuggerOptions, OwnedDebugger, RunControl } from "./options.js";
import { OwnClock } from "./own-clock.js";
import { PolledStores, rememberLast } from "./polled-stores.js";
import { type Message, Recorder, type Traffic } from "./recorder.js";
import { prepareSend } from "./send.js";
import { shownValue } from "./shown-value.js";
import type { Snapshot } from "./snapshot.js";
import { ViewIndex } from "./view-index.js";

type WireStore = ReturnType<OwnedDebugger["wire"]>;

/** Watches and drives the manager behind a session. */
export function createDebugger(options: DebuggerOptions): OwnedDebugger {
  return new GraphDebugger(options);
}

class GraphDebugger implements OwnedDebugger {
  readonly status: Store<RunStatus>;
  readonly reset: (() => void) | undefined;

  readonly #options: DebuggerOptions;
  readonly #control: RunControl;
  readonly #breakpoints = new Breakpoints();
  readonly #stores = new PolledStores();
  readonly #nodeStores = new Map<string, Store<NodeStatus | undefined>>();
  readonly #wireStores = new Map<string, WireStore>();
  readonly #unsubscribe: () => void;
  readonly #unwatchErrors: (() => void) | undefined;
  #observation: { dispose(): void } | undefined;
  #recorder!: Recorder;
  #index!: ViewIndex;
  #log!: Log;
  #viewing: number | undefined;
  #stoppedBy: string | undefined;
  #lastStatus: RunStatus | undefined;
  /** A game that was paused from here goes on when the editor closes. */
  #holdsPause = false;

  constructor(options: DebuggerOptions) {
    this.#options = options;
    const tick = (): void => this.#guarded(() => this.#recorder.manager.tick());
    this.#control = options.control ?? new OwnClock(tick, () => this.#recorder.manager.tickRate);
    this.status = this.#stores.create(() => this.#readStatus());
    this.reset = options.reset && (() => this.#reset());
    this.#startRecording();
    this.#followView();
    this.#unsubscribe = options.graph.subscribe(() => this.#followView());
    this.#unwatchErrors = this.#control.watchErrors?.((error) => this.#noteErrors(error));
  }

  node(key: string): Store<NodeStatus | undefined> {
    if (!this.#nodeStores.has(key)) this.#nodeStores.set(key, this.#createNodeStore(key));
    return this.#nodeStores.get(key)!;
  }

  wire(key: string): WireStore {
    if (!this.#wireStores.has(key)) this.#wireStores.set(key, this.#createWireStore(key));
    return this.#wireStores.get(key)!;
  }

  send(node: string, side: "input" | "output", slot: string, value?: SavedValue): void {
    const deliver = prepareSend(this.#recorder.manager, this.#index, { node, side, slot, value });
    this.#inThePresent(deliver);
  }

  pause(): void {
    this.#hold();
    this.#stores.poll();
  }

  resume(): void {
    this.#holdsPause = false;
    this.#inThePresent(() => this.#control.resume());
  }

  step(): void {
    if (this.#viewing !== undefined) return this.scrub(this.#viewing + 1);
    this.#hold();
    this.#inThePresent(() => this.#control.step());
  }

  toggleBreakpoint(breakpoint: Breakpoint): void {
    this.#breakpoints.toggle(breakpoint, this.#index);
    this.#stores.poll();
  }

  scrub(tick: number | undefined): void {
    const { oldest, manager } = this.#recorder;
    const wanted = tick === undefined ? manager.ticks : Math.max(oldest, Math.round(tick));
    this.#viewing = wanted < manager.ticks ? wanted : undefined;
    if (this.#viewing !== undefined) this.#hold();
    this.#stores.poll();
  }

  dispose(): void {
    this.#unsubscribe();
    this.#unwatchErrors?.();
    this.#observation?.dispose();
    this.#stores.dispose();
    if (!this.#options.control) this.#control.pause();
    else if (this.#holdsPause) this.#control.resume();
    this.#holdsPause = false;
  }

  get #shownTick(): number {
    return this.#viewing ?? this.#recorder.manager.ticks;
  }

  #startRecording(): void {
    const recorder = (this.#recorder = new Recorder(this.#options.manager()));
    this.#viewing = this.#stoppedBy = undefined;
    this.#observation?.dispose();
    this.#observation = recorder.manager.observe({
      beforeTick: () => {
        recorder.endTick();
        this.#viewing = this.#stoppedBy = undefined;
      },
      onMessage: (message) => this.#onMessage(message),
      onStateChange: ({ component, from, to }) => this.#onStateChange(component, from, to),
    });
  }

  #followView(): void {
    const { manager, graph, componentOf } = this.#options;
    if (manager() !== this.#recorder.manager) this.#startRecording();
    const index = (this.#index = new ViewIndex(manager(), graph.get(), componentOf));
    this.#log = new Log(index);
    this.#breakpoints.follow(index);
    for (const key of this.#nodeStores.keys()) if (!index.cells.has(key)) this.#nodeStores.delete(key);
    for (const key of this.#wireStores.keys()) if (!index.connections.has(key)) this.#wireStores.delete(key);
  }

  #reset(): void {
    this.#control.pause();
    this.#options.reset!();
    this.#startRecording();
    this.#followView();
    this.#stores.poll();
  }

  #onMessage(message: Message): void {
    const fresh = this.#recorder.noteMessage(message);
    if (fresh && message.connection && this.#breakpoints.onWire(message.connection)) {
      this.#stop(`A message crossed ${routeText(message, this.#index)}`);
    }
  }

  #onStateChange(component: Component, from: string, to: string): void {
    this.#recorder.note({ tick: this.#recorder.manager.ticks, kind: "state", component, from, to });
    if (this.#breakpoints.onState(this.#index.cellOf(component)!, to)) {
      this.#stop(`${this.#index.label(component)} entered ${to}`);
    }
  }

  #hold(): void {
    if (this.#control.paused) return;
    this.#holdsPause = true;
    this.#control.pause();
  }

  /** The tick in progress still runs to its end: a graph is never left half delivered. */
  #stop(reason: string): void {
    this.#stoppedBy ??= reason;
    this.#hold();
  }

  #inThePresent(act: () => void): void {
    this.#viewing = this.#stoppedBy = undefined;
    this.#guarded(act);
    this.#stores.poll();
  }

  #guarded(act: () => void): void {
    try {
      act();
    } catch (thrown) {
      for (const text of this.#noteErrors(thrown)) this.#stop(text);
    }
  }

  #noteErrors(thrown: unknown): string[] {
    const errors: unknown[] = thrown instanceof AggregateError ? thrown.errors : [thrown];
    const texts = errors.map((error) => `Error: ${messageOf(error)}`);
    for (const text of texts) this.#recorder.note({ tick: this.#recorder.manager.ticks, kind: "error", text });
    return texts;
  }

  #readStatus(): RunStatus {
    const { manager, oldest, events } = this.#recorder;
    const status: RunStatus = {
      paused: this.#control.paused,
      tick: manager.ticks,
      oldest,
      viewing: this.#viewing,
      breakpoints: this.#breakpoints.list,
      stoppedBy: this.#stoppedBy,
      log: this.#log.upTo(this.#shownTick, events),
    };
    const last = this.#lastStatus;
    const unchanged = last && Object.entries(status).every(([key, value]) => last[key as keyof RunStatus] === value);
    return unchanged ? last : (this.#lastStatus = status);
  }

  #createNodeStore(key: string): Store<NodeStatus | undefined> {
    const describe = rememberLast(({ state, data, timers = new Map() }: Snapshot, tick: number): NodeStatus => {
      const { tickRate } = this.#recorder.manager;
      const seconds = Array.from(timers, ([name, due]) => [name, (due - tick) / tickRate] as const);
      return { state, data: shownValue(data, this.#index) as SavedRecord, timers: Object.fromEntries(seconds) };
    });
    return this.#stores.create(() => {
      const cell = this.#index.cells.get(key);
      const snapshot = cell && this.#recorder.snapshotAt(cell, this.#shownTick);
      // Without timers, the passing of time changes nothing.
      return snapshot && describe(snapshot, snapshot.timers ? this.#shownTick : 0);
    });
  }

  #createWireStore(key: string): WireStore {
    const describe = rememberLast(({ count, last }: Traffic) => ({
      count,
      value: last.value === undefined ? undefined : shownValue(last.value, this.#index),
    }));
    return this.#stores.create(() => {
      const connection = this.#index.connections.get(key);
      const traffic = connection && this.#recorder.trafficAt(connection, this.#shownTick);
      return traffic && describe(traffic);
    });
  }
}
