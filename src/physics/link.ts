import { Box3, Vector3 } from "three";
import type { Entity, Vec3 } from "../world/public.js";

export const NUMBERS_PER_LINK = 18;
// Where each vector starts among a link's numbers.
const POSITION = 0;
const ANGLES = 3;
const VELOCITY = 6;
const SPIN = 9;
const LOW_CORNER = 12;
const HIGH_CORNER = 15;

/**
 * One entity's body in Jolt, with what the entity was like after the last step. A difference is a change by the game.
 * Each getter gives a copy.
 */
export class Link {
  readonly entityId: number;
  /** Jolt's. */
  readonly id: number;
  readonly layer: number;
  /** Its `BodyPlan`, as text. */
  readonly planKey: string;
  /** They lie together, since a step of Jolt empties the processor's cache, and six vectors are two dozen objects. */
  readonly numbers = new Float64Array(NUMBERS_PER_LINK);
  /** Of a mover: Jolt has it on its way, and must be told when it stops. */
  isDriven = false;

  constructor(entityId: number, id: number, layer: number, planKey: string) {
    this.entityId = entityId;
    this.id = id;
    this.layer = layer;
    this.planKey = planKey;
  }

  get position(): Vector3 {
    return this.#read(POSITION);
  }

  set position(position: Vec3) {
    this.#write(POSITION, position);
  }

  get velocity(): Vector3 {
    return this.#read(VELOCITY);
  }

  set velocity(velocity: Vec3) {
    this.#write(VELOCITY, velocity);
  }

  get spin(): Vector3 {
    return this.#read(SPIN);
  }

  set spin(spin: Vec3) {
    this.#write(SPIN, spin);
  }

  /** Holds the body, and has the same middle. It may be larger. */
  get bounds(): Box3 {
    return new Box3(this.#read(LOW_CORNER), this.#read(HIGH_CORNER));
  }

  set bounds({ min, max }: Box3) {
    this.#write(LOW_CORNER, min);
    this.#write(HIGH_CORNER, max);
  }

  get isStill(): boolean {
    return this.#lengthOf(VELOCITY) === 0 && this.#lengthOf(SPIN) === 0;
  }

  /** No point of the body moves faster. */
  get topSpeed(): number {
    const { numbers } = this;
    const x = numbers[HIGH_CORNER] - numbers[LOW_CORNER];
    const y = numbers[HIGH_CORNER + 1] - numbers[LOW_CORNER + 1];
    const z = numbers[HIGH_CORNER + 2] - numbers[LOW_CORNER + 2];
    return this.#lengthOf(VELOCITY) + (this.#lengthOf(SPIN) * Math.sqrt(x * x + y * y + z * z)) / 2;
  }

  /** Adds to `target` the velocity of the body's point that is at `point`, times `sign`. */
  addVelocityAt(point: Vec3, sign: 1 | -1, target: Vector3): void {
    const { numbers } = this;
    const x = point.x - (numbers[LOW_CORNER] + numbers[HIGH_CORNER]) / 2;
    const y = point.y - (numbers[LOW_CORNER + 1] + numbers[HIGH_CORNER + 1]) / 2;
    const z = point.z - (numbers[LOW_CORNER + 2] + numbers[HIGH_CORNER + 2]) / 2;
    target.x += sign * (numbers[VELOCITY] + numbers[SPIN + 1] * z - numbers[SPIN + 2] * y);
    target.y += sign * (numbers[VELOCITY + 1] + numbers[SPIN + 2] * x - numbers[SPIN] * z);
    target.z += sign * (numbers[VELOCITY + 2] + numbers[SPIN] * y - numbers[SPIN + 1] * x);
  }

  notePlace(entity: Entity): void {
    this.position = entity.position;
    this.bounds = entity.bounds();
    this.noteAngles(entity);
  }

  noteAngles({ pitch, yaw, roll }: Entity): void {
    this.numbers[ANGLES] = pitch;
    this.numbers[ANGLES + 1] = yaw;
    this.numbers[ANGLES + 2] = roll;
  }

  hasTurned({ pitch, yaw, roll }: Entity): boolean {
    const { numbers } = this;
    return pitch !== numbers[ANGLES] || yaw !== numbers[ANGLES + 1] || roll !== numbers[ANGLES + 2];
  }

  hasMoved(entity: Entity): boolean {
    return !this.position.equals(entity.position) || this.hasTurned(entity);
  }

  #read(at: number): Vector3 {
    return new Vector3(this.numbers[at], this.numbers[at + 1], this.numbers[at + 2]);
  }

  #write(at: number, { x, y, z }: Vec3): void {
    this.numbers[at] = x;
    this.numbers[at + 1] = y;
    this.numbers[at + 2] = z;
  }

  #lengthOf(at: number): number {
    const { numbers } = this;
    return Math.sqrt(numbers[at] * numbers[at] + numbers[at + 1] * numbers[at + 1] + numbers[at + 2] * numbers[at + 2]);
  }
}
