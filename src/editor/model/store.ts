import { Emitter } from "../../core/emitter.js";
import type { Store } from "../session.js";

export interface WritableStore<Value> extends Store<Value> {
  readonly set: (value: Value) => void;
}

export function createStore<Value>(initial: Value): WritableStore<Value> {
  let value = initial;
  const changed = new Emitter();
  return {
    get: () => value,
    set: (next) => {
      if (next === value) return;
      value = next;
      changed.emit();
    },
    subscribe: (listener) => changed.on(listener).dispose,
  };
}
