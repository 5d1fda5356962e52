import { Box3, Vector3 } from "three";
import { BLOCKING } from "../../level/flags.js";
import { exact } from "../exact.js";
import type { Placement } from "../placement.js";
import { WorldTrace } from "../world.js";
import { GAP } from "./body-tracer.js";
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
}

/** Moves solid entities, with what rides them and what stands in their way. */
export class Pushing {
  readonly #space: Space;
  readonly #move = new Move();
  readonly #result = new WorldTrace();
  readonly #found: Placement[] = [];
  readonly #room = new Box3();
  readonly #bounds = new Box3();
  readonly #before = new Rotation();
  readonly #goal = new Vector3();

  constructor(space: Space) {
    this.#space = space;
    this.#move.mask = BLOCKING;
  }

  /** Gives whoever is trapped, if anyone is. Then nothing has moved. */
  push(mover: Placement, position: Vector3, angles: Angles): Placement | undefined {
    const from = mover.position.clone();
    const to = new Vector3().copy(position);
    const fromAngles = { yaw: mover.yaw, pitch: mover.pitch, roll: mover.roll };
    const toAngles = { yaw: angles.yaw, pitch: angles.pitch, roll: angles.roll };
    const loads = this.#findLoads(mover, to, toAngles);
    this.#put(mover, to, toAngles);
    if (loads.length === 0) return undefined;

    // They all move together, so none is in another's way.
    this.#before.set(fromAngles);
    for (const { body } of loads) body.solid = false;
    const trapped = loads.find((load) => !this.#carry(load.body, mover, from));
    for (const { body, from, rides, solid } of loads) {
      body.solid = solid;
      if (trapped) body.position.copy(from);
      else if (rides) body.yaw += exact.wrapAngle(toAngles.yaw - fromAngles.yaw);
      this.#space.grid.suspect(body);
    }
    if (trapped) this.#put(mover, from, fromAngles);
    return trapped?.body;
  }

  #put(mover: Placement, position: Vector3, { yaw, pitch, roll }: Angles): void {
    mover.position.copy(position);
    mover.yaw = yaw;
    mover.pitch = pitch;
    mover.roll = roll;
    this.#space.grid.suspect(mover);
  }

  /** Who rides the mover, or is in its way. It is left where it was. */
  #findLoads(mover: Placement, to: Vector3, toAngles: Angles): Load[] {
    if (!mover.solid || !(mover.brush ?? mover.boxes)) return [];
    const from = mover.position.clone();
    const fromAngles = { yaw: mover.yaw, pitch: mover.pitch, roll: mover.roll };
    const room = mover.measure(this.#room);
    this.#put(mover, to, toAngles);
    room.union(mover.measure(this.#bounds)).expandByScalar(UNDERFOOT);
    const near = this.#space.grid.query(room, this.#found).filter((body) => body !== mover && isMovable(body));
    const inTheWay = near.filter((body) => this.#isStruck(body, mover, from));
    this.#put(mover, from, fromAngles);

    return near
      .sort(oldestFirst)
      .map((body) => ({ body, from: body.position.clone(), rides: this.#rides(body, mover), solid: body.solid }))
      .filter(({ body, rides }) => rides || inTheWay.includes(body));
  }

  /** Seen from the mover, now in its new place, the body has made the opposite move. So a fast mover skips nobody. */
  #isStruck(body: Placement, mover: Placement, moverFrom: Vector3): boolean {
    const start = this.#goal.copy(body.position).add(mover.position).sub(moverFrom);
    const hit = this.#space.bodies.trace(mover, start, body.position, body.box!, BLOCKING);
    return (hit.fraction < 1 && !hit.startSolid) || this.#overlaps(body, mover);
  }

  #rides(body: Placement, mover: Placement): boolean {
    if (!body.motion.onGround) return false;
    const below = this.#goal.copy(body.position);
    below.y -= UNDERFOOT;
    const hit = this.#space.bodies.trace(mover, body.position, below, body.box!, BLOCKING);
    return hit.fraction < 1 && hit.normal.y > 0;
  }

  #overlaps(body: Placement, mover: Placement): boolean {
    return this.#space.bodies.trace(mover, body.position, body.position, body.box!, BLOCKING).startSolid;
  }

  /** Moves a body as the mover has moved, as far as walls allow. False if that leaves it inside the mover. */
  #carry(body: Placement, mover: Placement, moverFrom: Vector3): boolean {
    const { position } = body;
    const goal = this.#goal.subVectors(position, moverFrom);
    goal.applyMatrix3(this.#before.toLocal).applyMatrix3(mover.rotation.toWorld).add(mover.position);
    const travel = goal.distanceTo(position);
    this.#slide(body, mover, goal);
    if (!this.#overlaps(body, mover)) return true;
    const turned = !this.#before.toLocal.equals(mover.rotation.toLocal);
    return turned && this.#giveWay(body, mover, 2 * travel + 8 * GAP);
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

function isMovable({ boxes, solid, motion }: Placement): boolean {
  return boxes !== undefined && !motion.noclip && (solid || motion.onGround);
}
