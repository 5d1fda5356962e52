/**
 * Keeps walkers out of each other's way, by inherited priority. The oldest chooses first, after those just ahead of it on
 * the same way. It goes straight on if it can, or else a little to one side. Failing that, whoever is in its way must give
 * way, and may ask the same of those behind.
 */
import type { Box3 } from "three";
import { type Entity, exact, type Vec3, type World } from "../world/public.js";
import type { Exit } from "./mesh.js";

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
  readonly velocityX: number;
  readonly velocityZ: number;
  /** The bodies that it could meet soon, once it has asked. */
  near: readonly Body[] | undefined;
  /** Its place among the bodies, by `x`. */
  rank: number;
  /** One who waits for those ahead to choose can still be asked to give way. */
  choice: "open" | "waiting" | "made";
}

/** A level unit vector, with the metres along it for each metre along an axis. */
interface Way {
  readonly x: number;
  readonly z: number;
  readonly perX: number;
  readonly perZ: number;
}

/** A way to give way, and the metres along it that must be open. */
interface Step {
  readonly way: Way;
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
/** Stands for 1 / 0. Infinity would make NaN of a distance of zero. */
const STILL = 1e30;
/** Boxes slide past each other best along the axes. */
const COMPASS = [-1, 0, 1]
  .flatMap((x) => [-1, 0, 1].map((z) => [x, z]))
  .filter(([x, z]) => x !== 0 || z !== 0)
  .map(([x, z]) => (x !== 0 && z !== 0 ? wayAlong(x * Math.SQRT1_2, z * Math.SQRT1_2) : wayAlong(x, z)));
const [WEST, EAST, NORTH, SOUTH] = [wayAlong(-1, 0), wayAlong(1, 0), wayAlong(0, -1), wayAlong(0, 1)];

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
      const body = bodyOf(entity, box, member);
      this.#bodies.push(body);
      if (member) this.walkers.push(body);
      this.#widest = Math.max(this.#widest, body.halfX);
    }
    this.#bodies.sort(westFirst);
    for (let rank = 0; rank < this.#bodies.length; rank++) this.#bodies[rank].rank = rank;
  }

  choose(body: Body): void {
    const member = body.member!;
    const wish = wayAlong(member.wishX, member.wishZ);
    const near = this.#neighboursOf(body);
    body.choice = "waiting";
    const leaders: Body[] = [];
    for (const other of near) if (other.choice === "open" && leads(other, body)) insert(other, leaders, byPriority);
    for (const leader of leaders) {
      leader.member!.inherit(member.priority);
      if (leader.choice === "open") this.choose(leader);
    }
    if (body.choice !== "waiting") return;

    const reach = Math.min(LOOK_AHEAD, member.room);
    const inWay = near.filter((other) => isInWay(body, other, wish, reach));
    member.hasCompany = near.length > 0;
    body.choice = "made";
    if (inWay.length === 0) return;
    const fixed = inWay.find((other) => !other.member?.yields || other.member.effort === 0);
    member.heldUpBy = fixed && !fixed.member ? "obstacle" : "walker";
    const turns = fixed ? TURNS.length : GENTLE_TURNS;
    if (this.#turn(body, near, fixed ?? inWay[0], turns, fixed ? Math.min(reach, 2 * STEP) : reach)) return;

    for (const other of inWay) this.#giveWay(other, body, wish);
  }

  /** Finds `body` a step out of the lane of one who goes some way, or else ahead of that one. */
  #giveWay(body: Body, asker: Body, lane: Way): boolean {
    const { member } = body;
    if (!member?.yields || body.choice === "made") return false;
    body.choice = "made";
    member.heldUpBy = "walker";
    member.hasCompany = true;
    const near = this.#neighboursOf(body);
    const close = near.filter((other) => isClose(body, other));

    for (const { way, length } of stepsAside(body, close, asker, lane)) {
      if (!member.canStep(way.x, way.z, length) || !this.#clearWay(body, close, way)) continue;
      member.wishX = way.x;
      member.wishZ = way.z;
      member.effort = Math.max(member.effort, YIELDING_EFFORT);
      // Those beside its lane would step back into it in the next tick.
      for (const other of near) if (!isFirm(other) && isNearLane(body, other, way)) this.#giveWay(other, body, way);
      return true;
    }
    return false;
  }

  #clearWay(body: Body, close: readonly Body[], way: Way): boolean {
    for (const other of close) {
      if (!isFirm(other) && meets(body, other, way, STEP) && !this.#giveWay(other, body, way)) return false;
    }
    return true;
  }

  /** Takes the least turn from its wish that is free, and first to the side that leads away from `other`. */
  #turn(body: Body, near: readonly Body[], other: Body, turns: number, reach: number): boolean {
    const member = body.member!;
    const { wishX, wishZ } = member;
    // A walker that is already going round keeps to that side.
    const lean = (body.x - other.x + body.velocityX / 4) * wishZ - (body.z - other.z + body.velocityZ / 4) * wishX;
    const side = lean > 0.01 ? 1 : -1;
    for (let attempt = 0; attempt < 2 * turns; attempt++) {
      const cos = TURNS[attempt % turns][0];
      const sin = TURNS[attempt % turns][1] * (attempt < turns ? side : -side);
      const way = wayAlong(wishX * cos + wishZ * sin, wishZ * cos - wishX * sin);
      if (meetsAny(body, near, way, reach) || !member.canStep(way.x, way.z, reach)) continue;
      member.wishX = way.x;
      member.wishZ = way.z;
      return true;
    }
    return false;
  }

  #neighboursOf(body: Body): readonly Body[] {
    if (body.near) return body.near;
    const near: Body[] = (body.near = []);
    const bodies = this.#bodies;
    const { x, y, z, halfY, halfZ } = body;
    const { shoves, quarry } = body.member!;
    const span = body.halfX + this.#widest + LOOK_AHEAD;
    for (let side = -1; side <= 1; side += 2) {
      for (let rank = body.rank + side; rank >= 0 && rank < bodies.length; rank += side) {
        const other = bodies[rank];
        if (Math.abs(other.x - x) > span) break;
        const isNear = Math.abs(other.z - z) < halfZ + other.halfZ + LOOK_AHEAD;
        if (!isNear || Math.abs(other.y - y) >= halfY + other.halfY || other.entity === quarry) continue;
        if (!shoves || other.member || !other.entity.shape) near.push(other);
      }
    }
    return near;
  }
}

