import type { Cell, Link, Pending } from "./cell.js";

// 0.1 s at 60 Hz is six ticks, although the product comes out a little over six.
const TICK_ROUNDING = 1e-6;

/** Timers and delayed messages, by the tick that they fall on. */
export class Schedule {
  readonly tickRate: number;
  now = 0;
  /** Set by the editor, which notes what asked for each. */
  onAdd: ((pending: Pending) => void) | undefined = undefined;
  #serial = 0;
  readonly #byTick = new Map<number, Set<Pending>>();

  constructor(tickRate: number) {
    this.tickRate = tickRate;
  }

  /** Nothing comes early, nor on the tick that asked for it. */
  ticksFor(seconds: number): number {
    return Math.max(1, Math.ceil(seconds * this.tickRate - TICK_ROUNDING));
  }

  nextSerial(): number {
    return this.#serial++;
  }

  addMessage(ticks: number, link: Link, value: unknown, from: Cell | undefined): void {
    const carried = link.valueFor(value);
    this.#add({ due: this.now + ticks, serial: this.#serial++, link, timer: undefined, value: carried, from });
  }

  setTimer(ticks: number, link: Link, timer: string): void {
    const timers = (link.cell.timers ??= new Map());
    this.cancel(timers.get(timer));
    const pending = { due: this.now + ticks, serial: this.#serial++, link, timer, value: undefined, from: undefined };
    timers.set(timer, pending);
    this.#add(pending);
  }

  cancel(pending: Pending | undefined): void {
    if (!pending) return;
    const { cell } = pending.link;
    cell.awaited!.delete(pending);
    if (pending.timer !== undefined) cell.timers!.delete(pending.timer);
    const ofTick = this.#byTick.get(pending.due)!;
    ofTick.delete(pending);
    if (ofTick.size === 0) this.#byTick.delete(pending.due);
  }

  /** What falls on this tick. It is live: one that is cancelled meanwhile drops out. */
  due(): ReadonlySet<Pending> | undefined {
    return this.#byTick.get(this.now);
  }

  #add(pending: Pending): void {
    this.onAdd?.(pending);
    (pending.link.cell.awaited ??= new Set()).add(pending);
    const ofTick = this.#byTick.get(pending.due);
    if (ofTick) ofTick.add(pending);
    else this.#byTick.set(pending.due, new Set([pending]));
  }
}
