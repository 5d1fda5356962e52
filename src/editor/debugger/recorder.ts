import type { Connection } from "../../components/component.js";
import { type ComponentManager, GRAPH } from "../../components/manager.js";
import type { Cell } from "../../components/runtime/cell.js";
import { subjectOf } from "../causes/cause-text.js";
import { CauseTracer, type Message, type RunEvent } from "../causes/cause-tracer.js";
import { History } from "./history.js";
import type { Rewinder } from "./options.js";
import { type Snapshot, takeSnapshot } from "./snapshot.js";

const SECONDS_KEPT = 10;
const CHANGES_KEPT = 100_000;
const EVENTS_KEPT = 5000;

export interface Traffic {
  readonly count: number;
  readonly last: Message;
  readonly event: RunEvent;
}

/** Hears of what the recorder has noted. */
export interface RecorderListener {
  beforeTick(): void;
  onMessage(message: Message): void;
  onStateChange(cell: Cell, state: string): void;
}

/** Remembers the last few seconds of one manager, parts of composites too. */
export class Recorder {
  readonly manager: ComponentManager;
  /** Oldest first. */
  readonly events: RunEvent[] = [];
  readonly tracer: CauseTracer;
  /** Those that have had a message by no wire, and not from the editor or themselves. */
  readonly sentTo = new WeakSet<Cell>();
  readonly #ticksKept: number;
  readonly #snapshots: History<Cell, Snapshot>;
  readonly #traffic: History<Connection, Traffic>;
  readonly #observation: { dispose(): void };
  /** The last tick that has begun. The manager is behind it after a rewind. */
  #newest: number;

  /** With a `rewinder`, the manager itself goes back, and needs no snapshots. What it repeats is not noted twice. */
  constructor(manager: ComponentManager, listener: RecorderListener, rewinder?: Rewinder) {
    const graph = manager[GRAPH];
    this.manager = manager;
    this.#newest = manager.ticks;
    this.#ticksKept = Math.round((rewinder?.secondsKept ?? SECONDS_KEPT) * manager.tickRate);
    const bounds = { ticks: this.#ticksKept, changes: CHANGES_KEPT };
    this.#snapshots = new History(bounds, manager.ticks);
    this.#traffic = new History(bounds, manager.ticks);
    const tracer = (this.tracer = graph.messenger.dispatcher.tracer = new CauseTracer(graph, bounds));

    const unlessRepeated =
      <Value>(note: (value: Value) => void) =>
      (value: Value): void => {
        if (rewinder?.isRepeating) return;
        this.#dropFuture();
        note(value);
      };
    graph.messenger.schedule.onAdd = unlessRepeated((pending) => tracer.scheduled(pending));
    this.#observation = manager.observe({
      beforeTick: unlessRepeated<void>(() => {
        if (!rewinder) for (const cell of graph.cells.values()) this.#sample(cell, manager.ticks);
        this.#newest = manager.ticks + 1;
        tracer.beforeTick();
        listener.beforeTick();
      }),
      onMessage: unlessRepeated((message: Message) => {
        if (this.#noteMessage(message)) listener.onMessage(message);
      }),
      onStateChange: unlessRepeated(({ component, from, to }) => {
        const cell = graph.cellOf(component);
        this.#note(tracer.stateChange(cell, from, to));
        listener.onStateChange(cell, to);
      }),
    });
  }

  get oldest(): number {
    return Math.max(this.#snapshots.oldest, this.#traffic.oldest, this.manager.ticks - this.#ticksKept);
  }

  noteError(text: string): void {
    this.#dropFuture();
    this.#note({ tick: this.manager.ticks, kind: "error", text, cause: undefined, depth: 0 });
  }

  snapshotAt(cell: Cell, tick: number): Snapshot | undefined {
    if (tick === this.manager.ticks) this.#sample(cell, tick);
    return this.#snapshots.at(cell, tick);
  }

  trafficAt(connection: Connection, tick: number): Traffic | undefined {
    return this.#traffic.at(connection, tick);
  }

  dispose(): void {
    this.#observation.dispose();
    const { dispatcher, schedule } = this.manager[GRAPH].messenger;
    // Another session may have taken over.
    if (dispatcher.tracer === this.tracer) dispatcher.tracer = schedule.onAdd = undefined;
  }

  /** Gives false for a repeat: a wire into a composite may reach several of its parts with one message. */
  #noteMessage(message: Message): boolean {
    const { connection, to, input } = message;
    const tick = this.manager.ticks;
    const event = this.tracer.message(message);
    if (connection) {
      const before = this.#traffic.at(connection, tick);
      if (before && (before.last.to !== to || before.last.input !== input)) return false;
      this.#traffic.record(connection, tick, { count: (before?.count ?? 0) + 1, last: message, event });
    } else if (isFromOthersCode(event, to)) {
      this.sentTo.add(this.manager[GRAPH].cellOf(to));
    }
    this.#note(event);
    return true;
  }

  #note(event: RunEvent): void {
    // Trimming in batches keeps each event's share of the cost constant.
    if (this.events.push(event) >= 2 * EVENTS_KEPT) this.events.splice(0, EVENTS_KEPT);
  }

  /** Once something new happens after a rewind, what had followed did not. */
  #dropFuture(): void {
    const now = this.manager.ticks;
    if (now >= this.#newest) return;
    this.#newest = now;
    this.events.length = this.events.findLastIndex(({ tick }) => tick <= now) + 1;
    this.#traffic.dropAfter(now);
    this.tracer.dropAfter(now);
  }

  #sample(cell: Cell, now: number): void {
    this.#snapshots.dropAfter(now);
    const previous = this.#snapshots.at(cell, now);
    const snapshot = takeSnapshot(cell, previous);
    if (snapshot !== previous) this.#snapshots.record(cell, now, snapshot);
  }
}

function isFromOthersCode({ cause }: RunEvent, to: Message["to"]): boolean {
  return cause !== undefined && cause.kind !== "editor" && subjectOf(cause) !== to;
}
