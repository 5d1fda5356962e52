/**
 * Takes one entity along its route. In each tick `decide` works out where it wants to go, the crowd may bend that, and
 * `steer` gives the controls for `world.walk`. A traveller keeps nothing from tick to tick but what its `Journey` holds.
 */
import { Box3, Vector3 } from "three";
import { type Entity, isEntity, type Vec3 } from "../world/public.js";
import { cross, type Controls, effortToStop, hasCrossed, hasMissed, newControls, release } from "./crossing.js";
import { runAlong, swimTo } from "./crossing.js";
import type { Member } from "./crowd.js";
import type { Journey } from "./journey.js";
import { BAND_HEIGHT, between, closestPoint, covers, distance, type Exit, flatDistance, type Link } from "./mesh.js";
import { partAlong, type Polygon, polygonNear, type Spot } from "./mesh.js";
import type { Abilities, Navigator } from "./navigator.js";
import { nextCorner } from "./search.js";

export interface Habits extends Abilities {
  /** In metres a second; 0 for as fast as it can. */
  readonly speed: number;
  /** In metres. */
  readonly reach: number;
  readonly keepDistance: number;
}

/** What a journey's `route` says. */
interface Plan {
  readonly text: string;
  readonly deadline: number;
  readonly end: Vec3;
  readonly exits: readonly Exit[];
}

/** Finds a goal on the mesh. Many may follow one entity, so the caller can remember the answers of a tick. */
export type Locate = (traveller: Traveller, goal: Vec3) => Spot | undefined;

/** It gives up after this many failures that bring it no nearer. */
const MOST_SETBACKS = 6;
/** In metres of running: what an exit costs once it has failed there. */
const AVOIDANCE = 25;
// Times are in seconds, and lengths in metres.
const PATIENCE = 1.5;
const PATIENCE_IN_CROWDS = 5;
const PATIENCE_AT_GATES = 12;
const HOP_AFTER = 0.4;
const RETRY_AFTER = 1;
/** How often a follower looks whether its target has moved: when near, and for each metre between them. */
const LOOK_EVERY = 0.2;
const LOOK_PER_METRE = 0.03;
/** Headway is as far as it runs in this long. */
const HEADWAY = 0.12;
/** How far beside its polygon a walker still counts as on it, and how far it looks for the mesh once it is not. */
const STRAY = 0.7;
const FARTHEST_RESCUE = 4;
const AT_CORNER = 0.2;
const AT_LINK = 0.3;
/** It stops this far before a door or a lift that is not ready, and asks a door to open from this far. */
const WAITING_DISTANCE = 1.2;
const OPENING_DISTANCE = 3.5;
const EXITS_AHEAD = 6;
const BOUNDS = new Box3();

export class Traveller implements Member {
  readonly entity: Entity;
  readonly navigator: Navigator;
  readonly controls: Controls = newControls();
  // Its owner sets these before each tick.
  journey!: Journey;
  habits!: Habits;
  /** What this tick has to tell. */
  news: "arrived" | "stuck" | undefined = undefined;

  // As a member of the crowd.
  wishX = 0;
  wishZ = 0;
  effort = 0;
  aim: Vec3 | undefined = undefined;
  room = 0;
  priority = 0;
  exits: readonly Exit[] = [];
  passed = 0;
  yields = false;
  heldUpBy: Member["heldUpBy"] = undefined;
  hasCompany = false;
  polygon: Polygon | undefined = undefined;
  quarry: Entity | undefined = undefined;

  #plan: Plan | undefined;

  constructor(entity: Entity, navigator: Navigator) {
    this.entity = entity;
    this.navigator = navigator;
  }

