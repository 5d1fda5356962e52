import { Emitter } from "../../core/emitter.js";
import type { Store } from "../session.js";

const POLL_MILLISECONDS = 50;

/** Stores that are read afresh twenty times a second, however fast the graph runs. One without listeners costs nothing. */
export class PolledStores {
  readonly #polls = new Set<() => void>();
  #timer: ReturnType<typeof setInterval> | undefined;
  #disposed = false;

  /** `read` must give the same object until something has changed. */
  create<Value>(read: () => Value): Store<Value> {
    const changed = new Emitter();
    let value: Value;
    const poll = (): void => {
      const next = read();
      if (next === value) return;
      value = next;
      changed.emit();
    };
    return {
      get: () => (changed.listenerCount > 0 ? value : read()),
      subscribe: (listener) => {
        if (changed.listenerCount === 0) value = read();
        const subscription = changed.on(listener);
        this.#polls.add(poll);
        this.#adjustTimer();
        return () => {
          subscription.dispose();
          if (changed.listenerCount === 0) this.#polls.delete(poll);
          this.#adjustTimer();
        };
      },
    };
  }

  poll(): void {
    for (const poll of this.#polls) poll();
  }

  dispose(): void {
    this.#disposed = true;
    this.#adjustTimer();
  }

  #adjustTimer(): void {
    if (this.#polls.size > 0 && !this.#disposed) {
      this.#timer ??= setInterval(() => this.poll(), POLL_MILLISECONDS);
    } else {
      clearInterval(this.#timer);
      this.#timer = undefined;
    }
  }
}

/** Gives the last value again for as long as `read` gives an equal one. */
export function keepWhileEqual<Value>(read: () => Value, isEqual: (a: Value, b: Value) => boolean): () => Value {
  let last: { value: Value } | undefined;
  return () => {
    const value = read();
    if (!last || !isEqual(last.value, value)) last = { value };
    return last.value;
  };
}

/** Gives the last result again for as long as the arguments stay the same. */
export function rememberLast<Inputs extends unknown[], Result>(
  compute: (...inputs: Inputs) => Result,
): (...inputs: Inputs) => Result {
  let last: { inputs: Inputs; result: Result } | undefined;
  return (...inputs) => {
    if (!last?.inputs.every((input, at) => input === inputs[at])) last = { inputs, result: compute(...inputs) };
    return last.result;
  };
}
