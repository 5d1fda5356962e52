import { Emitter, type Subscription } from "../../core/emitter.js";
import { throwCollected } from "../../core/errors.js";
import { LIMITS } from "../../core/limits.js";
import type { Component, Observer } from "../component.js";
import { holdsRefs } from "../types/property-type.js";
import { type Reading, readValue } from "../types/values.js";
import type { Link, Route } from "./cell.js";
import { feedbackError } from "./feedback.js";

/** From here on deliveries are noted, so that the error can name who made them. */
const WATCH_FROM = LIMITS.deliveriesPerCause - 100_000;
const MOST_ERRORS_KEPT = 20;
/** A queue that has grown past this is given back after use. */
const LONGEST_QUEUE_KEPT = 4096;

const SMALL_INTEGER = 0x3fffffff;

const LIVE_REFS: Reading = { ref: (value) => ((value as Component).removed ? null : value), ignoresRanges: true };

/** Follows which handler sets off which. It hears of deliveries only while an observer listens too. */
export interface Tracer {
  posted(route: Route): void;
  /** The handler at the head of this route runs next. */
  delivering(route: Route, value: unknown): void;
  /** A cause has run out, with all that followed from it. */
  finished(): void;
}

/** Delivers messages one handler at a time, in the order sent, without recursion. */
export class Dispatcher {
  /** Whether an outer call is running, and will deliver whatever is posted. */
  busy = false;
  /** Changes whenever a cause has run out, with all that followed from it. */
  cause = 0;
  /** Whether any observer listens. It is a plain field because every message reads it. */
  isObserved = false;
  /** Set by the editor. */
  tracer: Tracer | undefined = undefined;
  readonly #notices = new Emitter<(observer: Observer) => void>((error) => this.fail(error));

  // An entry is one emission: its receivers, and its value. Mostly only one waits, and the lists stay empty.
  #nextRoute: Route | undefined = undefined;
  #nextValue: unknown = undefined;
  readonly #routes: Route[] = [];
  readonly #values: unknown[] = [];
  #queued = 0;

  /** Set while someone observes, or a receiver may have been removed since its message was sent. */
  #careful = false;
  readonly #errors: unknown[] = [];
  readonly #recent = new Set<Link>();

  post(route: Route, value: unknown): void {
    if (this.#careful) this.tracer?.posted(route);
    if (!this.busy) {
      this.busy = true;
      this.run(route, value);
      this.release();
    } else if (this.#nextRoute === undefined && this.#queued === 0) {
      this.#nextRoute = route;
      this.#nextValue = value;
    } else {
      this.#routes[this.#queued] = route;
      this.#values[this.#queued++] = value;
    }
  }

  /** Keeps what is posted from being delivered. If it gives true, the caller is outermost and must `release`. */
  hold(): boolean {
    if (this.busy) return false;
    return (this.busy = true);
  }

  /** Delivers all that is waiting, then throws what the handlers threw. */
  release(): void {
    if (this.#nextRoute !== undefined) this.run(null, undefined);
    this.busy = false;
    this.#careful = this.isObserved;
    if (this.#errors.length > 0) throwCollected(this.#errors.splice(0));
  }

  /** Lets go of a hold while `work` runs, so that each thing that it sends is delivered at once. `work` must not throw. */
  letGo(work: () => void): void {
    this.run(null, undefined);
    this.busy = false;
    work();
    this.busy = true;
  }

  /** Delivers one cause and all that follows from it. The caller holds the dispatcher. */
  run(cause: Route | null, causeValue: unknown): void {
    let route = cause;
    let value = causeValue;
    let delivered = 0;
    let taken = 0;
    delivering: for (;;) {
      for (; route !== null; route = route.next) {
        if (++delivered > WATCH_FROM && !this.#watch(route.link, delivered)) break delivering;
        if (this.#careful && !this.#admit(route, value)) continue;
        const { handler } = route;
        try {
          handler(route.self, route.passesValue ? value : undefined);
        } catch (error) {
          this.fail(error);
        }
      }

      if (this.#nextRoute !== undefined) {
        route = this.#nextRoute;
        value = this.#nextValue;
        this.#nextRoute = this.#nextValue = undefined;
      } else if (taken < this.#queued) {
        route = this.#routes[taken];
        value = this.#values[taken];
        this.#values[taken++] = undefined;
      } else {
        break;
      }
    }
    if (this.#careful) this.tracer?.finished();
    this.cause = (this.cause + 1) & SMALL_INTEGER;
    if (this.#queued > 0 || delivered > WATCH_FROM) this.#emptyQueue();
  }

  observe(observer: Observer): Subscription {
    const subscription = this.#notices.on((tell) => tell(observer));
    this.isObserved = this.#careful = true;
    const dispose = (): void => {
      subscription.dispose();
      this.isObserved = this.#notices.listenerCount > 0;
    };
    return { dispose, [Symbol.dispose]: dispose };
  }

  noteRemoval(): void {
    this.#careful = true;
  }

  /** Keeps an error for the outermost call to throw. */
  fail(error: unknown): void {
    if (this.#errors.length < MOST_ERRORS_KEPT) this.#errors.push(error);
  }

  notify(tell: (observer: Observer) => void): void {
    this.#notices.emit(tell);
  }

  /** Tells whether a receiver is still there, and if so tells the observers. */
  #admit(route: Route, value: unknown): boolean {
    const { link } = route;
    this.tracer?.delivering(route, value);
    if (this.isObserved && !link.cell.removed) this.#announce(link, link.valueFor(value));
    return !link.cell.removed;
  }

  #announce({ cell, input, connection }: Link, sent: unknown): void {
    if (!input) return;
    // As the handler will get it: a component that was removed on the way is null.
    const value = holdsRefs(input.type) ? readValue(input.type, sent, input.path, LIVE_REFS) : sent;
    this.notify((observer) => observer.onMessage?.({ to: cell.self, input: input.name, value, connection }));
  }

  #emptyQueue(): void {
    if (this.#queued > LONGEST_QUEUE_KEPT) this.#routes.length = this.#values.length = 0;
    if (this.#recent.size > 0) this.#recent.clear();
    this.#nextRoute = this.#nextValue = undefined;
    this.#queued = 0;
  }

  /** Tells whether delivery may go on. */
  #watch(link: Link, delivered: number): boolean {
    this.#recent.add(link);
    if (delivered <= LIMITS.deliveriesPerCause) return true;
    this.#errors.push(feedbackError(this.#recent));
    return false;
  }
}
