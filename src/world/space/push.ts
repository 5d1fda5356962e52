import { Box3, Vector3 } from "three";
import { BLOCKING, Contents } from "../../level/flags.js";
import { exact } from "../../core/exact.js";
import type { Placement } from "../placement.js";
import { WorldTrace } from "../world.js";
import { GAP, sweptBounds } from "./body-tracer.js";
import { oldestFirst } from "./grid.js";
import { type Angles, Rotation } from "./rotation.js";
import { Move, type Space } from "./space.js";

/** Whoever is this near above a mover rides it. */
const UNDERFOOT = 4 * GAP;
/** A turning mover meets a box, which never turns, deeper than it carries it. The box gives way up, or sideways. */
const WAYS_OUT = [[0, 1, 0], [1, 0, 0], [-1, 0, 0], [0, 0, 1], [0, 0, -1], [0, -1, 0]]; // prettier-ignore
const MOST_SLIDES = 3;

interface Load {
  readonly body: Placement;
  readonly from: Vector3;
  readonly rides: boolean;
  readonly solid: boolean;
  /** The load that it stands on, in a stack. */
  readonly support?: Load;
}

/** Moves solid entities, with what rides them and what stands in their way. */
export class Pushing {
  #carriesAll = true;
  /** What movers have taken with them as they started, and from where. */
  readonly #broughtAlong = new Map<Placement, Vector3>();
  readonly #space: Space;
  readonly #move = new Move();
  readonly #result = new WorldTrace();
  readonly #found: Placement[] = [];
  readonly #room = new Box3();
  readonly #bounds = new Box3();
  readonly #before = new Rotation();
  readonly #goal = new Vector3();
  readonly #above = new Vector3();
  /** The brush entities near the mover. */
  #brushes: Placement[] = [];
  /** The solid bodies near the mover that have a shape. Their own system moves them. */
  #shaped: Placement[] = [];

  constructor(space: Space) {
    this.#space = space;
  }

  /** Gives whoever is trapped, if anyone is. Then nothing has moved. */
  push(mover: Placement, position: Vector3, angles: Angles): Placement | undefined {
    const from = mover.position.clone();
    const to = new Vector3().copy(position);
    const fromAngles = { yaw: mover.yaw, pitch: mover.pitch, roll: mover.roll };
    const toAngles = { yaw: angles.yaw, pitch: angles.pitch, roll: angles.roll };
    const loads = this.#findLoads(mover, to, toAngles);
    this.#put(mover, to, toAngles);
    if (loads.length + this.#shaped.length === 0) return undefined;

    this.#before.set(fromAngles);
    const wedged = this.#shaped.find(({ shape, position }) => {
      const carried = position
        .clone()
        .sub(from)
        .applyMatrix3(this.#before.toLocal)
        .applyMatrix3(mover.rotation.toWorld);
      return shape!.blocks(mover.entity, carried.add(to).sub(position));
    });
    if (wedged) {
      this.#put(mover, from, fromAngles);
      return wedged;
    }

    // They all move together, so none is in another's way.
    for (const { body } of loads) body.solid = false;
    const trapped = this.#carryAll(loads, mover, from);
    for (const { body, from, rides, solid } of loads) {
      body.solid = solid;
      if (trapped) body.position.copy(from);
      else if (rides) body.yaw += exact.wrapAngle(toAngles.yaw - fromAngles.yaw);
      this.#space.grid.suspect(body);
    }
    if (trapped) this.#put(mover, from, fromAngles);
    return trapped?.body;
  }

