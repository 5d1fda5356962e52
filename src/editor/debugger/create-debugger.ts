/**
 * The debugger behind a session. A `Recorder` notes what the manager does, with the causes of each event. A `ViewIndex`
 * ties the canvas's keys to components and wires, and a `Log` puts events into that view's words. The screen reads it all
 * through `PolledStores`. Over a game's world, a `Rewinder` makes the scrubber move the world itself.
 */
import type { Cell } from "../../components/runtime/cell.js";
import type { SavedRecord, SavedValue } from "../../components/saved-graph.js";
import { GuffError, messageOf } from "../../core/errors.js";
import { routeText } from "../causes/cause-text.js";
import type { Message } from "../causes/cause-tracer.js";
import { Explainer } from "../causes/explainer.js";
import { sameData } from "../model/draft.js";
import type { Breakpoint, Explanation, LogEntry, LogSearch, NodeStatus, Rewind, RunStatus, Store } from "../session.js";
import { Breakpoints } from "./breakpoints.js";
import { LINES_SHOWN, Log } from "./log.js";
import type { DebuggerOptions, OwnedDebugger, Rewinder, RunControl } from "./options.js";
import { OwnClock } from "./own-clock.js";
import { keepWhileEqual, PolledStores, rememberLast } from "./polled-stores.js";
import { Recorder, type Traffic } from "./recorder.js";
import { prepareSend } from "./send.js";
import { shownValue } from "./shown-value.js";
import type { Snapshot } from "./snapshot.js";
import { ViewIndex } from "./view-index.js";

type WireStore = ReturnType<OwnedDebugger["wire"]>;

/** Watches and drives the manager behind a session. */
export function createDebugger(options: DebuggerOptions): OwnedDebugger {
  return new GraphDebugger(options);
}

function sameLines(a: readonly LogEntry[], b: readonly LogEntry[]): boolean {
  return a.length === b.length && a[0] === b[0] && a.at(-1) === b.at(-1);
}

class GraphDebugger implements OwnedDebugger {
  readonly status: Store<RunStatus>;
  readonly reset: (() => void) | undefined;
  readonly rewind: Rewind | undefined;
  readonly neverFiring: Store<ReadonlyMap<string, string>>;

  readonly #options: DebuggerOptions;
  readonly #control: RunControl;
  readonly #rewinder: Rewinder | undefined;
  readonly #breakpoints = new Breakpoints();
  readonly #stores = new PolledStores();
  readonly #nodeStores = new Map<string, Store<NodeStatus | undefined>>();
  readonly #wireStores = new Map<string, WireStore>();
  readonly #unsubscribe: () => void;
  readonly #unwatchErrors: (() => void) | undefined;
  readonly #lastLines = keepWhileEqual(() => this.#findLines(LINES_SHOWN), sameLines);
  #recorder!: Recorder;
  #index!: ViewIndex;
  #log!: Log;
  #explainer!: Explainer;
  /** The past tick whose old values are shown. A rewinder needs none, since it moves the manager. */
  #viewing: number | undefined;
  #stoppedBy: string | undefined;
  #lastStatus: RunStatus | undefined;
  /** A game that was paused from here goes on when the editor closes. */
  #holdsPause = false;

