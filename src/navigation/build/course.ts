/** A level with its brush entities as they start, and a real walker that tries links in it. */
import { Box3, Vector3 } from "three";
import {
  Contents,
  type EntityWalker,
  exact,
  type Level,
  MAP_UNIT,
  TraceResult,
  type Tracer,
} from "../../world/public.js";
import type { Vec3 } from "../../world/public.js";
import { boxOf, type WalkingBody, walkerOf } from "../body.js";
import { cross, effortToStop, hasCrossed, hasMissed, newControls, type Pace, release, runTo } from "../crossing.js";
import type { Stage } from "../crossing.js";
import { distance, flatDistance, type Link, type Polygon } from "../mesh.js";
import { type Feature, type Features, featuresOf, type Gate, type Thrower } from "./features.js";

/** What a walker did on a link. */
export interface Trial {
  /** Where it got to. Undefined if it missed, was hurt or ran out of time. */
  readonly end: Vector3 | undefined;
  readonly seconds: number;
  readonly climbed: boolean;
  /** The highest point after a throw, if there was one. */
  readonly apex: Vector3 | undefined;
}

const STEP = 1 / 60;
/** A walker that has not got this many metres on in this many ticks is blocked. */
const LEAST_WAY = 0.15;
const PATIENCE = 16;
const MOST_TICKS = 900;
/** After it lands, a walker must be able to stay. */
const TICKS_TO_STOP = 10;
/** As the stock pad aims: the feet pass this far above its target. */
const PAD_CLEARANCE = 8 * MAP_UNIT;

export class Course implements Tracer {
  readonly level: Level;
  readonly features: Features;
  readonly box: Box3;
  readonly walker: EntityWalker;
  readonly pace: Pace;
  /** The `Contents` that stop the body. */
  readonly mask: number;
  /** The least upward part of a floor's normal. */
  readonly walkable: number;
  /** The brush entities that traces meet. */
  #solids: readonly Feature[] = [];
  readonly #crouching: Box3;
  readonly #controls = newControls();
  readonly #result = new TraceResult();
  readonly #other = new TraceResult();
  readonly #room = new Box3();
  readonly #from = new Vector3();
  readonly #to = new Vector3();
  readonly #localFrom = new Vector3();
  readonly #localTo = new Vector3();

  constructor(level: Level, body: WalkingBody) {
    this.level = level;
    this.features = featuresOf(level);
    this.box = boxOf(body);
    this.walker = walkerOf(level, body, this);
    const { speed, maxSlope, crouchHeight } = this.walker.movement;
    this.pace = { speed, gravity: this.walker.gravity };
    this.mask = Contents.solid | Contents.playerClip | (body.isPlayer ? 0 : Contents.monsterClip);
    this.walkable = exact.cos(maxSlope);
    this.#crouching = this.box.clone();
    this.#crouching.max.y = this.box.min.y + crouchHeight;
    this.arrange();
  }

  /** Puts every gate where it starts, but for one that is open and one that has moved up by its `rise`. */
  arrange({ open = 0, raised }: { open?: number; raised?: Gate } = {}): void {
    const gates = this.features.gates.filter(({ model }) => model !== open && model !== raised?.model);
    const up = new Vector3(0, raised?.rise ?? 0, 0);
    const moved = raised && {
      ...raised,
      position: raised.position.clone().add(up),
      bounds: raised.bounds.clone().translate(up),
    };
    this.#solids = [...this.features.walls, ...gates, ...(moved ? [moved] : [])];
  }

  traceBox(from: Vector3, to: Vector3, box: Box3, mask: number, result: TraceResult): TraceResult {
    return this.#traceAmong(this.#solids, from, to, box, mask, result);
  }

  contentsAt(point: Vector3): number {
    return this.level.contentsAt(point);
  }

