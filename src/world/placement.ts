import { Box3, Vector3 } from "three";
import type { LevelModel } from "../level/level.js";
import { WalkerState } from "../level/walker/walker-state.js";
import type { EntityTraits } from "./entity-traits.js";
import { IDLE } from "./player-input.js";
import { Rotation, turnBox } from "./space/rotation.js";
import type { Entity, PlayerInput } from "./world.js";

// A player is 56 map units tall and 40 crouching, with the eyes 6 and 4 below the top. Other bodies are in proportion.
const CROUCH_DROP = 16 / 56;
const STANDING_BROW = 6 / 56;
const CROUCHING_BROW = 4 / 40;

/** The boxes that a definition's entities share. */
export interface Boxes {
  readonly standing: Box3;
  readonly crouching: Box3;
}

export function boxesOf({ body }: EntityTraits): Boxes | undefined {
  if (!body || !("box" in body)) return undefined;
  const crouching = body.box.clone();
  crouching.max.y -= (crouching.max.y - crouching.min.y) * CROUCH_DROP;
  return { standing: body.box.clone(), crouching };
}

/** Where an entity was when the last tick began. A teleport moves this too, so nothing is drawn or touched on the way. */
export class PreviousPlace {
  readonly position = new Vector3();
  yaw = 0;
  pitch = 0;
  roll = 0;
  /** Above `position`. */
  eyeHeight = 0;
}

/** The entities whose lowest corner lies in one cell. */
export interface Bucket {
  /** All the buckets of its layer of the grid, by key. */
  readonly layer: Map<number, Bucket>;
  readonly key: number;
  readonly members: Placement[];
}

/** All that a world knows of an entity beyond its component. Users reach it through the entity's `Place`. */
export class Placement {
  readonly entity: Entity;
  readonly id: number;
  readonly traits: EntityTraits;
  readonly motion = new WalkerState();
  readonly position = this.motion.position;
  readonly previous = new PreviousPlace();
  yaw = 0;
  pitch = 0;
  roll = 0;
  solid: boolean;
  visible = true;
  /** How far the eye still lags behind a stair or a crouch. */
  eyeLag = 0;
  input: PlayerInput = IDLE;
  isPlayer = false;
  /** Whether `world.walk` has moved it in this tick. */
  walked = false;
  teleports = 0;

  boxes: Boxes | undefined;
  /** The index of its brush model in the level; 0 for none. */
  brushIndex = 0;
  brush: LevelModel | undefined = undefined;
  #rotation: Rotation | undefined = undefined;

  // The broad phase's own.
  readonly bounds = new Box3();
  bucket: Bucket | undefined = undefined;
  /** Whether it may have moved since it was filed. */
  stale = false;

  constructor(entity: Entity, traits: EntityTraits, boxes: Boxes | undefined) {
    this.entity = entity;
    this.id = entity.id;
    this.traits = traits;
    this.boxes = boxes;
    this.solid = traits.body?.solid ?? false;
  }

  /** Its box in its present posture, around its position. */
  get box(): Box3 | undefined {
    return this.motion.crouching ? this.boxes?.crouching : this.boxes?.standing;
  }

  get rotation(): Rotation {
    return (this.#rotation ??= new Rotation()).set(this);
  }

  get eyeHeight(): number {
    const { box } = this;
    if (!box) return 0;
    const brow = (box.max.y - box.min.y) * (this.motion.crouching ? CROUCHING_BROW : STANDING_BROW);
    return box.max.y - brow + this.eyeLag;
  }

  /** The box around its body as it is now. Without a body, that is its position. */
  measure(target: Box3): Box3 {
    const { position, brush, box } = this;
    if (box) target.copy(box);
    else if (!brush) return target.set(position, position);
    else if (this.rotation.isIdentity) target.copy(brush.bounds);
    else turnBox(brush.bounds, this.rotation.toWorld, target);
    return target.translate(position);
  }

  /** Makes the present place the previous one. */
  remember(): void {
    const { previous } = this;
    previous.position.copy(this.position);
    previous.yaw = this.yaw;
    previous.pitch = this.pitch;
    previous.roll = this.roll;
    previous.eyeHeight = this.eyeHeight;
  }
}
