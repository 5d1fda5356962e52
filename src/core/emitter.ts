import "./dispose-symbol.js";
import { GuffError, throwCollected } from "./errors.js";
import { describeChoices } from "./suggest.js";

/** Ends a listener. A scope can own it, and `dispose` can be handed on as a plain function. */
export interface Subscription extends Disposable {
  readonly dispose: () => void;
}

interface Entry<Value> {
  readonly listener: (value: Value) => void;
  removed: boolean;
}

/**
 * Calls listeners in the order that they were added. A listener that is added during an `emit` waits for the next one,
 * and a listener that is removed is not called again. Emitting allocates nothing.
 */
export class Emitter<Value = void> {
  /** Replaced, never edited, so that an `emit` under way keeps its own list. */
  #entries: readonly Entry<Value>[] = [];
  readonly #onError: ((error: unknown) => void) | undefined;

  /** A listener that throws never stops the others. `onError` takes its error; by default `emit` throws it at the end. */
  constructor(onError?: (error: unknown) => void) {
    this.#onError = onError;
  }

  get listenerCount(): number {
    return this.#entries.length;
  }

  on(listener: (value: Value) => void): Subscription {
    if (typeof listener !== "function") throw new GuffError("bad-argument", "A listener must be a function.");
    const entry = { listener, removed: false };
    this.#entries = [...this.#entries, entry];
    const dispose = (): void => {
      entry.removed = true;
      this.#entries = this.#entries.filter((other) => other !== entry);
    };
    return { dispose, [Symbol.dispose]: dispose };
  }

  emit(value: Value): void {
    const entries = this.#entries;
    let errors: unknown[] | undefined;
    for (let index = 0; index < entries.length; index++) {
      const { listener, removed } = entries[index];
      if (removed) continue;
      try {
        listener(value);
      } catch (error) {
        if (this.#onError) this.#onError(error);
        else (errors ??= []).push(error);
      }
    }
    if (errors) throwCollected(errors);
  }

  clear(): void {
    for (const entry of this.#entries) entry.removed = true;
    this.#entries = [];
  }
}

/** One `Emitter` for each of a fixed set of event names. `Events` gives the type of each event's value. */
export class NamedEmitter<Events> {
  readonly #owner: string;
  readonly #emitters = new Map<string, Emitter<unknown>>();

  /** `owner` begins the message for an unknown name, as in `A client has no event "x"`. */
  constructor(owner: string, names: readonly (keyof Events & string)[], onError?: (error: unknown) => void) {
    this.#owner = owner;
    for (const name of names) this.#emitters.set(name, new Emitter(onError));
  }

  on<Name extends keyof Events & string>(name: Name, listener: (value: Events[Name]) => void): Subscription {
    const emitter = this.#emitters.get(name);
    if (emitter) return emitter.on(listener as (value: unknown) => void);
    const advice = describeChoices(name, this.#emitters.keys());
    throw new GuffError("bad-argument", `${this.#owner} has no event "${name}". ${advice}`);
  }

  emit<Name extends keyof Events & string>(name: Name, value: Events[Name]): void {
    this.#emitters.get(name)?.emit(value);
  }

  clear(): void {
    for (const emitter of this.#emitters.values()) emitter.clear();
  }
}
