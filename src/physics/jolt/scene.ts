/** One world inside Jolt: its level, bodies and joints. It knows no entity, and frees all that it has made when disposed. */
import type Jolt from "jolt-physics/types";
import { type Quaternion, Vector3 } from "three";
import type { Vec3 } from "../../world/public.js";
import { FASTEST } from "../body-fields.js";
import type { Geometry } from "../shapes/geometry.js";
import { createConstraint, type JointPlan } from "./constraints.js";
import type { Heap } from "./heaps.js";

/** With the level, movers and walkers. */
export const MOST_SLOTS = 4096;
/** In radians a second. */
const FASTEST_SPIN = 50;
const LEVEL_FRICTION = 0.6;

/** What a body collides with. The first three are moved by the world, and the others by Jolt. */
export const Layer = { level: 0, mover: 1, player: 2, body: 3, held: 4, loose: 5 } as const;
const COLLIDES = [
  [Layer.body, [Layer.level, Layer.mover, Layer.player, Layer.body, Layer.held]],
  [Layer.held, [Layer.level, Layer.mover, Layer.held]],
  [Layer.loose, [Layer.level, Layer.mover]],
] as const;

/** All that Jolt is told of a body when it is made. Its own snapshots hold none of this. */
export interface BodyPlan {
  readonly geometry: Geometry;
  readonly layer: number;
  readonly mass: number;
  readonly friction: number;
  readonly bounce: number;
  readonly damping: number;
  readonly spinDamping: number;
}

export const KINEMATIC = { mass: 1, friction: LEVEL_FRICTION, bounce: 0, damping: 0, spinDamping: 0 };

/** What a scene asks and tells during a step. Bodies go by their slots, and the level is in slot 0. */
export interface ContactRules {
  mayCollide(one: number, other: number): boolean;
  /** Whether a contact between the two could be hard enough to tell of. */
  mayHit(one: number, other: number): boolean;
  /** `normal` points from the first to the second. The vectors last only for the call. */
  touched(one: number, other: number, point: Vector3, normal: Vector3): void;
}

/** An id is a slot, and above it a count that tells a body from the slot's earlier ones. */
export const slotOf = (id: number): number => id & 0xffff;
export const idOf = (slot: number, count: number): number => slot | ((count & 0x7f) << 24);

export class Scene {
  readonly #heap: Heap;
  readonly #jolt: typeof Jolt;
  readonly #engine: Jolt.JoltInterface;
  readonly #system: Jolt.PhysicsSystem;
  readonly #interface: Jolt.BodyInterface;
  readonly #level: Geometry;
  readonly #bodies: Jolt.Body[] = [];
  /** Each points into its body. */
  readonly #ids: Jolt.BodyID[] = [];
  readonly #slotsByAddress = new Map<number, number>();
  #constraints = new Map<JointPlan, Jolt.Constraint>();
  /** Arguments for Jolt, which takes no vector of ours. */
  readonly #place: Jolt.RVec3;
  readonly #turn: Jolt.Quat;
  readonly #vectors: Jolt.Vec3[];
  /** Where the numbers of those are in the heap. */
  readonly #indices: Readonly<Record<"place" | "turn" | "first" | "second", number>>;
  readonly #listener: Jolt.ContactListenerJS | undefined;
  #additions = 0;

