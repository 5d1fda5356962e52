import { type Box3, Vector3 } from "three";
import { checkOptions } from "../../core/checks.js";
import { GuffError } from "../../core/errors.js";
import { Hull, WALKABLE } from "./hull.js";
import { followSlope, Slider } from "./slider.js";
import { UNIT } from "../map-units.js";
import { Steering } from "./steering.js";
import type { Tracer } from "../trace-result.js";
import type { WalkCommand, WalkerState } from "./walker-state.js";

const COMMAND_KEYS = ["move", "jump", "crouch"] as const;

export const GRAVITY = 800 * UNIT;
const JUMP_SPEED = 270 * UNIT;
/** Lifts a swimmer's feet 76 units, onto a bank well above the water. */
const VAULT_SPEED = 350 * UNIT;
const SURFACING_SPEED = 100 * UNIT;
/** A swimmer who heads down more steeply than this slope wants to dive, not to climb out. */
const DIVING = 0.5;
/** A push off the ground faster than this is a throw; a slower one is rounding, or a nudge. */
const LIFT_OFF_SPEED = 10 * UNIT;
/** Stepping up must gain this much way, squared, over sliding: any less is rounding. */
const WORTH_A_STEP = 1e-12;

const UP = upBy(32);
/** A walker rests a skin above the ground and needs another to clear an edge, so stairs of 18 take a little more. */
const STEP_UP = upBy(18.25);
const STEP_DOWN = upBy(-18.5);
/** Two skins: ground this near is underfoot. */
const UNDERFOOT = upBy(-0.25);
const PLAYER_MIDDLE = 4 * UNIT;
const WAIST = upBy(2);
const SHOULDERS = upBy(18);
const OVERHEAD = upBy(64);
const VAULT = upBy(64);
/** How far ahead a swimmer feels for a bank. */
const ARM = 4 * UNIT;
/** A steep slope lets a walker slip at least half of this; where one slips under a tenth of it, one is wedged. */
const SLIP = upBy(-2);

/**
 * The rules of walking: a function from a state and a command to the next state. The object holds only scratch space,
 * so one serves any number of walkers. It uses only arithmetic that every JavaScript engine rounds alike.
 */
export class Movement {
  private readonly hull: Hull;
  private readonly slider: Slider;
  private readonly gravity: number;
  private readonly steering = new Steering();
  private readonly start = new Vector3();
  private readonly startVelocity = new Vector3();
  private readonly offset = new Vector3();

  constructor(tracer: Tracer, gravity = GRAVITY) {
    this.gravity = gravity;
    this.hull = new Hull(tracer);
    this.slider = new Slider(this.hull);
  }

  /** Gives the walkers that follow another size than a player's. */
  setBoxes(standing: Box3, crouching: Box3): void {
    const { hull } = this;
    hull.standing = standing;
    hull.crouching = crouching;
    hull.rise = (standing.min.y + standing.max.y) / 2 - PLAYER_MIDDLE;
  }

  /** Advances `state`, in place, by `step` seconds. */
  advance(state: WalkerState, command: WalkCommand, step: number): void {
    checkOptions(command, COMMAND_KEYS, "walk");
    const { move } = command;
    if (!(step >= 0 && step < Infinity) || !move || !Number.isFinite(move.x + move.y + move.z)) {
      throw badCommand(command, step);
    }
    this.steering.duration = step;
    state.stepped = 0;
    if (!command.jump) state.jumpHeld = false;
    if (state.noclip) this.fly(state, command);
    else if (this.takePosture(state, command)) this.walk(state, command);
  }

  private fly(state: WalkerState, command: WalkCommand): void {
    const { position, velocity } = state;
    leaveGround(state);
    state.swimming = state.crouching = false;
    this.steering.steer(state, command);
    position.x += velocity.x * this.steering.duration;
    position.y += velocity.y * this.steering.duration;
    position.z += velocity.z * this.steering.duration;
  }

  /** Stands if asked to and able, and gets out of solid. False if there is no way out. */
  private takePosture(state: WalkerState, command: WalkCommand): boolean {
    const { hull } = this;
    hull.low = state.crouching = Boolean(command.crouch);
    if (hull.fits(state.position)) return true;
    hull.low = true;
    if (!hull.fits(state.position) && !hull.escape(state.position)) {
      state.velocity.set(0, 0, 0);
      return false;
    }
    hull.low = false;
    hull.low = state.crouching = state.crouching || !hull.fits(state.position);
    return true;
  }

  private walk(state: WalkerState, command: WalkCommand): void {
    const { position, velocity } = state;
    state.swimming = this.hull.isWet(position, WAIST);
    if (state.swimming || liftsOff(velocity, state.groundNormal)) leaveGround(state);
    if (state.onGround && command.jump && !state.jumpHeld) {
      state.jumpHeld = true;
      velocity.y = JUMP_SPEED;
      leaveGround(state);
    }

    this.steering.steer(state, command);
    if (state.onGround) followSlope(velocity, state.groundNormal);
    if (state.swimming) this.climbBank(state);

    // Half of gravity before the move and half after gives the true parabola at any tick rate.
    const halfFall = state.onGround || state.swimming ? 0 : (this.gravity * this.steering.duration) / 2;
    velocity.y -= halfFall;
    this.travel(state);
    this.findGround(state);
    if (!state.onGround) velocity.y -= halfFall;
  }

