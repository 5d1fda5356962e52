import { Vector3 } from "three";
import { placementOf } from "../../world/entity-handle.js";
import { type Placement, PreviousPlace } from "../../world/placement.js";
import type { Entity } from "../../world/world.js";

/** An error fades to about a third in this many seconds. */
const FADE_SECONDS = 0.1;
/** In metres. Sliding further than this would look worse than a cut. */
const LONGEST_SLIDE = 4;
/** In metres. What is left of an error is dropped here. */
const UNSEEN = 1e-4;

/** Shortens an offset to about a third for each unit of `amount`. */
export function fade(offset: Vector3, amount: number): Vector3 {
  offset.multiplyScalar(Math.exp(-amount));
  return offset.length() < UNSEEN ? offset.set(0, 0, 0) : offset;
}

/** Shows one predicted entity. Where a prediction turns out wrong, it slides from the wrong place to the right one. */
export class Smoothing {
  readonly #entity: Entity;
  readonly #placement: Placement;
  /** Where it was shown in the last tick. Playing inputs again overwrites the placement's own record of that. */
  readonly #shown = new PreviousPlace();
  /** The last tick's prediction, and how far from it the entity is shown. */
  readonly #predicted = new Vector3();
  readonly #offset = new Vector3();
  #teleports: number | undefined;
  #cuts = false;

  constructor(entity: Entity) {
    this.#entity = entity;
    this.#placement = placementOf(entity);
  }

  /** Call it with the entity where the last tick is now known to have left it. Gives the error, in metres. */
  compare(): number {
    const { position, teleports } = this.#placement;
    if (this.#teleports === undefined) return 0;
    const error = this.#predicted.distanceTo(position);
    this.#offset.add(this.#predicted).sub(position);
    this.#cuts = teleports !== this.#teleports || this.#offset.length() > LONGEST_SLIDE;
    return error;
  }

  /** Call it with the entity at this tick's prediction. */
  show(step: number): void {
    const placement = this.#placement;
    const cuts = this.#cuts || placement.teleports !== this.#teleports;
    this.#teleports = placement.teleports;
    this.#predicted.copy(placement.position);
    if (cuts) this.#offset.set(0, 0, 0);
    this.#entity.position.add(fade(this.#offset, step / FADE_SECONDS));

    if (cuts) placement.remember();
    else copyPlace(this.#shown, placement.previous);
    copyPlace(placement, this.#shown);
  }
}

function copyPlace(from: PreviousPlace, to: PreviousPlace): void {
  to.position.copy(from.position);
  to.yaw = from.yaw;
  to.pitch = from.pitch;
  to.roll = from.roll;
  to.eyeHeight = from.eyeHeight;
}
