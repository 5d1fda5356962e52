/**
 * Keeps walkers out of each other's way, by inherited priority. The oldest chooses first, after those just ahead of it on
 * the same way. It goes straight on if it can, or else a little to one side. Failing that, whoever is in its way must give
 * way, and may ask the same of those behind.
 */
import { type Entity, exact, type Vec3, type World } from "../world/public.js";
import { between, type Exit, flatDistance } from "./mesh.js";

/** A walker whose wish the crowd may change. */
export interface Member {
  readonly entity: Entity;
  /** A level unit vector, and the part of full speed; 0 to stand. */
  wishX: number;
  wishZ: number;
  effort: number;
  /** What is in its way: another member, or any other body. */
  heldUpBy: "walker" | "obstacle" | undefined;
  /** Set where any other body is near. */
  hasCompany: boolean;
  /** What it heads for, and the metres that it has left to go. What is beyond is not in its way. */
  readonly aim: Vec3 | undefined;
  readonly room: number;
  /** The exits of its route, and how many it has passed. */
  readonly exits: readonly Exit[];
  readonly passed: number;
  /** Whether it can be asked to give way. */
  readonly yields: boolean;
  /** The one body that it means to run into. */
  readonly quarry: Entity | undefined;
  /** Whether it walks into rigid bodies, to push them, and not round them. */
  readonly shoves: boolean;
  /** The lowest chooses first. It is the entity's id, or for a while the one that `inherit` was given. */
  readonly priority: number;
  inherit(priority: number): void;
  /** Whether the level lets it go so far along a level unit vector. */
  canStep(x: number, z: number, length: number): boolean;
}

/** A solid box, by its middle and half its size. */
interface Body {
  readonly entity: Entity;
  readonly member: Member | undefined;
  readonly x: number;
  readonly y: number;
  readonly z: number;
  readonly halfX: number;
  readonly halfY: number;
  readonly halfZ: number;
  /** Its place among the bodies, by `x`. */
  rank: number;
  /** One who waits for those ahead to choose can still be asked to give way. */
  choice: "open" | "waiting" | "made";
}

/** A way to give way: a unit direction, and the metres along it that must be open. */
interface Step {
  readonly stepX: number;
  readonly stepZ: number;
  readonly length: number;
  readonly cost: number;
}

/** In metres: how far a walker looks ahead, how far when it only needs room for a step, and what counts as touching. */
const LOOK_AHEAD = 1.2;
const STEP = 0.3;
const TOUCH = 0.03;
/** In metres: how far beside a lane one who gives way goes. */
const MARGIN = 0.2;
/** Two go the same way if they share one of their next few exits, or the cosine between their headings is over this. */
const EXITS_COMPARED = 4;
const ALIKE = 0.7;
/** The part of full speed at which one gives way, at the least. */
const YIELDING_EFFORT = 0.4;
/** As cosine and sine. A walker takes the last two only round what stands still or will not give way. */
const TURNS = [25, 50, 75, 100].map((degrees) => [
  exact.cos((degrees * Math.PI) / 180),
  exact.sin((degrees * Math.PI) / 180),
]);
const GENTLE_TURNS = 2;
/** Boxes slide past each other best along the axes. */
const COMPASS = [-1, 0, 1]
  .flatMap((x) => [-1, 0, 1].map((z) => [x, z]))
  .filter(([x, z]) => x !== 0 || z !== 0)
  .map(([x, z]) => (x !== 0 && z !== 0 ? { x: x * Math.SQRT1_2, z: z * Math.SQRT1_2 } : { x, z }));

/** Changes the wishes of `members`, which come oldest first. */
export function keepApart(world: World, members: readonly Member[]): void {
  if (members.every(({ effort }) => effort === 0)) return;
  const crowd = new Crowd(world, members);
  for (const body of crowd.walkers.sort(byPriority))
    if (body.choice === "open" && body.member!.effort > 0) crowd.choose(body);
}

class Crowd {
  readonly walkers: Body[] = [];
  readonly #bodies: Body[] = [];
  #widest = 0;

