import "../core/dispose-symbol.js";
import { GuffError } from "../core/errors.js";
import { describeChoices } from "../core/suggest.js";
import type { WorldEvents } from "./world.js";

type Listener = (event: never) => void;

const NAMES: readonly (keyof WorldEvents)[] = ["spawn", "remove", "sound", "print", "announce", "tick"];

/** A world's listeners. One that throws stops neither the others nor the simulation. */
export class Events {
  /** Set while a replica predicts: the server tells what really happened. */
  muted = false;
  /** Each list is replaced, never edited, so listeners may come and go during an event. */
  readonly #listeners = new Map<string, readonly { listener: Listener }[]>();
  readonly #fail: (error: unknown) => void;

  constructor(fail: (error: unknown) => void) {
    this.#fail = fail;
  }

  on(name: keyof WorldEvents, listener: Listener): Disposable & { dispose(): void } {
    if (!NAMES.includes(name)) {
      throw new GuffError("bad-argument", `A world has no event "${name}". ${describeChoices(name, NAMES)}`);
    }
    const entry = { listener };
    const others = () => (this.#listeners.get(name) ?? []).filter((each) => each !== entry);
    this.#listeners.set(name, [...others(), entry]);
    const dispose = (): void => void this.#listeners.set(name, others());
    return { dispose, [Symbol.dispose]: dispose };
  }

  emit<Name extends keyof WorldEvents>(name: Name, event: WorldEvents[Name]): void {
    if (this.muted) return;
    for (const { listener } of this.#listeners.get(name) ?? []) {
      try {
        listener(event as never);
      } catch (error) {
        this.#fail(error);
      }
    }
  }

  clear(): void {
    this.#listeners.clear();
  }
}