function bodyOf(entity: Entity, { min, max }: Box3, member: Member | undefined): Body {
  const { position, velocity } = entity;
  const halfX = (max.x - min.x) / 2;
  const halfY = (max.y - min.y) / 2;
  const halfZ = (max.z - min.z) / 2;
  const x = position.x + min.x + halfX;
  const y = position.y + min.y + halfY;
  const z = position.z + min.z + halfZ;
  const { x: velocityX, z: velocityZ } = velocity;
  return {
    entity,
    member,
    x,
    y,
    z,
    halfX,
    halfY,
    halfZ,
    velocityX,
    velocityZ,
    near: undefined,
    rank: 0,
    choice: "open",
  };
}

function wayAlong(x: number, z: number): Way {
  return { x, z, perX: x === 0 ? STILL : 1 / x, perZ: z === 0 ? STILL : 1 / z };
}

/** The steps by which `body` could leave the lane of `asker`, or keep ahead in it, best first. */
function stepsAside(body: Body, close: readonly Body[], asker: Body, lane: Way): Step[] {
  const width = spanAcross(body, asker, lane) + MARGIN;
  const aside = (body.x - asker.x) * lane.z - (body.z - asker.z) * lane.x;
  const steps: Step[] = [];
  for (const way of COMPASS) {
    const onward = way.x * lane.x + way.z * lane.z;
    const across = way.x * lane.z - way.z * lane.x;
    const toClear = across === 0 ? Infinity : Math.max(0, width - (across > 0 ? aside : -aside)) / Math.abs(across);
    const clears = toClear < 1.5 * width;
    const keepsAhead = onward > 0.3;
    const crowding = clears || keepsAhead ? crowdingAlong(body, close, way) : undefined;
    if (crowding === undefined) continue;
    if (clears) insert({ way, length: Math.max(toClear - MARGIN, 2 * TOUCH), cost: toClear + crowding }, steps, byCost);
    if (keepsAhead) insert({ way, length: STEP / 2, cost: 2 * width - onward + crowding }, steps, byCost);
  }
  return steps;
}

/** Adds to a sorted list, after its equals. For a few items, that is many times as quick as `sort`. */
function insert<Item>(item: Item, list: Item[], compare: (a: Item, b: Item) => number): void {
  let at = list.push(item) - 1;
  for (; at > 0 && compare(list[at - 1], item) > 0; at--) list[at] = list[at - 1];
  list[at] = item;
}

/** How far apart across a way the middles of two bodies must be, for them to be clear of each other. */
function spanAcross(body: Body, other: Body, { x, z }: Way): number {
  return (body.halfX + other.halfX) * Math.abs(z) + (body.halfZ + other.halfZ) * Math.abs(x);
}

