import { Vector3 } from "three";
import { Surface } from "../flags.js";
import { UNIT } from "../map-units.js";
import type { Hull } from "./hull.js";
import type { Slider } from "./slider.js";
import { leaveGround, type WalkCommand, type WalkerState } from "./walker-state.js";

/** How far a climber feels for the ladder. */
const REACH = 2 * UNIT;
/** One who steps off a ladder's top feels for its face this far down. */
const BELOW_EDGE: Readonly<Vector3> = new Vector3(0, -2 * UNIT, 0);
const UNDERFOOT: Readonly<Vector3> = new Vector3(0, -0.25 * UNIT, 0);
/** A face whose normal points up or down by more than this is a ladder's end, not its front. */
const FLATTEST = 0.7;
/** The parts of a move that must lead into a ladder to take hold, and away from it to go down. */
const TAKING_HOLD = 0.5;
const BACKING_OFF = 0.1;
/** A climber who heads down more steeply than this slope, 30 degrees, descends. */
const DESCENDING = 0.577;
/** In metres a second: how hard a push tears a climber off, and how fast one moves onto the ledge at the top. */
const TORN_OFF = 10 * UNIT;
const ONTO_LEDGE = 2;
/** The part of the climbing speed at which a climber moves sideways. */
const SIDEWAYS = 0.5;

/**
 * Climbing on faces with `Surface.ladder`. While a walker climbs, its `groundNormal` and `groundFlags` are the ladder's.
 * Nothing is traced for a walker who meets no ladder and leaves no ledge.
 */
export class Ladder {
  private readonly hull: Hull;
  private readonly slider: Slider;
  private readonly offset = new Vector3();
  private readonly below = new Vector3();

  constructor(hull: Hull, slider: Slider) {
    this.hull = hull;
    this.slider = slider;
  }

  /** Takes hold of a ladder that a walker has bumped into, if the move leads into it. */
  meet(state: WalkerState, { move }: WalkCommand, normal: Vector3): void {
    const into = 0 - move.x * normal.x - move.z * normal.z;
    if (!(into > TAKING_HOLD * Math.sqrt(move.x * move.x + move.z * move.z))) return;
    this.offset.copy(normal).multiplyScalar(-REACH);
    if (this.feel(state, state.position)) state.velocity.set(0, 0, 0);
  }

  /** Takes hold of any ladder below the edge that a walker has just stepped over, coming from `start`. */
  leaveEdge(state: WalkerState, start: Vector3): void {
    const way = this.offset.subVectors(start, state.position).setY(0);
    const length = Math.sqrt(way.x * way.x + way.z * way.z);
    if (length === 0) return;
    way.multiplyScalar(1 + REACH / length);
    const below = this.below.copy(this.hull.traceBy(state.position, BELOW_EDGE).point);
    if (this.feel(state, below)) state.velocity.set(0, 0, 0);
  }

  /** Climbs for one step. False if the climber has let go instead, and must walk or fall. */
  climb(state: WalkerState, { move, crouch }: WalkCommand, step: number): boolean {
    const { hull, slider } = this;
    const { position, velocity, groundNormal: normal } = state;
    const speed = hull.rules.climbSpeed;
    const effort = Math.sqrt(move.x * move.x + move.y * move.y + move.z * move.z);
    if (velocity.dot(normal) > TORN_OFF || (crouch && effort === 0)) return letGo(state);
    this.offset.copy(normal).multiplyScalar(-REACH);
    if (!this.feel(state, position)) {
      if (velocity.y > 0) velocity.addScaledVector(normal, -ONTO_LEDGE);
      return letGo(state);
    }

    const level = Math.sqrt(normal.x * normal.x + normal.z * normal.z);
    const into = (0 - move.x * normal.x - move.z * normal.z) / level;
    const across = (move.x * normal.z - move.z * normal.x) / level;
    const isBackingOff = into < -BACKING_OFF * effort;
    if (isBackingOff && hull.traceBy(position, UNDERFOOT).normal.y >= hull.rules.walkable) {
      velocity.set(0, 0, 0);
      return letGo(state);
    }

    const pace = speed / Math.max(1, effort);
    const along = Math.sqrt(into * into + move.y * move.y);
    const up = pace * (isBackingOff || move.y < -DESCENDING * into ? -along : along);
    // A climber who faces the ladder a little askew stays on it.
    const side = Math.abs(across) > along ? pace * across * SIDEWAYS : 0;
    slider.velocity.x = (side * normal.z - up * normal.x * normal.y) / level;
    slider.velocity.y = up * level;
    slider.velocity.z = (0 - side * normal.x - up * normal.z * normal.y) / level;
    slider.position.copy(position);
    slider.floor.set(0, 0, 0);
    slider.duration = step;
    slider.slide();
    position.copy(slider.position);
    velocity.copy(slider.velocity);
    return true;
  }

  /** Puts the walker on the ladder that is within `offset` of a place, if there is one. */
  private feel(state: WalkerState, from: Vector3): boolean {
    const hit = this.hull.traceBy(from, this.offset);
    if (hit.fraction === 1 || !(hit.surfaceFlags & Surface.ladder) || Math.abs(hit.normal.y) >= FLATTEST) return false;
    state.position.copy(hit.point);
    state.groundNormal.copy(hit.normal);
    state.groundFlags = hit.surfaceFlags;
    state.climbing = true;
    state.onGround = false;
    state.coyoteTime = 0;
    return true;
  }
}

function letGo(state: WalkerState): false {
  leaveGround(state);
  return false;
}
