import "./dispose-symbol.js";
import { checkOptions } from "./checks.js";
import { GuffError, throwCollected } from "./errors.js";

/** One counted reference to a cached value. Disposing it twice is harmless. */
export interface Handle<T> extends Disposable {
  readonly value: T;
  dispose(): void;
}

/** For `new Cache`. */
export interface CacheOptions<T> {
  load: (key: string) => T | Promise<T>;
  release?: (value: T) => void;
}

interface Entry<T> {
  readonly loading: Promise<T>;
  loaded?: { value: T };
  references: number;
}

/** Holds one copy of each value, even while it is loading, and releases it with its last handle. */
export class Cache<T> {
  readonly #entries = new Map<string, Entry<T>>();
  readonly #options: CacheOptions<T>;
  #disposed = false;

  constructor(options: CacheOptions<T>) {
    checkOptions(options, ["load", "release"], "Cache");
    this.#options = options;
  }

  /** How many values are loaded or loading. */
  get size(): number {
    return this.#entries.size;
  }

  references(key: string): number {
    return this.#entries.get(key)?.references ?? 0;
  }

  /** Loads the value, or shares the copy that is there. A failed load is not remembered. */
  async acquire(key: string): Promise<Handle<T>> {
    if (this.#disposed) throw cacheDisposed(key);
    const entry = this.#entries.get(key) ?? this.#begin(key);
    entry.references++;
    try {
      const value = await entry.loading;
      if (this.#disposed) throw cacheDisposed(key);
      return createHandle(value, () => this.#drop(key, entry));
    } catch (error) {
      this.#drop(key, entry);
      throw error;
    }
  }

  /** Releases every value, whoever holds it. Values still loading are released when they arrive. */
  dispose(): void {
    this.#disposed = true;
    const errors: unknown[] = [];
    for (const entry of this.#entries.values()) {
      try {
        this.#release(entry);
      } catch (error) {
        errors.push(error);
      }
    }
    this.#entries.clear();
    throwCollected(errors);
  }

  [Symbol.dispose](): void {
    this.dispose();
  }

  #begin(key: string): Entry<T> {
    const loading = Promise.resolve(this.#options.load(key)).then((value) => {
      entry.loaded = { value };
      return value;
    });
    const entry: Entry<T> = { loading, references: 0 };
    this.#entries.set(key, entry);
    return entry;
  }

  #drop(key: string, entry: Entry<T>): void {
    if (--entry.references > 0) return;
    this.#entries.delete(key);
    this.#release(entry);
  }

  #release(entry: Entry<T>): void {
    const { loaded } = entry;
    entry.loaded = undefined;
    if (loaded) this.#options.release?.(loaded.value);
  }
}

function createHandle<T>(value: T, drop: () => void): Handle<T> {
  let held = true;
  const dispose = (): void => {
    if (!held) return;
    held = false;
    drop();
  };
  return { value, dispose, [Symbol.dispose]: dispose };
}

function cacheDisposed(key: string): GuffError {
  return new GuffError("disposed", `Cannot load "${key}": its cache is disposed.`);
}