/** Whether a step in some direction could bring the two together. */
function isClose(body: Body, other: Body): boolean {
  const isCloseInX = Math.abs(other.x - body.x) <= body.halfX + other.halfX + STEP;
  return isCloseInX && Math.abs(other.z - body.z) <= body.halfZ + other.halfZ + STEP;
}

function isNearLane(body: Body, other: Body, way: Way): boolean {
  const { x, z } = way;
  const toX = other.x - body.x;
  const toZ = other.z - body.z;
  const ahead = toX * x + toZ * z;
  const span = (body.halfX + other.halfX) * Math.abs(x) + (body.halfZ + other.halfZ) * Math.abs(z);
  return ahead > 0 && ahead < span + 2 * STEP && Math.abs(toX * z - toZ * x) < spanAcross(body, other, way) + MARGIN;
}

// Comparisons give whole numbers, since the engine allocates to return a fraction.
function westFirst(a: Body, b: Body): number {
  return +(a.x > b.x) - +(a.x < b.x);
}

function byPriority(a: Body, b: Body): number {
  return a.member!.priority - b.member!.priority || a.entity.id - b.entity.id;
}

function byCost(a: Step, b: Step): number {
  return +(a.cost > b.cost) - +(a.cost < b.cost);
}

function meetsAny(body: Body, near: readonly Body[], way: Way, reach: number): boolean {
  for (const other of near) if (meets(body, other, way, reach)) return true;
  return false;
}

/** How many bodies are within a step along a way. Undefined if one that will not move is right there. */
function crowdingAlong(body: Body, close: readonly Body[], way: Way): number | undefined {
  let count = 0;
  for (const other of close) {
    if (!meets(body, other, way, STEP)) continue;
    if (isFirm(other) && meets(body, other, way, 2 * TOUCH)) return undefined;
    count++;
  }
  return count;
}

function isFirm({ member, choice }: Body): boolean {
  return !member?.yields || choice === "made";
}

/** Whether `other` goes the same way as `body`, and is ahead on it. */
function leads(other: Body, body: Body): boolean {
  const ahead = other.member;
  const own = body.member!;
  if (!ahead?.aim || !own.aim) return false;
  // An exit leads one way only, so those who share one are not oncoming.
  for (let at = own.passed; at < own.exits.length && at < own.passed + EXITS_COMPARED; at++) {
    const exit = own.exits[at];
    for (let its = ahead.passed; its < ahead.exits.length && its < ahead.passed + EXITS_COMPARED; its++) {
      if (ahead.exits[its] !== exit) continue;
      return distanceToExit(other, exit) < distanceToExit(body, exit) - STEP;
    }
  }
  const x = ahead.aim.x - other.x;
  const z = ahead.aim.z - other.z;
  const isAlike = x * own.wishX + z * own.wishZ > ALIKE * Math.sqrt(x * x + z * z);
  return isAlike && (other.x - body.x) * own.wishX + (other.z - body.z) * own.wishZ > STEP;
}

function distanceToExit(body: Body, { left, right }: Exit): number {
  const x = (left.x + right.x) / 2 - body.x;
  const z = (left.z + right.z) / 2 - body.z;
  return Math.sqrt(x * x + z * z);
}

function isInWay(body: Body, other: Body, way: Way, reach: number): boolean {
  const { x, z } = way;
  const { velocityX, velocityZ } = body;
  if (meets(body, other, way, reach)) {
    // One who runs ahead as fast makes room by itself.
    const isOncoming = other.member && other.choice === "open" && other.member.wishX * x + other.member.wishZ * z <= 0;
    return (
      isOncoming || other.velocityX * x + other.velocityZ * z <= Math.max(0.5, 0.8 * (velocityX * x + velocityZ * z))
    );
  }
  // One who stands still may be sliding along a wall into a body that is not straight ahead.
  if (velocityX * velocityX + velocityZ * velocityZ > 0.1) return false;
  return meets(body, other, x < 0 ? WEST : EAST, TOUCH) || meets(body, other, z < 0 ? NORTH : SOUTH, TOUCH);
}

/** Whether a body that goes so far along a way meets another. */
function meets(body: Body, other: Body, { perX, perZ }: Way, reach: number): boolean {
  const middleX = (other.x - body.x) * perX;
  const middleZ = (other.z - body.z) * perZ;
  const halfX = (body.halfX + other.halfX) * Math.abs(perX);
  const halfZ = (body.halfZ + other.halfZ) * Math.abs(perZ);
  const entry = Math.max(middleX - halfX, middleZ - halfZ);
  return entry <= reach && entry >= -STEP && entry < middleX + halfX && entry < middleZ + halfZ;
}
