/** A rigid body as the rest of the world meets it: traces, touches, walkers and movers. It needs no Jolt. */
import { Box3, type Matrix3, Quaternion, Vector3 } from "three";
import {
  type BodyShape,
  Contents,
  type Entity,
  MAP_UNIT,
  type ShapeContext,
  type TraceResult,
  type TraceSource,
  type Vec3,
} from "../../world/public.js";
import type { Body } from "../body-fields.js";
import { type Choice, chooseGeometry } from "./choose-geometry.js";
import { ALONG, type Convex, distanceBetween, Sweep } from "./convex.js";
import { brushesOf, brushPieces, cached, cornersOf, type Geometry } from "./geometry.js";

/** In metres. A move stops as short of a body as of a wall. */
const GAP = MAP_UNIT / 8;
/** Jolt lets bodies sink a little into what they lie on. A body's core lies this far inside it, and is always clear. */
const INSET = 0.03;
const DEEPEST_PRESS = 0.2;
/** The least upward part of the normal of something that can be stood on. */
const LEVEL = 0.7;
/** A walker pushes with up to this many newtons, to this many metres a second, from this many metres away. */
const SHOVE = { force: 2000, speed: 4, reach: 0.06 };

const sweep = new Sweep();
const boxCorners = cornersOf(new Box3());
const boxSolid: Convex = { points: boxCorners, radius: 0 };
const point: Convex = { points: [boxCorners[0]], radius: 0 };
const [room, turn, centre] = [new Box3(), new Quaternion(), new Vector3()];
const [ZERO, DOWN] = [new Vector3(), new Vector3(0, -2 * INSET, 0)];

const coreOf = cached(({ pieces, bounds }: Geometry): Convex[] => {
  const middle = bounds.getCenter(new Vector3());
  const scale = new Vector3(...[...bounds.getSize(new Vector3())].map((side) => Math.max(0.5, 1 - (2 * INSET) / side)));
  return pieces.map(({ points, radius }) => {
    if (radius > 0) return { points, radius: Math.max(radius / 2, radius - INSET) };
    return { points: points.map((each) => each.clone().sub(middle).multiply(scale).add(middle)), radius };
  });
});

export class TurnedShape implements BodyShape {
  readonly entity: Body;
  readonly context: ShapeContext;
  readonly isCarriable: boolean;
  /** Whether the game has written to its place since the simulation last looked. */
  hasChanged = true;
  #choice: Choice | undefined;
  #config: unknown;
  #brush = 0;
  /** The geometry as it is turned by these angles, around the entity's position. */
  #pieces: Convex[] = [];
  #hasOldPieces = true;
  readonly #box = new Box3();
  readonly #angles = { yaw: NaN, pitch: NaN, roll: NaN };

  constructor(entity: Body, context: ShapeContext) {
    this.entity = entity;
    this.isCarriable = "heldBy" in entity.data;
    this.context = context;
  }

  /** The player who carries it. */
  get holder(): Entity | null {
    return this.isCarriable ? (this.entity.data as { heldBy: Entity | null }).heldBy : null;
  }

  changed(): void {
    this.hasChanged = true;
  }