  constructor(world: World, members: readonly Member[]) {
    let next = 0;
    for (const entity of world.all()) {
      const member = members[next]?.entity === entity ? members[next++] : undefined;
      const box = entity.solid ? entity.box : undefined;
      if (!box) continue;
      const body = bodyOf(entity, box.min, box.max, member);
      this.#bodies.push(body);
      if (member) this.walkers.push(body);
      this.#widest = Math.max(this.#widest, body.halfX);
    }
    this.#bodies.sort((a, b) => a.x - b.x);
    for (let rank = 0; rank < this.#bodies.length; rank++) this.#bodies[rank].rank = rank;
  }

  choose(body: Body): void {
    const member = body.member!;
    const { wishX, wishZ } = member;
    const near = this.#neighboursOf(body);
    body.choice = "waiting";
    for (const leader of near.filter((other) => other.choice === "open" && leads(other, body)).sort(byPriority)) {
      leader.member!.inherit(member.priority);
      if (leader.choice === "open") this.choose(leader);
    }
    if (body.choice !== "waiting") return;

    const reach = Math.min(LOOK_AHEAD, member.room);
    const inWay = near.filter((other) => isInWay(body, other, wishX, wishZ, reach));
    member.hasCompany = near.length > 0;
    body.choice = "made";
    if (inWay.length === 0) return;
    const fixed = inWay.find((other) => !other.member?.yields || other.member.effort === 0);
    member.heldUpBy = fixed && !fixed.member ? "obstacle" : "walker";
    const turns = fixed ? TURNS.length : GENTLE_TURNS;
    if (this.#turn(body, near, fixed ?? inWay[0], turns, fixed ? Math.min(reach, 2 * STEP) : reach)) return;

    for (const other of inWay) this.#giveWay(other, body, wishX, wishZ);
  }

  /** Finds `body` a step out of the lane of one who goes along x and z, or else ahead of that one. */
  #giveWay(body: Body, asker: Body, x: number, z: number): boolean {
    const { member } = body;
    if (!member?.yields || body.choice === "made") return false;
    body.choice = "made";
    member.heldUpBy = "walker";
    member.hasCompany = true;
    const near = this.#neighboursOf(body);
    const lane = spanAlong(body, asker, z, x) + MARGIN;
    const aside = (body.x - asker.x) * z - (body.z - asker.z) * x;

    const steps: Step[] = [];
    for (const { x: stepX, z: stepZ } of COMPASS) {
      const crowding = crowdingAlong(body, near, stepX, stepZ);
      if (crowding === Infinity) continue;
      const onward = stepX * x + stepZ * z;
      const across = stepX * z - stepZ * x;
      const toClear = across === 0 ? Infinity : Math.max(0, lane - aside * Math.sign(across)) / Math.abs(across);
      if (toClear < 1.5 * lane)
        steps.push({ stepX, stepZ, length: Math.max(toClear - MARGIN, 2 * TOUCH), cost: toClear + crowding });
      if (onward > 0.3) steps.push({ stepX, stepZ, length: STEP / 2, cost: 2 * lane - onward + crowding });
    }
    for (const { stepX, stepZ, length } of steps.sort(byCost)) {
      if (!member.canStep(stepX, stepZ, length) || !this.#clearWay(body, near, stepX, stepZ)) continue;
      [member.wishX, member.wishZ, member.effort] = [stepX, stepZ, Math.max(member.effort, YIELDING_EFFORT)];
      // Those beside its lane would step back into it in the next tick.
      for (const other of near) if (isNearLane(body, other, stepX, stepZ)) this.#giveWay(other, body, stepX, stepZ);
      return true;
    }
    return false;
  }

  #clearWay(body: Body, near: readonly Body[], x: number, z: number): boolean {
    for (const other of near) {
      if (gapAlong(body, other, x, z) <= STEP && !isFirm(other) && !this.#giveWay(other, body, x, z)) return false;
    }
    return true;
  }

  /** Takes the least turn from its wish that is free, and first to the side that leads away from `other`. */
  #turn(body: Body, near: readonly Body[], other: Body, turns: number, reach: number): boolean {
    const member = body.member!;
    const { wishX, wishZ } = member;
    // A walker that is already going round keeps to that side.
    const { velocity } = body.entity;
    const lean = (body.x - other.x + velocity.x / 4) * wishZ - (body.z - other.z + velocity.z / 4) * wishX;
    const side = lean > 0.01 ? 1 : -1;
    for (let attempt = 0; attempt < 2 * turns; attempt++) {
      const cos = TURNS[attempt % turns][0];
      const sin = TURNS[attempt % turns][1] * (attempt < turns ? side : -side);
      const x = wishX * cos + wishZ * sin;
      const z = wishZ * cos - wishX * sin;
      if (meetsAny(body, near, x, z, reach) || !member.canStep(x, z, reach)) continue;
      member.wishX = x;
      member.wishZ = z;
      return true;
    }
    return false;
  }

  #neighboursOf(body: Body): Body[] {
    const near: Body[] = [];
    const span = body.halfX + this.#widest + LOOK_AHEAD;
    for (let way = -1; way <= 1; way += 2) {
      for (let rank = body.rank + way; rank >= 0 && rank < this.#bodies.length; rank += way) {
        const other = this.#bodies[rank];
        if (Math.abs(other.x - body.x) > span) break;
        if (body.member!.shoves && other.entity.shape && !other.member) continue;
        const isNear = Math.abs(other.z - body.z) < body.halfZ + other.halfZ + LOOK_AHEAD;
        if (isNear && Math.abs(other.y - body.y) < body.halfY + other.halfY && other.entity !== body.member!.quarry)
          near.push(other);
      }
    }
    return near;
  }
}