  /** Moves the body. The result lasts until the next. */
  sweep(from: Vector3, to: Vector3): TraceResult {
    return this.traceBox(from, to, this.box, this.mask, this.#result);
  }

  /** Moves the crouching body among what never moves. */
  sweepWalls(from: Vector3, to: Vector3): TraceResult {
    return this.#traceAmong(this.features.walls, from, to, this.#crouching, this.mask, this.#result);
  }

  /** Where the body really stands, near a point of the mesh. */
  settle({ x, y, z }: Vec3): Vector3 | undefined {
    for (const lift of [0.4, 0.1, 0.9, -0.3]) {
      const hit = this.sweep(new Vector3(x, y + lift, z), new Vector3(x, y - 1.2, z));
      if (!hit.startSolid) return hit.normal.y >= this.walkable ? hit.point.clone() : undefined;
    }
    return undefined;
  }

  /** Crosses a link from `start`. Without the polygon `to`, a throw may end wherever the walker comes to rest. */
  try(link: Link, to: Polygon | undefined, start: Vec3 = link.start): Trial {
    const { walker } = this;
    const { position } = walker;
    const [before, anchor] = [new Vector3(), new Vector3().copy(start)];
    const trial = {
      end: undefined as Vector3 | undefined,
      seconds: 0,
      climbed: false,
      apex: undefined as Vector3 | undefined,
    };
    const thrownBy: Thrower[] = [];
    let stage: Stage = "run-up";
    let lastThrow = 0;
    walker.teleport(anchor);
    release(this.#controls);
    walker.walk(this.#controls, STEP);

    for (let tick = 1; tick <= MOST_TICKS; tick++) {
      stage = cross(link, stage, walker, this.pace, this.#controls);
      before.copy(position);
      walker.walk(this.#controls, STEP);
      trial.seconds = tick * STEP;
      trial.climbed ||= walker.climbing;
      if (this.#isHarmed(before)) break;

      const thrower = this.#touched(this.features.throwers, before);
      if (thrower) {
        const isAgain = thrownBy.includes(thrower) && tick > lastThrow + 1;
        if (isAgain || (stage !== "thrown" && thrower.model !== link.model)) break;
        thrownBy.push(thrower);
        [stage, lastThrow] = ["thrown", tick];
        this.#throw(thrower);
        trial.apex ??= position.clone();
        continue;
      }
      if (trial.apex && position.y > trial.apex.y) trial.apex.copy(position);

      const isAtRest = stage === "thrown" && walker.onGround && tick > lastThrow + 1;
      if (to ? hasCrossed(link, to, stage, walker) : isAtRest) {
        const end = position.clone();
        if (this.#canStop(to ? link.end : end)) trial.end = end;
        break;
      }
      if (to && (hasMissed(link, stage, walker) || this.#hasFallenPast(link, stage))) break;
      if (tick % PATIENCE > 0) continue;
      const isAtTopOfFlight = !walker.onGround && !walker.swimming && walker.velocity.y < -1;
      if (distance(anchor, position) < LEAST_WAY * Math.min(1, this.pace.speed / 4) && !isAtTopOfFlight) break;
      anchor.copy(position);
    }
    return trial;
  }

  #hasFallenPast({ end, via, steers }: Link, stage: Stage): boolean {
    const { position, velocity, swimming } = this.walker;
    if (swimming || velocity.y >= 0 || (stage === "thrown" && steers === "never")) return false;
    return position.y < (via && stage !== "thrown" ? via.y - 4 : end.y - 2);
  }

  #canStop(end: Vec3): boolean {
    const { walker, pace } = this;
    const before = walker.position.clone();
    for (let tick = 0; tick < TICKS_TO_STOP; tick++) {
      release(this.#controls);
      runTo(walker, end, effortToStop(flatDistance(walker.position, end), pace.speed), pace, this.#controls);
      walker.walk(this.#controls, STEP);
    }
    return (
      (walker.onGround || walker.swimming) && !this.#isHarmed(before) && !this.#touched(this.features.throwers, before)
    );
  }

  #isHarmed(before: Vector3): boolean {
    const { position } = this.walker;
    const feet = this.#to.copy(position).setY(position.y + this.box.min.y + MAP_UNIT);
    if (feet.y < this.level.bounds.min.y || this.level.contentsAt(feet) & (Contents.lava | Contents.slime)) return true;
    return this.#touched(this.features.hazards, before) !== undefined;
  }

  /** The first trigger that the walker has met on its way from `before`. */
  #touched<Trigger extends Feature>(triggers: readonly Trigger[], before: Vector3): Trigger | undefined {
    const { position } = this.walker;
    const room = this.#roomOf(before, position, this.box);
    return triggers.find((trigger) => {
      if (!trigger.bounds.intersectsBox(room)) return false;
      const hit = this.#traceFeature(trigger, before, position, this.box, ~0);
      return hit.startSolid || hit.fraction < 1;
    });
  }

  #throw({ kind, target, velocity }: Thrower): void {
    const { walker } = this;
    if (kind === "teleporter") walker.teleport(target!);
    if (kind === "teleporter" || !target) return void walker.velocity.copy(velocity);
    const rise = target.y + PAD_CLEARANCE - walker.position.y - this.box.min.y;
    const time = Math.sqrt((2 * Math.max(rise, PAD_CLEARANCE)) / walker.gravity);
    walker.velocity
      .subVectors(target, walker.position)
      .divideScalar(time)
      .setY(walker.gravity * time);
  }

  #traceAmong(solids: readonly Feature[], from: Vector3, to: Vector3, box: Box3, mask: number, result: TraceResult) {
    // An end may be the last answer's own point.
    const start = this.#from.copy(from);
    const end = this.#to.copy(to);
    this.level.traceBox(start, end, box, mask, result);
    if (solids.length === 0) return result;
    const room = this.#roomOf(start, end, box);
    for (const solid of solids) {
      if (!solid.bounds.intersectsBox(room)) continue;
      const hit = this.#traceFeature(solid, start, end, box, mask);
      result.startSolid ||= hit.startSolid;
      result.allSolid ||= hit.allSolid;
      if (hit.fraction >= result.fraction) continue;
      result.fraction = hit.fraction;
      result.surfaceFlags = hit.surfaceFlags;
      result.normal.copy(hit.normal);
      result.point.addVectors(hit.point, solid.position);
    }
    return result;
  }

  #traceFeature({ shape, position }: Feature, from: Vector3, to: Vector3, box: Box3, mask: number): TraceResult {
    return shape.traceBox(
      this.#localFrom.subVectors(from, position),
      this.#localTo.subVectors(to, position),
      box,
      mask,
      this.#other,
    );
  }

  #roomOf(from: Vector3, to: Vector3, box: Box3): Box3 {
    const room = this.#room;
    room.min.copy(from).min(to).add(box.min);
    room.max.copy(from).max(to).add(box.max);
    return room.expandByScalar(MAP_UNIT);
  }
}