  /** Slides, and if something is in the way, tries the same move from a stair's height and keeps the better one. */
  private travel(state: WalkerState): void {
    const { hull, slider, start, startVelocity } = this;
    const { position, velocity } = state;
    start.copy(position);
    startVelocity.copy(velocity);
    this.slideFrom(start, state);
    position.copy(slider.position);
    velocity.copy(slider.velocity);
    if (!slider.blocked) return;
    // A rising walker steps only near the ground, or every ledge passed would add to the jump.
    const rising = !state.onGround && !state.swimming && startVelocity.y > 0;
    if (rising && hull.traceBy(start, STEP_DOWN).fraction === 1) return;

    const raised = hull.traceBy(start, STEP_UP).point;
    this.offset.subVectors(start, raised);
    this.slideFrom(raised, state);
    const landing = hull.traceBy(slider.position, this.offset);
    if (landing.fraction < 1 && landing.normal.y < WALKABLE) return;
    if (!this.gainsWay(landing.point, position)) return;
    state.stepped = landing.point.y - position.y;
    position.copy(landing.point);
    velocity.copy(slider.velocity);
  }

  private slideFrom(from: Vector3, state: WalkerState): void {
    const { slider } = this;
    slider.position.copy(from);
    slider.velocity.copy(this.startVelocity);
    slider.floor.copy(state.groundNormal);
    slider.duration = this.steering.duration;
    slider.slide();
  }

  private gainsWay(place: Vector3, rival: Vector3): boolean {
    const { x, z } = this.start;
    const way = (place.x - x) * (place.x - x) + (place.z - z) * (place.z - z);
    return way > (rival.x - x) * (rival.x - x) + (rival.z - z) * (rival.z - z) + WORTH_A_STEP;
  }

  /** Puts the feet on any ground just below. One who was on the ground also follows it down stairs and over crests. */
  private findGround(state: WalkerState): void {
    const { position, velocity } = state;
    const wasOnGround = state.onGround;
    const hit = this.hull.traceBy(position, wasOnGround ? STEP_DOWN : UNDERFOOT);
    leaveGround(state);
    if (hit.fraction === 1 || hit.allSolid) return;
    if (!wasOnGround && liftsOff(velocity, hit.normal)) return;

    state.groundFlags = hit.surfaceFlags;
    if (hit.normal.y >= WALKABLE) {
      state.groundNormal.copy(hit.normal);
      // A swimmer leaves the bottom however gently it pushes off.
      if (state.swimming) velocity.y = Math.max(0, velocity.y);
      else this.settle(state, hit.point);
      state.onGround = true;
    } else if (this.isWedged(position)) {
      state.groundNormal.copy(UP);
      if (!state.swimming) velocity.y = 0;
      state.onGround = true;
    } else {
      state.groundFlags = 0;
    }
  }

  private settle(state: WalkerState, place: Vector3): void {
    state.stepped += place.y - state.position.y;
    state.position.copy(place);
    followSlope(state.velocity, state.groundNormal);
  }

  /** Whether steep slopes hold the walker up between them. That counts as ground, or it could never jump out. */
  private isWedged(position: Vector3): boolean {
    const { slider } = this;
    slider.position.copy(position);
    slider.velocity.copy(SLIP);
    slider.floor.set(0, 0, 0);
    slider.duration = 1;
    slider.slide();
    return slider.position.y - position.y > SLIP.y / 10;
  }

  /** Lifts a swimmer who heads into a wall near the surface: up to the air, then onto the bank if it is low enough. */
  private climbBank({ position, velocity }: WalkerState): void {
    const { hull, offset } = this;
    const { x, y, z } = this.steering.wish;
    const heading = Math.sqrt(x * x + z * z);
    if (heading === 0 || y < -heading * DIVING || hull.isWet(position, OVERHEAD)) return;
    offset.x = (x / heading) * ARM;
    offset.y = 0;
    offset.z = (z / heading) * ARM;
    if (this.isOpenAhead(position, STEP_UP) || hull.traceBy(position, offset).fraction === 1) return;
    if (hull.isWet(position, SHOULDERS)) velocity.y = Math.max(velocity.y, SURFACING_SPEED);
    else if (this.isOpenAhead(position, VAULT)) velocity.y = VAULT_SPEED;
  }

  private isOpenAhead(position: Vector3, rise: Readonly<Vector3>): boolean {
    const raised = this.start.copy(this.hull.traceBy(position, rise).point);
    return this.hull.traceBy(raised, this.offset).fraction === 1;
  }
}

function leaveGround(state: WalkerState): void {
  state.onGround = false;
  state.groundNormal.set(0, 0, 0);
  state.groundFlags = 0;
}

function liftsOff(velocity: Vector3, normal: Vector3): boolean {
  return velocity.y > 0 && velocity.x * normal.x + velocity.y * normal.y + velocity.z * normal.z > LIFT_OFF_SPEED;
}

function upBy(units: number): Readonly<Vector3> {
  return new Vector3(0, units * UNIT, 0);
}

function badCommand({ move }: WalkCommand, step: number): GuffError {
  const given = move ? `(${move.x}, ${move.y}, ${move.z})` : String(move);
  return new GuffError("bad-argument", `A walk needs a finite move and step in seconds, not ${given} and ${step}.`);
}