  /** The route that it is on, if that is one of this mesh. */
  get plan(): Plan | undefined {
    const { route } = this.journey;
    if (route === "") return undefined;
    if (route === this.#plan?.text) return this.#plan;
    const [stamp, ...rest] = route.split(" ");
    const [deadline, x, y, z, ...indices] = rest.map(Number);
    const exits = indices.map((index) => this.navigator.mesh.exits[index]);
    const isValid = stamp === this.navigator.stamp && Number.isFinite(deadline + x + y + z) && exits.every(Boolean);
    return (this.#plan = isValid ? { text: route, deadline, end: { x, y, z }, exits } : undefined);
  }

  /** Whether it is due a new route, and stands where one can begin. */
  get wantsRoute(): boolean {
    const { order, planAt, stage } = this.journey;
    if (order === "none" || planAt < 0 || planAt > this.#now || stage !== "walking") return false;
    return this.entity.onGround || this.entity.swimming;
  }

  /** After a failure it tries pushing, and after the next going round again, since the body may be too heavy. */
  get shoves(): boolean {
    return this.journey.setbacks % 2 === 1;
  }

  findRoute(locate: Locate): void {
    const { journey, navigator, habits, entity } = this;
    const goal = this.#goal();
    if (!goal) return;
    if (navigator.mesh.polygons.length === 0) return this.#giveUp("no-mesh");
    const to = locate(this, goal);
    if (!to) return this.#giveUp("no-goal");
    const lookAgain = this.#ticksIn(LOOK_EVERY + LOOK_PER_METRE * distance(entity.position, goal));
    journey.planAt = journey.order === "follow" ? this.#now + lookAgain : -1;

    const { plan } = this;
    if (plan && to.polygon === (plan.exits.at(-1)?.to ?? navigator.mesh.polygons[journey.polygon])) {
      if (distance(plan.end, to.point) > 0)
        this.#setRoute(plan.exits.slice(journey.next), to.point, plan.deadline + lookAgain);
      return;
    }
    const from =
      navigator.locate(entity.position, habits) ?? navigator.locate(entity.position, habits, FARTHEST_RESCUE);
    if (!from) return this.#giveUp("off-mesh");
    const toll = navigator.tollOf(habits, entity);
    const avoided = journey.avoided === "" ? undefined : journey.avoided.split(" ").map(Number);
    const wary = (exit: Exit): number =>
      toll(exit) + AVOIDANCE * avoided!.filter((index) => index === exit.index).length;
    const route = navigator.search.route(from, to, avoided ? wary : toll);
    if (!route) return this.#giveUp("no-route");

    const cost =
      route.cost -
      AVOIDANCE * (avoided?.filter((index) => route.exits.some((exit) => exit.index === index)).length ?? 0);
    if (journey.leastCost === 0 || cost < journey.leastCost - 2) [journey.leastCost, journey.setbacks] = [cost, 0];
    if (!plan) this.#dropAnchor();
    if (journey.outcome !== "arrived" && journey.outcome !== "blocked") journey.outcome = "none";
    journey.polygon = from.polygon.index;
    this.#setRoute(
      route.exits,
      to.point,
      this.#now + this.#ticksIn(PATIENCE_AT_GATES + (3 * route.cost) / this.#speed),
    );
  }

  decide(): void {
    const { journey, entity } = this;
    release(this.controls);
    this.effort = this.wishX = this.wishZ = 0;
    this.heldUpBy = undefined;
    this.hasCompany = false;
    this.priority = this.#now < journey.priorityUntil ? journey.priority : entity.id;
    this.aim = undefined;
    this.quarry = journey.order === "follow" && isEntity(journey.target) ? journey.target : undefined;
    this.yields = entity.onGround && !entity.swimming && journey.stage === "walking";
    this.polygon = journey.route === "" ? undefined : this.navigator.mesh.polygons[journey.polygon];

    const { plan } = this;
    if (plan && journey.stage !== "walking") return this.#cross(plan);
    journey.stage = "walking";
    const goal = this.#goal();
    if (!goal) return;
    if (this.quarry && this.#hasCaughtUp(this.quarry)) return;
    if (plan) return this.#walk(plan);
    if (journey.planAt < 0) this.#forgetRoute();
    // One that never comes to stand, as in a level with no floor, would wait for a route for ever.
    const hasWaited = this.#now - Math.max(journey.planAt, journey.anchoredAt) > this.#ticksIn(PATIENCE_AT_GATES);
    if (this.navigator.mesh.polygons.length === 0) this.#giveUp("no-mesh");
    else if (hasWaited && !this.wantsRoute) this.#giveUp("off-mesh");
    else if (entity.climbing) this.controls.move.y = -1;
  }

  /** Turns the wish, as the crowd has left it, into controls. */
  steer(): Controls {
    const { entity, controls, journey, effort } = this;
    if (effort === 0) return controls;
    if (this.heldUpBy === "walker" && this.#now - journey.queuedAt > this.#ticksIn(PATIENCE / 2))
      journey.queuedAt = this.#now;
    if (entity.swimming && this.aim) this.#swim(this.aim);
    else if (entity.climbing) controls.move.y = -1;
    else runAlong(entity, this.wishX, this.wishZ, effort, this.navigator.pace.speed, controls);
    // A hop gets over a lip that the mesh has missed. Among others, it would end on their heads.
    const { x, z } = entity.velocity;
    const isStalled = this.aim && this.#now - journey.anchoredAt > this.#ticksIn(HOP_AFTER) && x * x + z * z < 0.01;
    controls.jump = Boolean(isStalled) && entity.onGround && !this.hasCompany && !controls.crouch;
    return controls;
  }

  inherit(priority: number): void {
    const { journey } = this;
    const isFading = journey.priorityUntil - this.#now < this.#ticksIn(PATIENCE / 2);
    if (priority > this.priority || (priority === this.priority && !isFading) || priority === this.entity.id) return;
    journey.priority = this.priority = priority;
    journey.priorityUntil = this.#now + this.#ticksIn(PATIENCE);
  }

  canStep(x: number, z: number, length: number): boolean {
    const { entity, navigator } = this;
    // One with no order has not kept track of where it is.
    const polygon = (this.polygon ??= navigator.locate(entity.position, this.habits)?.polygon);
    return polygon !== undefined && navigator.canStep(polygon, entity, x * length, z * length);
  }

  /** The route is along the bottom, and may lead under something. */
  #swim(aim: Vec3): void {
    const { entity, controls, polygon } = this;
    swimTo(entity, aim, controls);
    if (polygon?.isWet && entity.position.y > closestPoint(polygon, entity.position).y + AT_LINK) controls.move.y = -1;
  }

  get #now(): number {
    return this.navigator.world.ticks;
  }

  get #speed(): number {
    const top = this.navigator.pace.speed;
    return Math.max(0.01, Math.min(top, this.habits.speed || top));
  }

  #ticksIn(seconds: number): number {
    return Math.ceil(seconds * this.navigator.world.manager.tickRate);
  }

