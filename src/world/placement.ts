import { Box3, Vector3 } from "three";
import type { LevelModel } from "../level/level.js";
import { addVectors, copyVector } from "../level/vectors.js";
import type { WalkRules } from "../level/walker/rules.js";
import { WalkerState } from "../level/walker/walker-state.js";
import type { EntityTraits } from "./entity-traits.js";
import { IDLE } from "./player-input.js";
import { Rotation, turnBox } from "./space/rotation.js";
import type { BodyShape, Entity, PlayerInput } from "./world.js";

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
  /** The number of its layer of the grid. */
  readonly layer: number;
  readonly key: number;
  /** Its place in that layer's list, and the next bucket in the same slot of its table. */
  index: number;
  next: Bucket | undefined;
  readonly members: Placement[];
  /** Six numbers for each member: its least and greatest x, z and y. A search reads these, and not the members. */
  readonly edges: number[];
}

/** All that a world knows of an entity beyond its component. Users reach it through the entity's `Place`. */
export class Placement {
  readonly entity: Entity;
  readonly id: number;
  readonly traits: EntityTraits;
  /** Whether it has a `touch` handler. Traits come in many shapes, and are slow to ask. */
  readonly feelsTouch: boolean;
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
  /** Rises whenever a field of its place may have changed, so that whoever follows it need not read them all. */
  edits = 0;

  /** Its standing and crouching boxes, and how it walks. Undefined for brushes, or no body. */
  boxes: WalkRules | undefined;
  /** The index of its brush model in the level; 0 for none. */
  brushIndex = 0;
  brush: LevelModel | undefined = undefined;
  /** It takes the place of the box or the brushes. */
  shape: BodyShape | undefined = undefined;
  #rotation: Rotation | undefined = undefined;

  // The broad phase's own.
  readonly bounds = new Box3();
  /** Whether it is filed by a larger box, and `bounds` is out of date. A search that finds it measures it first. */
  isRough = false;
  bucket: Bucket | undefined = undefined;
  /** Among its bucket's members. */
  bucketIndex = 0;
  /** Whether it may have moved since it was filed. */
  stale = false;

  constructor(entity: Entity, traits: EntityTraits, boxes: WalkRules | undefined) {
    this.entity = entity;
    this.id = entity.id;
    this.traits = traits;
    this.feelsTouch = Boolean(traits.touch);
    this.boxes = boxes;
    this.solid = traits.body ? (traits.body.solid ?? false) : traits.shape !== undefined;
  }

  /** Its box in its present posture, around its position. */
  get box(): Box3 | undefined {
    if (this.shape) return this.shape.box;
    return this.motion.crouching ? this.boxes?.crouching : this.boxes?.standing;
  }

  get hasBody(): boolean {
    return (this.brush ?? this.boxes ?? this.shape) !== undefined;
  }

  get rotation(): Rotation {
    return (this.#rotation ??= new Rotation()).set(this);
  }

  get eyeHeight(): number {
    const { boxes } = this;
    if (!boxes) return 0;
    return (this.motion.crouching ? boxes.crouchingEye : boxes.standingEye) + this.eyeLag;
  }

  /** The box around its body as it is now. Without a body, that is its position. */
  measure(target: Box3): Box3 {
    const { position, brush, box } = this;
    if (!box && !brush) return target.set(position, position);
    const { min, max } =
      box ?? (this.rotation.isIdentity ? brush!.bounds : turnBox(brush!.bounds, this.rotation.toWorld, target));
    addVectors(min, position, target.min);
    addVectors(max, position, target.max);
    return target;
  }

  /** Makes the present place the previous one. */
  remember(): void {
    const { previous } = this;
    copyVector(this.position, previous.position);
    previous.yaw = this.yaw;
    previous.pitch = this.pitch;
    previous.roll = this.roll;
    previous.eyeHeight = this.eyeHeight;
  }
}
