import type { Component, Connection } from "../../components/component.js";
import { type ComponentManager, GRAPH } from "../../components/manager.js";
import type { Cell } from "../../components/runtime/cell.js";
import { History } from "./history.js";
import { type Snapshot, takeSnapshot } from "./snapshot.js";

const SECONDS_KEPT = 10;
const CHANGES_KEPT = 100_000;
const EVENTS_KEPT = 5000;

export interface Message {
  readonly to: Component;
  readonly input: string;
  readonly value: unknown;
  readonly connection: Connection | undefined;
}

export type RunEvent = { readonly tick: number } & (
  | { readonly kind: "message"; readonly message: Message }
  | { readonly kind: "state"; readonly component: Component; readonly from: string; readonly to: string }
  | { readonly kind: "error"; readonly text: string }
);

export interface Traffic {
  readonly count: number;
  readonly last: Message;
}

/** Remembers the last few seconds of one manager, parts of composites too. */
export class Recorder {
  readonly manager: ComponentManager;
  /** Oldest first. */
  readonly events: RunEvent[] = [];
  readonly #ticksKept: number;
  readonly #snapshots: History<Cell, Snapshot>;
  readonly #traffic: History<Connection, Traffic>;

  constructor(manager: ComponentManager) {
    this.manager = manager;
    this.#ticksKept = Math.round(SECONDS_KEPT * manager.tickRate);
    const bounds = { ticks: this.#ticksKept, changes: CHANGES_KEPT };
    this.#snapshots = new History(bounds, manager.ticks);
    this.#traffic = new History(bounds, manager.ticks);
  }

  get oldest(): number {
    return Math.max(this.#snapshots.oldest, this.#traffic.oldest, this.manager.ticks - this.#ticksKept);
  }

  /** Notes how the present tick has left every component. */
  endTick(): void {
    const now = this.manager.ticks;
    for (const cell of this.manager[GRAPH].cells.values()) this.#sample(cell, now);
  }

  /** Gives false for a repeat: a wire into a composite may reach several of its parts with one message. */
  noteMessage(message: Message): boolean {
    const { connection, to, input } = message;
    const tick = this.manager.ticks;
    if (connection) {
      const before = this.#traffic.at(connection, tick);
      if (before && (before.last.to !== to || before.last.input !== input)) return false;
      this.#traffic.record(connection, tick, { count: (before?.count ?? 0) + 1, last: message });
    }
    this.note({ tick, kind: "message", message });
    return true;
  }

  note(event: RunEvent): void {
    // Trimming in batches keeps each event's share of the cost constant.
    if (this.events.push(event) >= 2 * EVENTS_KEPT) this.events.splice(0, EVENTS_KEPT);
  }

  snapshotAt(cell: Cell, tick: number): Snapshot | undefined {
    if (tick === this.manager.ticks) this.#sample(cell, tick);
    return this.#snapshots.at(cell, tick);
  }

  trafficAt(connection: Connection, tick: number): Traffic | undefined {
    return this.#traffic.at(connection, tick);
  }

  #sample(cell: Cell, now: number): void {
    const previous = this.#snapshots.at(cell, now);
    const snapshot = takeSnapshot(cell, previous);
    if (snapshot !== previous) this.#snapshots.record(cell, now, snapshot);
  }
}