function bodyOf(entity: Entity, min: Vec3, max: Vec3, member: Member | undefined): Body {
  const { position } = entity;
  const halfX = (max.x - min.x) / 2;
  const halfY = (max.y - min.y) / 2;
  const halfZ = (max.z - min.z) / 2;
  const x = position.x + min.x + halfX;
  const y = position.y + min.y + halfY;
  const z = position.z + min.z + halfZ;
  return { entity, member, x, y, z, halfX, halfY, halfZ, rank: 0, choice: "open" };
}

/** How far apart along a unit direction the middles of two bodies must be, for them to be clear of each other. */
function spanAlong(body: Body, other: Body, x: number, z: number): number {
  return (body.halfX + other.halfX) * Math.abs(x) + (body.halfZ + other.halfZ) * Math.abs(z);
}

function isNearLane(body: Body, other: Body, x: number, z: number): boolean {
  const [toX, toZ] = [other.x - body.x, other.z - body.z];
  const ahead = toX * x + toZ * z;
  return (
    ahead > 0 &&
    ahead < spanAlong(body, other, x, z) + 2 * STEP &&
    Math.abs(toX * z - toZ * x) < spanAlong(body, other, z, x) + MARGIN
  );
}

function byPriority(a: Body, b: Body): number {
  return a.member!.priority - b.member!.priority || a.entity.id - b.entity.id;
}

function byCost(a: Step, b: Step): number {
  return a.cost - b.cost;
}

function meetsAny(body: Body, near: readonly Body[], x: number, z: number, reach: number): boolean {
  for (const other of near) if (gapAlong(body, other, x, z) <= reach) return true;
  return false;
}

/** How many bodies are within a step along a direction. Infinity if one that will not move is right there. */
function crowdingAlong(body: Body, near: readonly Body[], x: number, z: number): number {
  let count = 0;
  for (const other of near) {
    const gap = gapAlong(body, other, x, z);
    if (gap <= 2 * TOUCH && isFirm(other)) return Infinity;
    if (gap <= STEP) count++;
  }
  return count;
}

function isFirm({ member, choice }: Body): boolean {
  return !member?.yields || choice === "made";
}

/** Whether `other` goes the same way as `body`, and is ahead on it. */
function leads(other: Body, body: Body): boolean {
  const [ahead, own] = [other.member, body.member!];
  if (!ahead?.aim || !own.aim) return false;
  // An exit leads one way only, so those who share one are not oncoming.
  for (let at = own.passed; at < own.exits.length && at < own.passed + EXITS_COMPARED; at++) {
    const exit = own.exits[at];
    for (let its = ahead.passed; its < ahead.exits.length && its < ahead.passed + EXITS_COMPARED; its++) {
      if (ahead.exits[its] !== exit) continue;
      const middle = between(exit.left, exit.right, 0.5);
      return flatDistance(other, middle) < flatDistance(body, middle) - STEP;
    }
  }
  const [x, z] = [ahead.aim.x - other.x, ahead.aim.z - other.z];
  const isAlike = x * own.wishX + z * own.wishZ > ALIKE * Math.sqrt(x * x + z * z);
  return isAlike && (other.x - body.x) * own.wishX + (other.z - body.z) * own.wishZ > STEP;
}

function isInWay(body: Body, other: Body, x: number, z: number, reach: number): boolean {
  const [ahead, own] = [other.entity.velocity, body.entity.velocity];
  if (gapAlong(body, other, x, z) <= reach) {
    // One who runs ahead as fast makes room by itself.
    const isOncoming = other.member && other.choice === "open" && other.member.wishX * x + other.member.wishZ * z <= 0;
    return isOncoming || ahead.x * x + ahead.z * z <= Math.max(0.5, 0.8 * (own.x * x + own.z * z));
  }
  // One who stands still may be sliding along a wall into a body that is not straight ahead.
  if (own.x * own.x + own.z * own.z > 0.1) return false;
  return gapAlong(body, other, Math.sign(x) || 1, 0) <= TOUCH || gapAlong(body, other, 0, Math.sign(z) || 1) <= TOUCH;
}

/** How far a body gets along a direction before it meets another. Infinity if it never does. */
function gapAlong(body: Body, other: Body, x: number, z: number): number {
  const toX = other.x - body.x;
  const toZ = other.z - body.z;
  const spanX = body.halfX + other.halfX;
  const spanZ = body.halfZ + other.halfZ;
  if ((x === 0 && Math.abs(toX) >= spanX) || (z === 0 && Math.abs(toZ) >= spanZ)) return Infinity;
  const middleX = x === 0 ? 0 : toX / x;
  const middleZ = z === 0 ? 0 : toZ / z;
  const halfX = spanX / Math.abs(x);
  const halfZ = spanZ / Math.abs(z);
  const entry = Math.max(middleX - halfX, middleZ - halfZ);
  return entry < -STEP || entry >= Math.min(middleX + halfX, middleZ + halfZ) ? Infinity : entry;
}
