import { Color, Vector3, Vector4 } from "three";
import { type Level, type LevelRenderer, type LightSample, TraceResult } from "../../world/public.js";

/** In metres: how far a floor or a wall is looked for, and how far off a surface the search starts. */
const SURVEY_REACH = 4;
const STAND_OFF = 0.1;
/** Down, and then the other five ways. */
const WAYS = [
  new Vector3(0, -1, 0),
  new Vector3(0, 1, 0),
  new Vector3(1, 0, 0),
  new Vector3(-1, 0, 0),
  new Vector3(0, 0, 1),
  new Vector3(0, 0, -1),
];

const [from, to] = [new Vector3(), new Vector3()];
const hit = new TraceResult();
const sample: LightSample = { ambient: new Color(), directed: new Color(), direction: new Vector3() };

/** Where an effect comes from, in the level's space. */
export class Source {
  readonly point = new Vector3();
  /** Where it was a frame ago. */
  readonly previous = new Vector3();
  /** Three unit vectors at right angles. */
  readonly direction = new Vector3(0, 1, 0);
  readonly right = new Vector3(1, 0, 0);
  readonly up = new Vector3(0, 0, -1);
  scale = 1;
  /** The level's light here, and the `lightVersion` that it was measured at. */
  readonly light = new Color();
  lightVersion = 0;
  /** The planes that soft particles fade towards. */
  readonly floor = new Vector4();
  readonly wall = new Vector4();

  /** Completes the three vectors, once `direction` is set to any length. */
  aim(): void {
    const { direction, right, up } = this;
    if (direction.lengthSq() > 0) direction.normalize();
    else direction.set(0, 1, 0);
    if (Math.abs(direction.y) < 0.9) right.set(0, 1, 0);
    else right.set(0, 0, -1);
    right.cross(direction).normalize();
    up.crossVectors(direction, right);
  }

  measureLight(levelView: LevelRenderer): void {
    from.copy(this.point).addScaledVector(this.direction, STAND_OFF);
    const { ambient, directed } = levelView.lightAt(from, sample);
    this.light.copy(directed).multiplyScalar(0.6).add(ambient);
    this.lightVersion = levelView.lightVersion;
  }

  findPlanes(level: Level): void {
    from.copy(this.point).addScaledVector(this.direction, STAND_OFF);
    this.floor.set(0, 0, 0, Number.MAX_SAFE_INTEGER);
    this.wall.copy(this.floor);
    let nearest = 1;
    for (let way = 0; way < WAYS.length; way++) {
      level.traceRay(from, to.copy(from).addScaledVector(WAYS[way], SURVEY_REACH * this.scale), undefined, hit);
      if (hit.fraction >= nearest || hit.startSolid) continue;
      if (way > 0) nearest = hit.fraction;
      const { normal, point } = hit;
      (way === 0 ? this.floor : this.wall).set(normal.x, normal.y, normal.z, -normal.dot(point));
    }
  }
}

/** Random numbers from 0 to 1, which `rollDice` renews. They are read from an array, since a call's result is allocated. */
export const dice = new Float64Array(10);
const diceState = Int32Array.of(0x2f6e2b1);

export function rollDice(): void {
  let bits = diceState[0];
  for (let index = 0; index < dice.length; index++) {
    bits ^= bits << 13;
    bits ^= bits >>> 17;
    bits ^= bits << 5;
    dice[index] = (bits >>> 8) / 0x1000000;
  }
  diceState[0] = bits;
}