  get choice(): Choice {
    const { config, brushModel: brush } = this.entity;
    if (this.#choice && config === this.#config && brush === this.#brush) return this.#choice;
    [this.#config, this.#brush] = [config, brush];
    this.#choice = chooseGeometry(this.entity, this.context.box);
    this.#pieces = Array.from(this.#choice.geometry.pieces, copyOf);
    this.#angles.yaw = NaN;
    return this.#choice;
  }

  get box(): Box3 {
    this.#follow();
    return this.#box;
  }

  get pieces(): readonly Convex[] {
    this.#follow();
    if (this.#hasOldPieces) turnPieces(this.choice.geometry.pieces, this.context.turn(), this.#pieces, new Box3());
    this.#hasOldPieces = false;
    return this.#pieces;
  }

  /** In the world. */
  middle(target = new Vector3()): Vector3 {
    const { quaternion, position } = this.entity;
    return this.choice.geometry.bounds.getCenter(target).applyQuaternion(quaternion).add(position);
  }

  /** Where the line from its middle to a point leaves it. */
  surfaceTowards(target: Vector3): Vector3 {
    const middle = this.middle();
    return target.clone().lerp(middle, this.#sweepBox(target, middle, room.set(ZERO, ZERO)).fraction);
  }

  trace(from: Vector3, to: Vector3, box: Box3, result: TraceResult, by?: TraceSource): void {
    if (by && by.entity === this.holder) return;
    const { fraction, normal, startsInside, staysInside } = this.#sweepBox(from, to, box);
    if (startsInside && by?.walks && this.#pressesOn(from, to, box, result)) return;
    result.startSolid = startsInside;
    result.allSolid = staysInside;
    result.fraction = staysInside ? 0 : fraction;
    if (!staysInside) result.normal.copy(normal);
  }

  meets(other: Entity, travel: Vector3, margin: number): number | undefined {
    if (this.#startsDeepIn(other, travel)) return 0;
    const { pieces } = this;
    const grown =
      margin === 0 ? pieces : Array.from(pieces, ({ points, radius }) => ({ points, radius: radius + margin }));
    const { startsInside, fraction } = this.#sweepAgainst(grown, other, travel.clone().negate(), travel, ~0);
    if (startsInside) return 0;
    return fraction < 1 ? fraction : undefined;
  }

  /** Whether it lies on an entity. `shift` is how far that has moved since this body last did. */
  restsOn(other: Entity, shift = ZERO): boolean {
    return this.#sweepAgainst(this.#core(), other, shift, DOWN, Contents.solid).normal.y > 0.5;
  }

  blocks(mover: Entity, travel: Vector3): boolean {
    const back = travel.clone().negate();
    let hit = this.#sweepAgainst(this.#core(), mover, travel, back, Contents.solid);
    let depth = travel.dot(hit.normal) * (1 - hit.fraction);
    if (hit.startsInside) {
      // The mover has sunk in already, so it may only go on if that takes it no nearer to the middle.
      const middle = { points: [this.middle().sub(this.entity.position)], radius: 0 };
      const farBack = back.setLength(this.box.getSize(new Vector3()).length());
      hit = this.#sweepAgainst([middle], mover, travel, farBack, Contents.solid);
      depth = travel.dot(hit.normal);
    }
    return depth > 0 && this.#isWedged(hit.normal.clone(), depth, new Set([mover]));
  }

  yieldTo(walker: Entity, move: Vec3, step: number): void {
    const { entity } = this;
    const heading = new Vector3(move.x, 0, move.z);
    if (heading.lengthSq() === 0 || this.holder === walker) return;
    const from = walker.position.clone();
    const reach = SHOVE.reach + walker.velocity.length() * step;
    const { fraction, normal } = this.#sweepBox(from, heading.clone().setLength(reach).add(from), walker.box!);
    if (fraction === 1 || Math.abs(normal.y) > LEVEL) return;

    const into = new Vector3(-normal.x, 0, -normal.z).normalize();
    const wanted = SHOVE.speed * Math.min(1, heading.dot(into));
    const present = entity.velocity.dot(into);
    const gain = Math.min(wanted - present, (SHOVE.force * step) / entity.config.mass);
    if (gain > 0 && !entity.world.isClient) entity.velocity.addScaledVector(into, gain);
    // Each bump stops a walker, who would follow the body in jerks.
    const lag = Math.min(present, wanted) - walker.velocity.dot(into);
    if (lag > 0) walker.velocity.addScaledVector(into, lag);
  }

  /**
   * A body that lands on a walker sinks in a little, until Jolt has pushed it out. To the walker that is a touch: it need not
   * crouch or make way, and cannot go deeper. False if the body is underfoot, where the walker should rise, or too deep.
   */
  #pressesOn(from: Vector3, to: Vector3, box: Box3, result: TraceResult): boolean {
    const give = box.getSize(new Vector3()).divideScalar(-4).clampScalar(-DEEPEST_PRESS, 0);
    const inner = solidOf(room.copy(box).expandByVector(give));
    const [offset, travel] = [from.clone().sub(this.entity.position), to.clone().sub(from)];
    let [nearest, normal] = [Infinity, new Vector3()];
    for (const piece of this.pieces) {
      const away = new Vector3();
      const distance = distanceBetween(inner, offset, piece, away);
      if (distance < nearest) [nearest, normal] = [distance, away];
    }
    if (nearest <= 0 || normal.y > LEVEL) return false;
    if (travel.dot(normal) < -ALONG) {
      result.fraction = 0;
      result.normal.copy(normal);
    }
    return true;
  }

  /** A quick answer for what lies on a pickup: whether the ball inside it met an entity's box before `travel`. */
  #startsDeepIn(other: Entity, travel: Vector3): boolean {
    const { form, bounds } = this.choice.geometry;
    if (form === "hulls" || other.shape || !other.box) return false;
    const { min, max } = bounds;
    const radius = Math.min(max.x - min.x, max.y - min.y, max.z - min.z) / 2;
    bounds.getCenter(centre).applyMatrix3(this.context.turn()).add(this.entity.position).sub(travel);
    return other.bounds(room).distanceToPoint(centre) < radius;
  }

  /** Whether something keeps it from giving way by `depth`, directly or through other bodies. */
  #isWedged(direction: Vector3, depth: number, passed: Set<Entity>): boolean {
    const { entity } = this;
    passed.add(entity);
    const middle = this.middle();
    const outside = middle.clone().addScaledVector(direction, this.box.getSize(new Vector3()).length());
    const radius = this.surfaceTowards(outside).distanceTo(middle) - INSET;
    const front = { points: [middle.sub(entity.position)], radius };
    for (const { points, radius } of [front, ...this.#core()]) {
      for (const corner of points) {
        const from = corner.clone().add(entity.position);
        const to = from.clone().addScaledVector(direction, radius + INSET + depth);
        const { fraction, normal, entity: other } = entity.world.traceRay(from, to, { ignore: entity });
        if (fraction === 1 || normal.dot(direction) > -LEVEL || (other && passed.has(other))) continue;
        const shape = other && shapeOf(other);
        // One who stands on it rises with it.
        const isLifted = other?.onGround === true && direction.y > LEVEL;
        if (shape ? shape.#isWedged(direction, depth, passed) : !isLifted) return true;
      }
    }
    return false;
  }

  #sweepBox(from: Vector3, to: Vector3, box: Box3): Sweep {
    const { pieces } = this;
    const moved = solidOf(box);
    sweep.begin(GAP).start.subVectors(from, this.entity.position);
    sweep.travel.subVectors(to, from);
    for (const piece of pieces) sweep.clip(moved, piece);
    return sweep;
  }

  /** Moves pieces of this body, from `shift` beside where it is. `mask` picks among an entity's brushes. */
  #sweepAgainst(own: readonly Convex[], other: Entity, shift: Vector3, travel: Vector3, mask: number): Sweep {
    const [brush, box] = [brushesOf(other), other.box];
    const { start } = sweep.begin(GAP);
    start.subVectors(this.entity.position, other.position).add(shift);
    sweep.travel.copy(travel);
    const simple = shapeOf(other)?.pieces ?? (box && [solidOf(box)]);
    if (simple || !brush) {
      for (const fixed of simple ?? []) for (const moved of own) sweep.clip(moved, fixed);
      return sweep;
    }

    // In the brushes' own space, where their boxes hold.
    turn.copy(other.quaternion).conjugate();
    start.applyQuaternion(turn);
    sweep.travel.applyQuaternion(turn);
    for (const piece of own) {
      const moved = {
        points: Array.from(piece.points, (each) => each.clone().applyQuaternion(turn)),
        radius: piece.radius,
      };
      room
        .setFromPoints(moved.points)
        .translate(start)
        .expandByScalar(moved.radius + travel.length() + GAP);
      for (const fixed of brushPieces(brush)) {
        if (fixed.contents & mask && fixed.bounds.intersectsBox(room)) sweep.clip(moved, fixed);
      }
    }
    sweep.normal.applyQuaternion(other.quaternion);
    return sweep;
  }

  #core(): Convex[] {
    const { quaternion } = this.entity;
    const core = coreOf(this.choice.geometry).map(copyOf);
    for (const { points } of core) for (const each of points) each.applyQuaternion(quaternion);
    return core;
  }

  /** Turns the pieces as the entity is turned now. */
  #follow(): void {
    const { form, pieces, bounds } = this.choice.geometry;
    const { yaw, pitch, roll } = this.entity;
    const angles = this.#angles;
    if (yaw === angles.yaw && pitch === angles.pitch && roll === angles.roll) return;
    angles.yaw = yaw;
    angles.pitch = pitch;
    angles.roll = roll;
    // Most boxes are never traced in the tick in which they move, so their corners wait until one is.
    this.#hasOldPieces = form === "box";
    if (form === "box") turnBox(bounds, this.context.turn(), this.#box);
    else turnPieces(pieces, this.context.turn(), this.#pieces, this.#box);
  }
}

/** Undefined for what is no rigid body. */
export function shapeOf({ shape }: Entity): TurnedShape | undefined {
  return shape instanceof TurnedShape ? shape : undefined;
}

/** The bodies that lie on an entity, and those on top of them. `shift` is how far the entity has just moved. */
export function pileOn(base: Entity, shift = ZERO): Body[] {
  const pile = new Set<Entity>([base]);
  // The loop also visits the bodies that it adds.
  for (const under of pile) {
    const moved = under === base ? shift : ZERO;
    for (const body of base.world.within(under.bounds().expandByScalar(INSET + moved.length()))) {
      if (!pile.has(body) && (under === base || under.solid) && shapeOf(body)?.restsOn(under, moved)) pile.add(body);
    }
  }
  return [...pile].slice(1) as Body[];
}

/** Makes `target` the box around a turned box. */
function turnBox({ min, max }: Box3, { elements: m }: Matrix3, target: Box3): void {
  for (let axis = 0; axis < 3; axis++) {
    const x = m[axis];
    const y = m[axis + 3];
    const z = m[axis + 6];
    const middle = x * (min.x + max.x) + y * (min.y + max.y) + z * (min.z + max.z);
    const size = Math.abs(x) * (max.x - min.x) + Math.abs(y) * (max.y - min.y) + Math.abs(z) * (max.z - min.z);
    target.min.setComponent(axis, (middle - size) / 2);
    target.max.setComponent(axis, (middle + size) / 2);
  }
}

/** Fills `turned`, and makes `box` the box around it. */
function turnPieces(pieces: readonly Convex[], by: Matrix3, turned: readonly Convex[], box: Box3): void {
  box.makeEmpty();
  for (const [piece, { points }] of pieces.entries()) {
    const targets = turned[piece].points;
    for (let at = 0; at < points.length; at++) box.expandByPoint(targets[at].copy(points[at]).applyMatrix3(by));
  }
  box.expandByScalar(pieces[0].radius);
}

function solidOf(box: Box3): Convex {
  cornersOf(box, boxCorners);
  return box.min.equals(box.max) ? point : boxSolid;
}

/** Once it is optimized, `map` makes another kind of array, and the engine would compile all sweeps again. */
function copyOf({ points, radius }: Convex): Convex {
  return { points: Array.from(points, (each) => each.clone()), radius };
}