  constructor(options: DebuggerOptions) {
    this.#options = options;
    const tick = (): void => this.#guarded(() => this.#recorder.manager.tick());
    this.#control = options.control ?? new OwnClock(tick, () => this.#recorder.manager.tickRate);
    const rewinder = (this.#rewinder = this.#control.rewinder);
    this.rewind = rewinder && { runAgain: () => this.#runAgain(rewinder), exportReplay: () => rewinder.exportReplay() };
    const sameReasons = (a: Map<string, string>, b: Map<string, string>) => a === b || sameData([...a], [...b]);
    this.neverFiring = this.#stores.create(keepWhileEqual(() => this.#explainer.neverFiring(), sameReasons));
    this.status = this.#stores.create(() => this.#readStatus());
    this.reset = options.reset && (() => this.#reset());
    this.#startRecording();
    this.#followView();
    this.#unsubscribe = options.graph.subscribe(() => this.#followView());
    this.#unwatchErrors = this.#control.watchErrors?.((error) => this.#noteErrors(error));
    if (rewinder?.isAwaited) this.#runAgain(rewinder).catch((error: unknown) => this.#stop(messageOf(error)));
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
    const { tracer } = this.#recorder;
    this.#inThePresent(() => {
      tracer.isByEditor = true;
      try {
        deliver();
      } finally {
        tracer.isByEditor = false;
      }
    });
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
    const isScrubbed = this.#shownTick < this.#newestTick && !this.#rewinder?.isRunningAgain;
    if (isScrubbed) return this.scrub(this.#shownTick + 1);
    this.#hold();
    this.#inThePresent(() => this.#control.step());
  }

  toggleBreakpoint(breakpoint: Breakpoint): void {
    this.#breakpoints.toggle(breakpoint, this.#index);
    this.#stores.poll();
  }

  scrub(tick: number | undefined): void {
    const newest = this.#newestTick;
    const wanted = Math.min(Math.max(this.#oldestTick, Math.round(tick ?? newest)), newest);
    if (wanted < newest) this.#hold();
    if (!this.#rewinder) {
      this.#viewing = wanted < newest ? wanted : undefined;
    } else if (wanted !== this.#shownTick) {
      this.#hold();
      // The ticks on the way may pass breakpoints, which must not seem to have stopped it here.
      this.#guarded(() => (this.#stoppedBy = this.#rewinder!.seek(wanted)));
      this.#options.refresh?.();
    }
    this.#stores.poll();
  }

  showTick(tick: number): void {
    const oldest = this.#oldestTick;
    if (tick >= oldest) return this.scrub(tick);
    const seconds = Math.round((this.#newestTick - oldest) / this.#recorder.manager.tickRate);
    const held = `The editor holds the last ${seconds} seconds, from tick ${oldest}.`;
    throw new GuffError("tick-not-held", `Tick ${tick} is no longer held. ${held}`);
  }

  searchLog({ text, keys, most }: LogSearch): Store<readonly LogEntry[]> {
    const wanted = text.toLowerCase();
    const subjects = keys && new Set<string | undefined>(keys);
    const matches = (entry: LogEntry): boolean =>
      (!subjects || subjects.has(entry.node) || subjects.has(entry.wire)) && entry.text.toLowerCase().includes(wanted);
    const search = rememberLast((..._changing: unknown[]) => this.#findLines(most, matches));
    const read = () => search(this.#lastLines(), this.#shownTick === this.#newestTick || this.#shownTick);
    return this.#stores.create(keepWhileEqual(read, sameLines));
  }

  causesOf(entry: LogEntry): readonly LogEntry[] {
    return this.#log.causesOf(entry);
  }

  explain(key: string): Store<Explanation | undefined> {
    const isSame = (a?: Explanation, b?: Explanation): boolean =>
      a?.stateChange === b?.stateChange && a?.message === b?.message && sameData(a?.ways, b?.ways);
    return this.#stores.create(keepWhileEqual(() => this.#explainer.explain(key, this.#shownTick), isSame));
  }

  dispose(): void {
    this.#unsubscribe();
    this.#unwatchErrors?.();
    this.#recorder.dispose();
    this.#stores.dispose();
    if (!this.#options.control) this.#control.pause();
    else if (this.#holdsPause) this.#control.resume();
    this.#holdsPause = false;
  }

  get #shownTick(): number {
    return this.#viewing ?? this.#recorder.manager.ticks;
  }

  get #oldestTick(): number {
    return (this.#rewinder ?? this.#recorder).oldest;
  }

  get #newestTick(): number {
    return this.#rewinder?.newest ?? this.#recorder.manager.ticks;
  }

  #findLines(most: number, matches?: (entry: LogEntry) => boolean): readonly LogEntry[] {
    return this.#log.find(this.#recorder.events, this.#shownTick, most, matches);
  }

  #startRecording(): void {
    const backToThePresent = (): void => (this.#viewing = this.#stoppedBy = undefined);
    const listener = {
      beforeTick: backToThePresent,
      onMessage: (message: Message) => this.#onMessage(message),
      onStateChange: (cell: Cell, state: string) => this.#onStateChange(cell, state),
    };
    backToThePresent();
    this.#recorder?.dispose();
    this.#recorder = new Recorder(this.#options.manager(), listener, this.#rewinder);
  }

  #followView(): void {
    if (this.#options.manager() !== this.#recorder.manager) this.#startRecording();
    const index = (this.#index = new ViewIndex(this.#options, this.#index));
    this.#log = new Log(index, this.#log);
    this.#explainer = new Explainer(this.#recorder, index, this.#log, this.#options.fedBySpentWires);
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

  async #runAgain(rewinder: Rewinder): Promise<void> {
    this.#hold();
    await rewinder.runAgain(() => this.#stop("The same input has run again, up to here."));
    this.#options.refresh?.();
    if (rewinder.isRunningAgain) this.resume();
  }

  #onMessage(message: Message): void {
    if (message.connection && this.#breakpoints.onWire(message.connection, this.#index)) {
      this.#stop(`A message crossed ${routeText(message, this.#index)}`);
    }
  }

  #onStateChange(cell: Cell, state: string): void {
    if (this.#breakpoints.onState(cell, state)) this.#stop(`${this.#index.label(cell.self)} entered ${state}`);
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
    for (const text of texts) this.#recorder.noteError(text);
    return texts;
  }

  #readStatus(): RunStatus {
    const [shown, tick] = [this.#shownTick, this.#newestTick];
    const status: RunStatus = {
      paused: this.#control.paused,
      tick,
      oldest: this.#oldestTick,
      viewing: shown < tick ? shown : undefined,
      isRunningAgain: this.#rewinder?.isRunningAgain ?? false,
      hasEarlierRun: this.#rewinder?.hasEarlierRun ?? false,
      breakpoints: this.#breakpoints.list,
      stoppedBy: this.#stoppedBy,
      log: this.#lastLines(),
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
