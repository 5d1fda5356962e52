import type { Reading } from "../types/values.js";
import { checkSeconds, stateOf, timerOf } from "./blueprint.js";
import { type Cell, type Inlet, Link, type Outlet } from "./cell.js";
import { Dispatcher } from "./dispatcher.js";
import { Schedule } from "./schedule.js";

/** Turns what components do (emit, send, enter, set a timer) into deliveries, now or later. */
export class Messenger {
  readonly dispatcher = new Dispatcher();
  readonly schedule: Schedule;
  /** Set in a replica, where what is sent reaches nobody. */
  muted = false;
  /** The components that what is sent still reaches while it is muted. */
  hearers: ReadonlySet<unknown> | undefined = undefined;
  readonly #reading: Reading;

  constructor(tickRate: number, reading: Reading) {
    this.schedule = new Schedule(tickRate);
    this.#reading = reading;
  }

  emit(outlet: Outlet, given: unknown): void {
    this.#carry(outlet, outlet.slot.accept(given, this.#reading, outlet));
  }

  send(inlet: Inlet, value: unknown): void {
    const { slot, route } = inlet;
    if (this.muted && !this.hearers?.has(route.self)) return;
    this.dispatcher.post(route, slot.accept(value, this.#reading, inlet));
  }

  enter(cell: Cell, state: string): void {
    const number = stateOf(cell.blueprint, state);
    const previous = cell.state;
    if (state === previous) return;

    const { dispatcher } = this;
    const outermost = dispatcher.hold();
    cell.state = state;
    if (dispatcher.isObserved) this.#announce(cell, previous);
    this.#carry(cell.stateOutlet, state);
    const triggered = cell.triggers?.get(number);
    if (triggered) this.fire(triggered);
    if (outermost) dispatcher.release();
  }

  setTimer(cell: Cell, seconds: number, timer: string): void {
    const handler = timerOf(cell.blueprint, timer);
    checkSeconds(seconds, "A timer's time");
    if (!cell.removed) this.schedule.setTimer(this.schedule.ticksFor(seconds), new Link(cell, handler), timer);
  }

  #carry(outlet: Outlet, value: unknown): void {
    outlet.last = value;
    const immediate = outlet.immediate === undefined ? outlet.sortLinks() : outlet.immediate;
    if (outlet.special !== null) this.#carrySpecially(outlet.special, value);
    if (immediate !== null) this.dispatcher.post(immediate, value);
  }

  #carrySpecially(links: readonly Link[], value: unknown): void {
    for (const link of links) {
      if (link.delay > 0) this.schedule.addMessage(link.delay, link, value, link.outlet!.cell);
      link.spend?.();
    }
  }

  /** Sends the last value of their out-slot along these links alone. */
  fire(links: Iterable<Link>): void {
    // A wire into a composite has several links, and all of them fire before it goes.
    for (const link of Array.from(links)) {
      const { cell, last } = link.outlet!;
      link.spend?.();
      if (link.delay > 0) this.schedule.addMessage(link.delay, link, last, cell);
      else this.dispatcher.post(link.alone, last);
    }
  }

  #announce({ self, state }: Cell, previous: string): void {
    this.dispatcher.notify((observer) => observer.onStateChange?.({ component: self, from: previous, to: state }));
  }
}