  /** An order ends with the entity that it is about. */
  #goal(): Vec3 | undefined {
    const { journey } = this;
    if (journey.order === "none") return undefined;
    if (journey.order === "goTo") return journey.goal;
    if (isEntity(journey.target)) return journey.target.position;
    journey.order = "none";
    journey.route = "";
    return undefined;
  }

  #walk(plan: Plan): void {
    const { journey, entity, habits } = this;
    const { position } = entity;
    if (!this.#keepTrack(plan)) return;
    const { exits, end } = this.plan!;
    const left = flatDistance(position, end);
    const isNearEnd = exits.length - journey.next <= 2 && Math.abs(position.y - end.y) < 1.5 * BAND_HEIGHT;
    // An end from before the last order is none to arrive at.
    if (isNearEnd && !this.quarry && journey.planAt < 0 && left <= habits.reach) return this.#arrive();

    let first = journey.next;
    while (first < exits.length && !exits[first].link && gapTo(exits[first], position) < AT_CORNER) first++;
    const { point: corner, at } = nextCorner(position, exits, first, end);
    const link = exits.at(at)?.link;
    const isLastLeg = at === exits.length;
    const point = isLastLeg && this.quarry && this.#isBeside(this.quarry.position, end) ? this.quarry.position : corner;
    const way = flatDistance(position, point);
    if (isLastLeg && way < AT_CORNER) return this.#waitAtEnd();
    if (this.#waitsAtGate(exits)) return;
    if (link && way < AT_LINK && (entity.onGround || entity.swimming)) return this.#beginCrossing(exits[at], at);
    const patience = this.#now - journey.queuedAt < this.#ticksIn(PATIENCE) ? PATIENCE_IN_CROWDS : PATIENCE;
    if (this.#now > plan.deadline || !this.#makesHeadway(patience, point))
      return void this.#setBack(exits.at(journey.next));
    if (way === 0) return;

    const keepsOff = this.quarry && isLastLeg && habits.keepDistance > 0;
    const stopsIn = keepsOff ? Math.min(way, gapBetween(entity, this.quarry!) - habits.keepDistance) : way;
    const { speed } = this.navigator.pace;
    this.effort = Math.min(this.#speed / speed, link || isLastLeg ? effortToStop(Math.max(0, stopsIn), speed) : 1);
    this.wishX = (point.x - position.x) / way;
    this.wishZ = (point.z - position.z) / way;
    this.room = link || isLastLeg ? way : Infinity;
    this.aim = point;
    this.exits = exits;
    this.passed = journey.next;
    if (this.polygon!.isLow) this.controls.crouch = true;
  }

  /** Follows which polygon it is on. False if it has left its route. */
  #keepTrack(plan: Plan): boolean {
    const { position, onGround } = this.entity;
    const { polygon } = this;
    if (!polygon) return this.#forgetRoute();
    const found = covers(polygon, position) ? polygon : polygonNear(polygon, position, 4);
    const { min, max } = found ?? polygon;
    const isOffLevel = onGround && (position.y < min.y - BAND_HEIGHT || position.y > max.y + 1.5 * BAND_HEIGHT);
    if (found === polygon && !isOffLevel) return true;
    return found && !isOffLevel ? this.#enter(found, plan) : this.#staysNear(polygon, plan, isOffLevel);
  }

  /** Whether one who is not on its route's polygon may still keep to the route. */
  #staysNear(polygon: Polygon, plan: Plan, isOffLevel: boolean): boolean {
    const { position, onGround, swimming } = this.entity;
    const { anchor } = this.journey;
    // One who was off the mesh when it planned is still on its way there.
    const gapBefore = flatDistance(closestPoint(polygon, anchor), anchor);
    const leeway = Math.max(STRAY, Math.min(gapBefore, FARTHEST_RESCUE) + 0.1);
    const isFarOff = flatDistance(closestPoint(polygon, position), position) > leeway;
    if (isFarOff && !onGround && !swimming)
      return this.#makesHeadway(PATIENCE) && this.#now <= plan.deadline ? false : this.#strayed();
    const hasChangedLevel = isOffLevel && Math.abs(position.y - anchor.y) > BAND_HEIGHT / 2;
    return isFarOff || hasChangedLevel ? this.#strayed() : true;
  }

  /** It has walked onto another polygon. False if no way leads back to its route from there. */
  #enter(found: Polygon, plan: Plan): boolean {
    const { journey } = this;
    const { position } = this.entity;
    const { exits } = plan;
    const polygon = this.polygon!;
    this.polygon = found;
    journey.polygon = found.index;
    const ahead = exits.slice(journey.next, journey.next + EXITS_AHEAD);
    const linkAt = ahead.findIndex(({ link }) => link);
    if (linkAt >= 0) ahead.length = linkAt;
    const passed = ahead.findIndex(({ to }) => to === found);
    if (passed >= 0) {
      journey.next += passed + 1;
      return true;
    }
    // It has been nudged aside, and joins the route again as far on as it can.
    const onRoute = [polygon, ...ahead.map(({ to }) => to)];
    for (let skipped = onRoute.length - 1; skipped >= 0; skipped--) {
      const back = found.exits.find(({ to, link }) => to === onRoute[skipped] && !link);
      if (!back) continue;
      this.#setRoute([back, ...exits.slice(journey.next + skipped)], plan.end, plan.deadline);
      return true;
    }
    const around = this.navigator.search.route(
      { polygon: found, point: position },
      { polygon, point: polygon.centre },
      this.navigator.tollOf(this.habits, this.entity),
    );
    if (!around) return this.#forgetRoute();
    this.#setRoute([...around.exits, ...exits.slice(journey.next)], plan.end, plan.deadline);
    return true;
  }

  /** Opens, waits for or gives up on the doors and lifts just ahead. */
  #waitsAtGate(exits: readonly Exit[]): boolean {
    const { journey, entity, habits, navigator } = this;
    const { gates } = navigator;
    const inside = this.polygon!.gate;
    if (inside && habits.opensDoors && !gates.entityOf(inside)?.config.startOpen) gates.operate(inside, entity);
    for (let at = journey.next; at < exits.length && at < journey.next + EXITS_AHEAD; at++) {
      const exit = exits[at];
      const { to, link } = exit;
      if (to.gate || to.deck || to.isLow || link) {
        const gap = gapTo(exit, entity.position);
        if (gap > OPENING_DISTANCE) return false;
        const passage = navigator.passage(exit, habits, entity);
        if (passage === "shut") return !this.#setBack(undefined, false);
        if (to.isLow && gap < WAITING_DISTANCE && habits.crouches) this.controls.crouch = true;
        if (to.gate && habits.opensDoors && !gates.entityOf(to.gate)?.config.startOpen) gates.operate(to.gate, entity);
        if (passage === "soon" && gap < WAITING_DISTANCE + this.#speed / 6) {
          if (!this.#makesHeadway(PATIENCE_AT_GATES)) this.#setBack(exit);
          return true;
        }
      }
      if (link) return false;
    }
    return false;
  }

  #beginCrossing(exit: Exit, at: number): void {
    const { journey, entity, navigator } = this;
    const link = exit.link!;
    if (link.kind === "teleporter" && this.#isExitTaken(link)) {
      if (!this.#makesHeadway(2 * PATIENCE)) this.#setBack(exit);
      return;
    }
    if (link.kind === "lift") navigator.gates.operate(link.model!, entity);
    journey.stage = link.kind === "lift" ? "riding" : "run-up";
    journey.next = at;
    this.#dropAnchor();
    this.#cross(this.plan!);
  }

  #cross({ exits }: Plan): void {
    const { journey, entity, navigator } = this;
    const exit = exits.at(journey.next);
    const link = exit?.link;
    this.yields = false;
    if (!link || journey.stage === "walking") return void this.#forgetRoute();
    if (this.#now - journey.anchoredAt > this.#ticksIn(2 * link.seconds + PATIENCE)) return void this.#setBack(exit);

    if (journey.stage === "riding") {
      if (!navigator.gates.isAway(link.model!)) return;
      journey.stage = "run-up";
    }
    if (link.via && journey.stage !== "thrown" && this.#isThrown(link)) journey.stage = "thrown";
    if (link.via) copy(entity.position, journey.anchor);
    if (hasMissed(link, journey.stage, entity)) return void this.#setBack(exit);
    if (!hasCrossed(link, exit.to, journey.stage, entity)) {
      journey.stage = cross(link, journey.stage, entity, navigator.pace, this.controls);
      return;
    }
    journey.stage = "walking";
    journey.next++;
    journey.polygon = exit.to.index;
    this.#dropAnchor();
    if (journey.order === "none") journey.route = "";
    this.decide();
  }

  #isThrown({ kind, model }: Link): boolean {
    const { position, velocity, box, world } = this.entity;
    if (kind === "teleporter")
      return distance(position, this.journey.anchor) > 1 + velocity.length() / world.manager.tickRate;
    const pad = this.navigator.gates.entityOf(model!);
    if (!pad) return false;
    // As the world finds touches: it may have passed right through in one tick.
    const [from, to] = [this.journey.anchor, position].map((point) => new Vector3().subVectors(point, pad.position));
    const hit = world.level.model(model!).traceBox(from, to, box!, ~0);
    return hit.startSolid || hit.fraction < 1;
  }

  /** Whoever stands at a teleporter's exit would be killed. */
  #isExitTaken({ model }: Link): boolean {
    const { entity } = this;
    const exit = this.navigator.gates.entityOf(model!)?.config.target as Entity | null | undefined;
    if (!isEntity(exit)) return false;
    const room = entity.box!.clone().translate(exit.position);
    return entity.world.within(room).some((other) => other !== entity && other.solid && other.box);
  }

  /** Tells of coming within reach of the entity that it follows. True once it is near enough to stand. */
  #hasCaughtUp(quarry: Entity): boolean {
    const { journey, entity, habits } = this;
    const near = habits.keepDistance + habits.reach;
    const gap = gapBetween(entity, quarry);
    if (gap > near + 1 && journey.outcome === "arrived") journey.outcome = "none";
    if (gap > near) return false;
    // One on the other side of a wall is not near.
    const middle = quarry.bounds().getCenter(entity.eye());
    if (gap > 0.05 && entity.world.level.traceRay(entity.eye(), middle).fraction < 1 && !quarry.brushModel)
      return false;
    if (journey.outcome !== "arrived") this.news = "arrived";
    journey.outcome = "arrived";
    journey.setbacks = journey.leastCost = 0;
    journey.avoided = "";
    this.yields = false;
    if (gap > habits.keepDistance + 0.01) return false;
    this.#waitAtEnd();
    return true;
  }

  /** The target may stand a little off the mesh, and is then walked at directly. */
  #isBeside(target: Vec3, end: Vec3): boolean {
    const polygon = this.polygon!;
    return (
      Math.abs(target.y - end.y) < 2 &&
      (flatDistance(target, end) < STRAY || polygonNear(polygon, target, 2) !== undefined)
    );
  }

  #waitAtEnd(): void {
    const { journey, plan } = this;
    if (journey.order !== "follow" && journey.planAt < 0) return this.#arrive();
    this.#dropAnchor();
    if (plan && plan.deadline < this.#now + this.#ticksIn(PATIENCE)) {
      this.#setRoute(plan.exits.slice(journey.next), plan.end, this.#now + this.#ticksIn(PATIENCE_AT_GATES));
    }
  }

  #arrive(): void {
    const { journey } = this;
    this.news = journey.outcome = "arrived";
    journey.route = "";
    if (journey.order === "goTo") journey.order = "none";
  }

  /** False once it has for too long got no nearer to a point, or without one has stayed in one place. */
  #makesHeadway(seconds: number, toward?: Vec3): boolean {
    const { journey } = this;
    const { position } = this.entity;
    const { anchor } = journey;
    const gain = toward ? distance(anchor, toward) - distance(position, toward) : distance(anchor, position);
    if (gain > this.#speed * HEADWAY) this.#dropAnchor();
    return this.#now - journey.anchoredAt <= this.#ticksIn(seconds);
  }

  #dropAnchor(): void {
    copy(this.entity.position, this.journey.anchor);
    this.journey.anchoredAt = this.#now;
  }

  #strayed(): false {
    return this.#setBack(this.plan?.exits.at(this.journey.next));
  }

  /** Plans again, and avoids an exit at which it has failed. Failing too often without getting nearer is being stuck. */
  #setBack(exit: Exit | undefined, counts = true): false {
    const { journey } = this;
    if (exit) journey.avoided = [...journey.avoided.split(" ").slice(-2 * MOST_SETBACKS), exit.index].join(" ").trim();
    this.#forgetRoute();
    if (!counts || journey.order === "none" || ++journey.setbacks <= MOST_SETBACKS) return false;
    journey.setbacks = journey.leastCost = 0;
    journey.avoided = "";
    this.#giveUp("blocked");
    return false;
  }

  #forgetRoute(): false {
    const { journey } = this;
    journey.route = "";
    journey.stage = "walking";
    journey.planAt = this.#now;
    return false;
  }

  /** A follower first goes on to where its target last could be reached. It then tells of it once, and tries again now and then. */
  #giveUp(reason: Journey["outcome"]): void {
    const { journey, plan } = this;
    if (journey.order === "follow" && plan && distance(this.entity.position, plan.end) > FARTHEST_RESCUE) {
      // Its target may only be in mid-jump.
      journey.planAt = this.#now + this.#ticksIn(RETRY_AFTER / 2);
      return;
    }
    if (journey.outcome === "none" || journey.outcome === "arrived") this.news = "stuck";
    journey.outcome = reason;
    journey.planAt = this.#now + this.#ticksIn(RETRY_AFTER);
    if (journey.order === "follow") return;
    journey.order = "none";
    journey.route = "";
  }

  #setRoute(exits: readonly Exit[], { x, y, z }: Vec3, deadline: number): void {
    const text = [this.navigator.stamp, deadline, x, y, z, ...exits.map(({ index }) => index)].join(" ");
    // Adding zero turns -0 into the 0 that the text reads as.
    this.#plan = { text, deadline, end: { x: x + 0, y: y + 0, z: z + 0 }, exits };
    this.journey.route = text;
    this.journey.next = 0;
  }
}

function copy(from: Vec3, to: { x: number; y: number; z: number }): void {
  to.x = from.x;
  to.y = from.y;
  to.z = from.z;
}

function gapTo({ left, right }: Exit, point: Vec3): number {
  return flatDistance(between(left, right, partAlong(left, right, point)), point);
}

/** The distance between two entities' bodies. */
function gapBetween(walker: Entity, other: Entity): number {
  const { position } = walker;
  const box = walker.box!;
  const { min, max } = other.bounds(BOUNDS);
  const x = Math.max(0, min.x - position.x - box.max.x, position.x + box.min.x - max.x);
  const y = Math.max(0, min.y - position.y - box.max.y, position.y + box.min.y - max.y);
  const z = Math.max(0, min.z - position.z - box.max.z, position.z + box.min.z - max.z);
  return Math.sqrt(x * x + y * y + z * z);
}