  constructor(heap: Heap, level: Geometry, gravity: number, rules?: ContactRules) {
    const jolt = (this.#jolt = heap.jolt);
    this.#heap = heap;
    this.#level = level;
    heap.dropUnusedShapes(level);
    this.#place = new jolt.RVec3();
    this.#turn = new jolt.Quat();
    this.#vectors = [new jolt.Vec3(), new jolt.Vec3()];
    const [place, turn, first, second] = [this.#place, this.#turn, ...this.#vectors].map((each) => this.#indexOf(each));
    this.#indices = { place, turn, first, second };
    this.#engine = createEngine(jolt);
    const system = (this.#system = this.#engine.GetPhysicsSystem());
    this.#interface = system.GetBodyInterfaceNoLock();
    system.SetGravity(this.#vector({ x: 0, y: -gravity, z: 0 }));
    const settings = system.GetPhysicsSettings();
    // Traces meet a body as deep in the floor as it lies.
    settings.mPenetrationSlop = 0.005;
    // As parts of a body's size. By default a fast crate sinks a third of its width into a wall before it is stopped.
    settings.mLinearCastThreshold = 0.25;
    settings.mLinearCastMaxPenetration = 0.05;
    system.SetPhysicsSettings(settings);
    this.#listener = rules && this.#listen(rules);
    if (this.#listener) system.SetContactListener(this.#listener);
    this.add(0, { ...KINEMATIC, geometry: level, layer: Layer.level }, new Vector3(), { x: 0, y: 0, z: 0, w: 1 });
  }

  add(id: number, plan: BodyPlan, position: Vec3, turn: Vec3 & { w: number }): void {
    const jolt = this.#jolt;
    const isDynamic = plan.layer >= Layer.body;
    const moved = plan.layer === Layer.level ? jolt.EMotionType_Static : jolt.EMotionType_Kinematic;
    const shape = this.#heap.shapeOf(plan.geometry) ?? new jolt.EmptyShape();
    const motion = isDynamic ? jolt.EMotionType_Dynamic : moved;
    const settings = new jolt.BodyCreationSettings(shape, this.#at(position), this.#by(turn), motion, plan.layer);
    settings.mFriction = plan.friction;
    settings.mRestitution = plan.bounce;
    settings.mLinearDamping = plan.damping;
    settings.mAngularDamping = plan.spinDamping;
    settings.mMaxLinearVelocity = FASTEST;
    settings.mMaxAngularVelocity = FASTEST_SPIN;
    if (isDynamic) {
      settings.mOverrideMassProperties = jolt.EOverrideMassProperties_CalculateInertia;
      settings.mMassPropertiesOverride.mMass = plan.mass;
      settings.mMotionQuality = jolt.EMotionQuality_LinearCast;
      // Else it trips over the seams between a floor's brushes.
      settings.mEnhancedInternalEdgeRemoval = true;
    } else {
      // A mesh has no mass of its own to work out.
      settings.mOverrideMassProperties = jolt.EOverrideMassProperties_MassAndInertiaProvided;
      settings.mMassPropertiesOverride.SetMassAndInertiaOfSolidBox(this.#vector({ x: 1, y: 1, z: 1 }), 1);
    }
    const bodyId = new jolt.BodyID(id);
    const body = (this.#bodies[slotOf(id)] = this.#interface.CreateBodyWithID(bodyId, settings));
    this.#ids[slotOf(id)] = body.GetID();
    this.#slotsByAddress.set(jolt.getPointer(body), slotOf(id));
    this.#interface.AddBody(bodyId, isDynamic ? jolt.EActivation_Activate : jolt.EActivation_DontActivate);
    jolt.destroy(bodyId);
    jolt.destroy(settings);
    // Each addition deepens the broad phase's tree, whose nodes can run out.
    if (++this.#additions % 128 === 0) this.#system.OptimizeBroadPhase();
  }

  remove(slot: number): void {
    const body = this.#bodies[slot];
    this.#slotsByAddress.delete(this.#jolt.getPointer(body));
    this.#interface.RemoveBody(body.GetID());
    this.#interface.DestroyBody(body.GetID());
  }

  isAwake(slot: number): boolean {
    return this.#bodies[slot].IsActive();
  }

  wake(slot: number): void {
    this.#interface.ActivateBody(this.#ids[slot]);
  }

  /** Has its contacts found afresh, since it may now collide with more or less. */
  forgetContacts(slot: number): void {
    this.#interface.InvalidateContactCache(this.#ids[slot]);
  }

  volumeOf(slot: number): number {
    return this.#bodies[slot].GetShape().GetVolume();
  }

  teleport(slot: number, position: Vec3, turn: Quaternion): void {
    const id = this.#ids[slot];
    this.#interface.SetPositionAndRotation(id, this.#at(position), this.#by(turn), this.#jolt.EActivation_DontActivate);
  }

  /** Gives a mover the speed that takes it somewhere in one step. */
  drive(slot: number, position: Vec3, turn: Quaternion, step: number): void {
    this.#interface.MoveKinematic(this.#ids[slot], this.#at(position), this.#by(turn), step);
  }

  setVelocity(slot: number, velocity: Vec3): void {
    this.#bodies[slot].SetLinearVelocityClamped(this.#vector(velocity));
  }

  setSpin(slot: number, spin: Vec3): void {
    this.#bodies[slot].SetAngularVelocityClamped(this.#vector(spin));
  }

  /** Leaves a body a part of its speed and spin. */
  slow(slot: number, part: number): void {
    const body = this.#bodies[slot];
    body.SetLinearVelocity(body.GetLinearVelocity().Mul(part));
    body.SetAngularVelocity(body.GetAngularVelocity().Mul(part));
  }

  twist(slot: number, angularImpulse: Vec3): void {
    this.#bodies[slot].AddAngularImpulse(this.#vector(angularImpulse));
  }

  pushAt(slot: number, impulse: Vec3, point: Vec3): void {
    this.#bodies[slot].AddImpulse(this.#vector(impulse), this.#at(point));
  }

  /** Lifts and slows the part of a body that is below a height. With a `buoyancy` of 1 it hovers under water. */
  float(slot: number, surface: number, buoyancy: number, step: number): void {
    const [up, still] = [this.#vector({ x: 0, y: 1, z: 0 }), this.#vector({ x: 0, y: 0, z: 0 }, 1)];
    const top = this.#at({ x: 0, y: surface, z: 0 });
    this.#bodies[slot].ApplyBuoyancyImpulse(top, up, buoyancy, 0.5, 0.05, still, this.#system.GetGravity(), step);
  }

  read(slot: number, position: Vector3, turn: Quaternion, velocity: Vector3, spin: Vector3): void {
    const id = this.#ids[slot];
    this.#interface.GetPositionAndRotation(id, this.#place, this.#turn);
    this.#interface.GetLinearAndAngularVelocity(id, this.#vectors[0], this.#vectors[1]);
    const numbers = this.#jolt.HEAPF32;
    const indices = this.#indices;
    readVector(numbers, indices.place, position);
    readVector(numbers, indices.first, velocity);
    readVector(numbers, indices.second, spin);
    const at = indices.turn;
    turn.set(numbers[at], numbers[at + 1], numbers[at + 2], numbers[at + 3]);
  }

  /** Jolt solves joints in the order of its list, which a removal shuffles. So each change lists them all afresh. */
  setJoints(plans: readonly JointPlan[]): void {
    const old = this.#constraints;
    for (const constraint of old.values()) this.#system.RemoveConstraint(constraint);
    this.#constraints = new Map();
    for (const plan of plans) {
      const [body, other] = plan.ends.map(({ id }) => this.#bodies[slotOf(id)]);
      const constraint = old.get(plan) ?? createConstraint(this.#jolt, plan, body, other);
      old.delete(plan);
      this.#constraints.set(plan, constraint);
      this.#system.AddConstraint(constraint);
    }
    for (const constraint of old.values()) constraint.Release();
  }

  step(seconds: number): void {
    // Jolt is stable at 60 steps a second, and not at 20.
    this.#engine.Step(seconds, Math.max(1, Math.ceil(seconds * 60 - 0.01)));
  }

  /** Places, speeds, sleep timers and contacts. */
  capture(): Uint8Array {
    const { HEAPU8: memory } = this.#jolt;
    let bytes = new Uint8Array(4096);
    let length = 0;
    const recorder = this.#createRecorder();
    recorder.WriteBytes = (address: number, count: number) => {
      if (length + count > bytes.length) {
        const written = bytes;
        bytes = new Uint8Array(2 * (length + count));
        bytes.set(written);
      }
      for (let index = 0; index < count; index++) bytes[length++] = memory[address + index];
    };
    this.#system.SaveState(recorder);
    this.#jolt.destroy(recorder);
    return bytes.slice(0, length);
  }

  /** The same bodies and joints must be there. False if the bytes do not fit them, which leaves the scene unusable. */
  restore(bytes: Uint8Array): boolean {
    const { HEAPU8: memory } = this.#jolt;
    let at = 0;
    const recorder = this.#createRecorder();
    recorder.ReadBytes = (address: number, count: number) => {
      for (let index = 0; index < count; index++) memory[address + index] = bytes[at++] ?? 0;
    };
    recorder.IsEOF = recorder.IsFailed = () => at > bytes.length;
    const fits = this.#system.RestoreState(recorder);
    this.#jolt.destroy(recorder);
    return fits && at === bytes.length;
  }

  dispose(): void {
    this.setJoints([]);
    // The engine takes its bodies with it.
    for (const each of [this.#engine, this.#listener, this.#place, this.#turn, ...this.#vectors]) {
      if (each) this.#jolt.destroy(each);
    }
    this.#heap.dropUnusedShapes(this.#level);
  }

  #createRecorder(): Jolt.StateRecorderJS {
    const recorder = new this.#jolt.StateRecorderJS();
    recorder.IsEOF = recorder.IsFailed = () => false;
    return recorder;
  }

  #listen(rules: ContactRules): Jolt.ContactListenerJS {
    const jolt = this.#jolt;
    const slots = this.#slotsByAddress;
    const [point, normal] = [new Vector3(), new Vector3()];
    const listener = new jolt.ContactListenerJS();
    const { ValidateResult_AcceptAllContactsForThisBodyPair: accept } = jolt;
    const { ValidateResult_RejectAllContactsForThisBodyPair: reject } = jolt;
    listener.OnContactValidate = (one: number, other: number) => {
      return this.#constraints.size === 0 || rules.mayCollide(slots.get(one)!, slots.get(other)!) ? accept : reject;
    };
    listener.OnContactAdded = (one: number, other: number, address: number) => {
      const [first, second] = [slots.get(one)!, slots.get(other)!];
      if (!rules.mayHit(first, second)) return;
      const manifold = jolt.wrapPointer(address, jolt.ContactManifold);
      readVector(jolt.HEAPF32, this.#indexOf(manifold.GetWorldSpaceContactPointOn1(0)), point);
      readVector(jolt.HEAPF32, this.#indexOf(manifold.mWorldSpaceNormal), normal);
      rules.touched(first, second, point, normal);
    };
    listener.OnContactPersisted = listener.OnContactRemoved = () => {};
    return listener;
  }

  /** Where a vector's numbers are in the heap. Reading them there is several times as fast as asking for each. */
  #indexOf(vector: Jolt.Vec3 | Jolt.RVec3 | Jolt.Quat): number {
    return this.#jolt.getPointer(vector) >> 2;
  }

  #vector({ x, y, z }: Vec3, which = 0): Jolt.Vec3 {
    // Saves do not tell -0 from 0.
    this.#vectors[which].Set(x + 0, y + 0, z + 0);
    return this.#vectors[which];
  }

  #at({ x, y, z }: Vec3): Jolt.RVec3 {
    this.#place.Set(x + 0, y + 0, z + 0);
    return this.#place;
  }

  #by({ x, y, z, w }: Vec3 & { w: number }): Jolt.Quat {
    this.#turn.Set(x + 0, y + 0, z + 0, w + 0);
    return this.#turn;
  }
}

/** `fromArray` is handed all kinds of array, and is slower for it. */
function readVector(numbers: Float32Array, at: number, target: Vector3): void {
  target.x = numbers[at];
  target.y = numbers[at + 1];
  target.z = numbers[at + 2];
}

function createEngine(jolt: typeof Jolt): Jolt.JoltInterface {
  const count = Object.keys(Layer).length;
  const pairs = new jolt.ObjectLayerPairFilterTable(count);
  for (const [layer, others] of COLLIDES) for (const other of others) pairs.EnableCollision(layer, other);
  const trees = new jolt.BroadPhaseLayerInterfaceTable(count, 2);
  for (const layer of Object.values(Layer)) {
    const tree = new jolt.BroadPhaseLayer(layer === Layer.level ? 0 : 1);
    trees.MapObjectToBroadPhaseLayer(layer, tree);
    jolt.destroy(tree);
  }
  const settings = new jolt.JoltSettings();
  settings.mMaxBodies = MOST_SLOTS;
  settings.mMaxBodyPairs = 16384;
  settings.mMaxContactConstraints = 10240;
  // The engine takes these three.
  settings.mObjectLayerPairFilter = pairs;
  settings.mBroadPhaseLayerInterface = trees;
  settings.mObjectVsBroadPhaseLayerFilter = new jolt.ObjectVsBroadPhaseLayerFilterTable(trees, 2, pairs, count);
  const engine = new jolt.JoltInterface(settings);
  jolt.destroy(settings);
  return engine;
}
