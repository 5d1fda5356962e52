import { throwCollected } from "../../core/errors.js";
import { LIMITS } from "../../core/limits.js";
import type { Observer } from "../component.js";
import { type Link, NO_LINKS } from "./cell.js";
import { feedbackError } from "./feedback.js";

/** From here on deliveries are noted, so that the error can name who made them. */
const WATCH_FROM = LIMITS.deliveriesPerCause - 100_000;
const MOST_ERRORS_KEPT = 20;
/** A queue that has grown past this is given back after use. */
const LONGEST_QUEUE_KEPT = 4096;

/** Delivers messages one handler at a time, in the order sent, without recursion. */
export class Dispatcher {
  /** Whether an outer call is running, and will deliver whatever is posted. */
  busy = false;
  /** Undefined while there are none. Replaced, never edited. */
  observers: readonly Observer[] | undefined = undefined;

  // An entry is one emission: its receivers, and its value.
  readonly #routes: (readonly Link[])[] = [];
  readonly #values: unknown[] = [];
  #queued = 0;
  readonly #errors: unknown[] = [];
  readonly #recent = new Set<Link>();

  post(links: readonly Link[], value: unknown): void {
    this.#routes[this.#queued] = links;
    this.#values[this.#queued++] = value;
    if (this.busy) return;
    this.busy = true;
    this.release();
  }

  /** Keeps what is posted from being delivered. If it gives true, the caller is outermost and must `release`. */
  hold(): boolean {
    if (this.busy) return false;
    return (this.busy = true);
  }

  /** Delivers all that is waiting, then throws what the handlers threw. */
  release(): void {
    this.drain();
    this.busy = false;
    if (this.#errors.length > 0) throwCollected(this.#errors.splice(0));
  }

  /** Delivers all that follows from one cause. */
  drain(): void {
    const routes = this.#routes;
    const values = this.#values;
    let delivered = 0;
    for (let next = 0; next < this.#queued; next++) {
      const links = routes[next];
      const value = values[next];
      routes[next] = NO_LINKS;
      values[next] = undefined;

      delivered += links.length;
      if (delivered > WATCH_FROM && !this.#watch(links, delivered)) break;
      for (let index = 0; index < links.length; index++) this.#deliver(links[index], value);
    }
    if (delivered > WATCH_FROM) this.#recent.clear();
    if (this.#queued > LONGEST_QUEUE_KEPT) routes.length = values.length = 0;
    this.#queued = 0;
  }

  /** Keeps an error for the outermost call to throw. */
  fail(error: unknown): void {
    if (this.#errors.length < MOST_ERRORS_KEPT) this.#errors.push(error);
  }

  notify(tell: (observer: Observer) => void): void {
    for (const observer of this.observers ?? []) {
      try {
        tell(observer);
      } catch (error) {
        this.fail(error);
      }
    }
  }

  #deliver(link: Link, emitted: unknown): void {
    if (link.cell.removed) return;
    const value = link.passesValue ? emitted : undefined;
    if (this.observers !== undefined) this.#announce(link, value);
    const { handler } = link;
    try {
      handler(link.self, value);
    } catch (error) {
      this.fail(error);
    }
  }

  #announce({ self, input, connection }: Link, value: unknown): void {
    if (input) this.notify((observer) => observer.onMessage?.({ to: self, input: input.name, value, connection }));
  }

  /** Tells whether delivery may go on. */
  #watch(links: readonly Link[], delivered: number): boolean {
    for (const link of links) this.#recent.add(link);
    if (delivered <= LIMITS.deliveriesPerCause) return true;
    this.#errors.push(feedbackError(this.#recent));
    return false;
  }
}