  /** Runs an entity's start. If that puts a mover elsewhere, as a lift's does, the pickups that lie on it go too. */
  bringAlong(mover: Placement | undefined, start: () => void): void {
    if (!mover?.brush || !mover.solid) return start();
    const from = mover.position.clone();
    const room = mover.measure(this.#room).expandByScalar(UNDERFOOT);
    const near = this.#space.grid.query(room, this.#found);
    const lying = near.filter((body) => !body.solid && this.#restsOn(body, mover));
    start();
    if (mover.position.equals(from)) return;
    for (const body of lying) {
      this.#broughtAlong.set(body, body.position.clone());
      body.entity.teleport(body.position.clone().add(mover.position).sub(from));
    }
  }

  /** Goes by the rules that replays of version 1 were recorded with: only walkers ride, and only on the mover itself. */
  carryOnlyWalkers(): void {
    this.#carriesAll = false;
    for (const [{ entity }, position] of this.#broughtAlong) entity.teleport(position);
  }

  #put(mover: Placement, position: Vector3, { yaw, pitch, roll }: Angles): void {
    mover.position.copy(position);
    mover.yaw = yaw;
    mover.pitch = pitch;
    mover.roll = roll;
    mover.shape?.changed();
    this.#space.grid.suspect(mover);
  }

  /** Who rides the mover, or is in its way. It is left where it was. */
  #findLoads(mover: Placement, to: Vector3, toAngles: Angles): Load[] {
    this.#shaped = [];
    if (!mover.solid || !mover.hasBody) return [];
    const from = mover.position.clone();
    const fromAngles = { yaw: mover.yaw, pitch: mover.pitch, roll: mover.roll };
    const room = mover.measure(this.#room);
    this.#put(mover, to, toAngles);
    room.union(mover.measure(this.#bounds)).expandByScalar(UNDERFOOT);
    const near = this.#space.grid.query(room, this.#found).filter((body) => body !== mover);
    const inTheWay = near.filter((body) => isMovable(body) && this.#isStruck(body, mover, from));
    this.#shaped = near.filter(({ shape, solid }) => shape && solid).sort(oldestFirst);
    this.#brushes = near.filter(({ brush }) => brush);
    this.#put(mover, from, fromAngles);

    const loads: Load[] = [];
    for (const body of near.sort(oldestFirst)) {
      const rides = this.#rides(body, mover);
      if (rides || inTheWay.includes(body)) loads.push({ body, from: body.position.clone(), rides, solid: body.solid });
    }
    if (this.#carriesAll) this.#addStacks(loads, mover, to.y - from.y);
    return loads;
  }

  /** Adds what stands on each load, or is in its way as it rises, after that load. */
  #addStacks(loads: Load[], mover: Placement, rise: number): void {
    const taken = new Set([mover, ...loads.map(({ body }) => body)]);
    // The loop also visits the loads that it adds.
    for (const support of loads) {
      if (!support.solid) continue;
      const room = support.body.measure(this.#room);
      room.max.y += Math.max(0, rise) + UNDERFOOT;
      for (const body of this.#space.grid.query(room, this.#found).sort(oldestFirst)) {
        if (taken.has(body)) continue;
        const stands = this.#rides(body, support.body);
        if (!stands && !(rise > 0 && isMovable(body) && this.#isAbove(body, support.body, 0, rise))) continue;
        taken.add(body);
        loads.push({ body, from: body.position.clone(), rides: stands && support.rides, solid: body.solid, support });
      }
    }
  }

  /** Seen from the mover, now in its new place, the body has made the opposite move. So a fast mover skips nobody. */
  #isStruck(body: Placement, mover: Placement, moverFrom: Vector3): boolean {
    const start = this.#goal.copy(body.position).add(mover.position).sub(moverFrom);
    const hit = this.#space.bodies.trace(mover, start, body.position, body.box!, BLOCKING);
    return (hit.fraction < 1 && !hit.startSolid) || this.#overlaps(body, mover);
  }

  #rides(body: Placement, mover: Placement): boolean {
    if (!body.motion.onGround) return this.#carriesAll && this.#restsOn(body, mover);
    return isMovable(body) && this.#isAbove(body, mover, 0, UNDERFOOT);
  }

  /** Whether something that does not walk, such as a pickup or a crate, lies on a body. */
  #restsOn(body: Placement, under: Placement): boolean {
    const { boxes, motion, entity } = body;
    if (!boxes || body.shape || motion.noclip || motion.velocity.lengthSq() > 0 || body.traits.hangs?.(entity))
      return false;
    // A map may place it exactly on the surface, which a trace takes for inside.
    return this.#isAbove(body, under, 2 * GAP, UNDERFOOT);
  }

  /** Whether a body lands on another, if it is let down from `over` above where it is to `under` below. */
  #isAbove(body: Placement, other: Placement, over: number, under: number): boolean {
    const above = this.#above.copy(body.position);
    const below = this.#goal.copy(body.position);
    above.y += over;
    below.y -= under;
    const hit = this.#space.bodies.trace(other, above, below, body.box!, BLOCKING);
    return hit.fraction < 1 && hit.normal.y > 0;
  }

  #overlaps(body: Placement, mover: Placement): boolean {
    return this.#space.bodies.trace(mover, body.position, body.position, body.box!, BLOCKING).startSolid;
  }

  /** Gives the first load that is trapped. */
  #carryAll(loads: readonly Load[], mover: Placement, moverFrom: Vector3): Load | undefined {
    let moved = 0;
    for (const [index, load] of loads.entries()) {
      const { support } = load;
      // Those lower in the stacks have moved by now, and are in the way again, except the one that it stands on.
      for (; support && moved < index; moved++) {
        loads[moved].body.solid = loads[moved].solid;
        this.#space.grid.suspect(loads[moved].body);
      }
      if (support) support.body.solid = false;
      if (!this.#carry(load, mover, moverFrom)) return load;
      if (support) support.body.solid = true;
    }
    return undefined;
  }

  /** Moves a load as what it stands on has moved, as far as walls allow. False if that leaves it inside something. */
  #carry({ body, solid, rides, support }: Load, mover: Placement, moverFrom: Vector3): boolean {
    const { position } = body;
    const under = support?.body ?? mover;
    const goal = this.#goal.subVectors(position, support?.from ?? moverFrom);
    if (!support) goal.applyMatrix3(this.#before.toLocal).applyMatrix3(mover.rotation.toWorld);
    goal.add(under.position);
    if (!solid && !body.motion.onGround) return this.#carryLoose(body, under, goal);

    const travel = goal.distanceTo(position);
    this.#slide(body, mover, goal);
    if (!this.#overlaps(body, under)) return !support || !this.#overlaps(body, mover);
    const turned = !this.#before.toLocal.equals(mover.rotation.toLocal);
    if (turned && !support) return this.#giveWay(body, mover, 2 * travel + 8 * GAP);
    if (!rides || body.motion.onGround) return false;
    // It was placed exactly on the surface, and needs the gap that a walker keeps.
    goal.copy(position).y += GAP;
    this.#slide(body, mover, goal);
    return !this.#overlaps(body, under);
  }

  /** What is not solid holds nothing up. A wall or a floor stops it, but it stays on top when it is squeezed. */
  #carryLoose(body: Placement, under: Placement, goal: Vector3): true {
    const move = this.#move;
    move.box = body.box!;
    move.ignore = under;
    move.from.copy(body.position);
    move.to.copy(goal);
    move.mask = Contents.solid;
    const room = sweptBounds(body.position, goal, move.box, 2 * GAP, this.#room);
    const { point, fraction, startSolid } = this.#space.traceAmong(this.#brushes, move, room, this.#result);
    body.position.copy(point);
    if (fraction === 1 || startSolid || this.#overlaps(body, under)) body.position.copy(goal);
    return true;
  }

  #giveWay(body: Placement, mover: Placement, most: number): boolean {
    const start = body.position.clone();
    for (let distance = GAP; distance <= most; distance *= 2) {
      for (const way of WAYS_OUT) {
        body.position.copy(start);
        this.#slide(body, mover, this.#goal.fromArray(way).multiplyScalar(distance).add(start));
        if (!this.#overlaps(body, mover)) return true;
      }
    }
    return false;
  }

  #slide(body: Placement, mover: Placement, goal: Vector3): void {
    const move = this.#move;
    move.box = body.box!;
    move.ignore = mover;
    move.mask = BLOCKING;
    move.to.copy(goal);
    for (let slide = 0; slide < MOST_SLIDES; slide++) {
      move.from.copy(body.position);
      const { point, normal, fraction } = this.#space.trace(move, this.#result);
      body.position.copy(point);
      if (fraction === 1) return;
      move.to.addScaledVector(normal, normal.dot(point) - normal.dot(move.to));
    }
  }
}

function isMovable({ boxes, shape, solid, motion }: Placement): boolean {
  return boxes !== undefined && !shape && !motion.noclip && (solid || motion.onGround);
}
