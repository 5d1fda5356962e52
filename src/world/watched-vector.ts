import { Vector3 } from "three";

/** Hears of the writes to a watched vector. */
export interface VectorWatcher {
  changed(): void;
  /** A write of something other than a finite number has been left out. */
  refused(axis: "x" | "y" | "z", value: unknown): void;
}

interface Watched {
  readonly _source: Vector3;
  readonly _watcher: VectorWatcher;
}

// Written out for each axis, and shared by all vectors, so that the engine inlines them as it does plain fields.
const PROPERTIES: PropertyDescriptorMap & ThisType<Watched> = {
  x: {
    enumerable: true,
    get(this: Watched) {
      return this._source.x;
    },
    set(this: Watched, value: number) {
      if (admits(this._watcher, "x", value)) this._source.x = value;
    },
  },
  y: {
    enumerable: true,
    get(this: Watched) {
      return this._source.y;
    },
    set(this: Watched, value: number) {
      if (admits(this._watcher, "y", value)) this._source.y = value;
    },
  },
  z: {
    enumerable: true,
    get(this: Watched) {
      return this._source.z;
    },
    set(this: Watched, value: number) {
      if (admits(this._watcher, "z", value)) this._source.z = value;
    },
  },
  [Symbol.for("nodejs.util.inspect.custom")]: {
    value(this: Watched) {
      return this._source.clone();
    },
  },
};

/** A `Vector3` that reads and writes another, so that no change through it goes unseen, however long it is kept. */
export function watchVector(source: Vector3, watcher: VectorWatcher): Vector3 {
  const vector: Vector3 = Object.create(Vector3.prototype, {
    _source: { value: source },
    _watcher: { value: watcher },
  });
  return Object.defineProperties(vector, PROPERTIES);
}

function admits(watcher: VectorWatcher, axis: "x" | "y" | "z", value: number): boolean {
  const isFinite = Number.isFinite(value);
  if (isFinite) watcher.changed();
  else watcher.refused(axis, value);
  return isFinite;
}
