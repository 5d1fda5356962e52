import { Quaternion } from "three";
import { GuffError } from "../core/errors.js";
import { type Angles, turnByAngles, turnToAngles } from "./space/rotation.js";

type Turned = Angles & { readonly type: string; readonly id: number };

/** Keeps a quaternion and an entity's angles the same turn. The angles are what is saved, so they have the last word. */
class AngleWatcher {
  readonly #entity: Turned;
  readonly #turn = new Quaternion();
  /** What `#turn` was made from. */
  readonly #known: Angles = { yaw: NaN, pitch: 0, roll: 0 };

  constructor(entity: Turned) {
    this.#entity = entity;
  }

  get turn(): Quaternion {
    const { yaw, pitch, roll } = this.#entity;
    const known = this.#known;
    if (yaw === known.yaw && pitch === known.pitch && roll === known.roll) return this.#turn;
    known.yaw = yaw;
    known.pitch = pitch;
    known.roll = roll;
    return turnByAngles(known, this.#turn);
  }

  changed(): void {
    const [entity, turn] = [this.#entity, this.#turn];
    const size = turn.lengthSq();
    this.#known.yaw = NaN;
    if (size > 0 && size < Infinity) return turnToAngles(turn, entity);
    const given = `(${turn.toArray().join(", ")})`;
    throw new GuffError("bad-argument", `The quaternion of ${entity.type} #${entity.id} must be a turn, not ${given}.`);
  }
}

interface Watched {
  readonly _watcher: AngleWatcher;
}

// Each method of three.js's writes these four, and then calls back once. They are written out so that the engine inlines them.
const PARTS: PropertyDescriptorMap & ThisType<Watched> = {
  _x: {
    enumerable: true,
    get() {
      return this._watcher.turn.x;
    },
    set(value: number) {
      this._watcher.turn.x = value;
    },
  },
  _y: {
    enumerable: true,
    get() {
      return this._watcher.turn.y;
    },
    set(value: number) {
      this._watcher.turn.y = value;
    },
  },
  _z: {
    enumerable: true,
    get() {
      return this._watcher.turn.z;
    },
    set(value: number) {
      this._watcher.turn.z = value;
    },
  },
  _w: {
    enumerable: true,
    get() {
      return this._watcher.turn.w;
    },
    set(value: number) {
      this._watcher.turn.w = value;
    },
  },
};

/** A `Quaternion` that reads and writes an entity's angles, however long it is kept. */
export function watchAngles(entity: Turned): Quaternion {
  const watcher = new AngleWatcher(entity);
  return Object.create(Quaternion.prototype, {
    ...PARTS,
    isQuaternion: { value: true },
    _watcher: { value: watcher },
    _onChangeCallback: { value: () => watcher.changed() },
  });
}
