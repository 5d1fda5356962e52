/**
 * How a body walks. `Movement` takes a `WalkerState` one step on, by the numbers in a `WalkRules`: `Steering` turns the
 * command into a velocity, `Slider` moves along what is in the way, `Ladder` climbs, and `Hull` asks the world.
 */
import { Vector3 } from "three";
import { checkOptions } from "../../core/checks.js";
import { GuffError } from "../../core/errors.js";
import { BLOCKING } from "../flags.js";
import { copyVector } from "../vectors.js";
import { Hull } from "./hull.js";
import { Ladder } from "./ladder.js";
import { GRAVITY, QUAKE_JUMP_SPEED, type WalkRules } from "./rules.js";
import { followSlope, Slider } from "./slider.js";
import { UNIT } from "../map-units.js";
import { Steering } from "./steering.js";
import type { Tracer } from "../trace-result.js";
import { leaveGround, type WalkCommand, type WalkerState } from "./walker-state.js";

const COMMAND_KEYS = ["move", "jump", "crouch", "sprint"] as const;

/** In metres a second, away from the ladder. */
const LADDER_JUMP_SPEED = 4;
/** A countdown that should have run out may keep this much by rounding, in seconds. */
const ROUNDING = 1e-9;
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
/** A walker rests a skin above the ground and needs another to clear an edge, so a stair takes this much more. */
const STEP_MARGIN = 0.25 * UNIT;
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
  /** Replays from before ladders could be climbed turn it off. */
  climbsLadders = true;
  private readonly hull: Hull;
  private readonly ladder: Ladder;
  private readonly slider: Slider;
  private readonly gravity: number;
  private readonly steering = new Steering();
  private readonly start = new Vector3();
  private readonly startVelocity = new Vector3();
  private readonly offset = new Vector3();
  private readonly stepUp = new Vector3();
  private readonly stepDown = new Vector3();
  /** The normal of a ladder that stopped this step's move; zero if none did. */
  private readonly metLadder = new Vector3();

  constructor(tracer: Tracer, gravity = GRAVITY) {
    this.gravity = gravity;
    this.hull = new Hull(tracer);
    this.slider = new Slider(this.hull);
    this.ladder = new Ladder(this.hull, this.slider);
    this.setRules(this.hull.rules, 0);
  }

  /** For the walkers that follow. `extraMask` is what stops them beyond what stops a player. */
  setRules(rules: WalkRules, extraMask: number): void {
    const { hull } = this;
    hull.rules = rules;
    hull.mask = BLOCKING | extraMask;
    hull.rise = (rules.standing.min.y + rules.standing.max.y) / 2 - PLAYER_MIDDLE;
    this.stepUp.y = rules.stepHeight + STEP_MARGIN;
    this.stepDown.y = 0 - rules.stepHeight - 2 * STEP_MARGIN;
  }

  /** Advances `state`, in place, by `step` seconds. */
  advance(state: WalkerState, command: WalkCommand, step: number): void {
    checkOptions(command, COMMAND_KEYS, "walk");
    const { move } = command;
    if (!(step >= 0 && step < Infinity) || !move || !Number.isFinite(move.x + move.y + move.z)) {
      throw badCommand(command, step);
    }
    this.steering.duration = step;
    state.stepped = state.landingSpeed = 0;
    if (!command.jump) state.jumpHeld = false;
    if (state.noclip) this.fly(state, command);
    else if (this.takePosture(state, command)) this.walk(state, command);
  }

  private fly(state: WalkerState, command: WalkCommand): void {
    const { position, velocity } = state;
    leaveGround(state);
    state.swimming = state.crouching = false;
    this.steering.steer(state, command, this.hull.rules);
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
    if (!state.climbing && (state.swimming || liftsOff(velocity, state.groundNormal))) {
      leaveGround(state);
      state.coyoteTime = 0;
    }
    this.jump(state, command);
    if (state.climbing && this.ladder.climb(state, command, this.steering.duration)) return;

    const wasOnGround = state.onGround;
    const startHeight = position.y;
    const startFall = 0 - velocity.y;
    this.steering.steer(state, command, this.hull.rules);
    if (state.onGround) followSlope(velocity, state.groundNormal);
    if (state.swimming) this.climbBank(state);

    // Half of gravity before the move and half after gives the true parabola at any tick rate.
    const halfFall = state.onGround || state.swimming ? 0 : (this.gravity * this.steering.duration) / 2;
    velocity.y -= halfFall;
    this.travel(state);
    this.findGround(state);
    if (state.onGround) state.coyoteTime = this.hull.rules.coyoteTime;
    else velocity.y -= halfFall;
    if (state.onGround && halfFall > 0 && startFall > 0) {
      // The speed at the very moment of landing, which is the same at any tick rate.
      const squared = startFall * startFall + 2 * this.gravity * (startHeight - position.y);
      state.landingSpeed = Math.sqrt(Math.max(0, squared));
    }

    if (!this.climbsLadders || this.hull.rules.climbSpeed === 0) return;
    if (this.metLadder.lengthSq() > 0) this.ladder.meet(state, command, this.metLadder);
    else if (wasOnGround && !state.onGround) this.ladder.leaveEdge(state, this.start);
  }

  /** Jumps from the ground or a ladder, and forgives a press that comes a little early or late. */
  private jump(state: WalkerState, command: WalkCommand): void {
    const { velocity } = state;
    const { jumpHeight, jumpBuffer } = this.hull.rules;
    const isPressed = Boolean(command.jump) && !state.jumpHeld;
    const speed = jumpHeight === undefined ? QUAKE_JUMP_SPEED : Math.sqrt(2 * this.gravity * jumpHeight);
    // A late jump must not cut a throw short.
    const mayJump = state.onGround || state.climbing || (state.coyoteTime > ROUNDING && velocity.y <= speed);
    if (!mayJump || !(isPressed || state.jumpBuffer > ROUNDING) || (speed === 0 && !state.climbing)) {
      state.jumpBuffer = isPressed ? jumpBuffer : Math.max(0, state.jumpBuffer - this.steering.duration);
      state.coyoteTime = Math.max(0, state.coyoteTime - this.steering.duration);
      return;
    }
    if (state.climbing) velocity.copy(state.groundNormal).multiplyScalar(LADDER_JUMP_SPEED);
    velocity.y = state.climbing ? speed / 2 : speed;
    state.jumpHeld = Boolean(command.jump);
    state.coyoteTime = state.jumpBuffer = 0;
    leaveGround(state);
  }

  /** Slides, and if something is in the way, tries the same move from a stair's height and keeps the better one. */
  private travel(state: WalkerState): void {
    const { hull, slider, start, startVelocity } = this;
    const { position, velocity } = state;
    copyVector(position, start);
    copyVector(velocity, startVelocity);
    this.slideFrom(start, state);
    copyVector(slider.position, position);
    copyVector(slider.velocity, velocity);
    copyVector(slider.ladder, this.metLadder);
    if (!slider.blocked) return;
    // A rising walker steps only near the ground, or every ledge passed would add to the jump.
    const rising = !state.onGround && !state.swimming && startVelocity.y > 0;
    if (rising && hull.traceBy(start, this.stepDown).fraction === 1) return;

    const raised = hull.traceBy(start, this.stepUp).point;
    this.offset.subVectors(start, raised);
    this.slideFrom(raised, state);
    const landing = hull.traceBy(slider.position, this.offset);
    if (landing.fraction < 1 && landing.normal.y < hull.rules.walkable) return;
    if (!this.gainsWay(landing.point, position)) return;
    state.stepped = landing.point.y - position.y;
    copyVector(landing.point, position);
    copyVector(slider.velocity, velocity);
  }

  private slideFrom(from: Vector3, state: WalkerState): void {
    const { slider } = this;
    copyVector(from, slider.position);
    copyVector(this.startVelocity, slider.velocity);
    copyVector(state.groundNormal, slider.floor);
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
    const hit = this.hull.traceBy(position, wasOnGround ? this.stepDown : UNDERFOOT);
    leaveGround(state);
    if (hit.fraction === 1 || hit.allSolid) return;
    if (!wasOnGround && liftsOff(velocity, hit.normal)) return;

    state.groundFlags = hit.surfaceFlags;
    if (hit.normal.y >= this.hull.rules.walkable) {
      copyVector(hit.normal, state.groundNormal);
      // A swimmer leaves the bottom however gently it pushes off.
      if (state.swimming) velocity.y = Math.max(0, velocity.y);
      else this.settle(state, hit.point);
      state.onGround = true;
    } else if (this.isWedged(position)) {
      copyVector(UP, state.groundNormal);
      if (!state.swimming) velocity.y = 0;
      state.onGround = true;
    } else {
      state.groundFlags = 0;
    }
  }

  private settle(state: WalkerState, place: Vector3): void {
    state.stepped += place.y - state.position.y;
    copyVector(place, state.position);
    followSlope(state.velocity, state.groundNormal);
  }

  /** Whether steep slopes hold the walker up between them. That counts as ground, or it could never jump out. */
  private isWedged(position: Vector3): boolean {
    const { slider } = this;
    copyVector(position, slider.position);
    copyVector(SLIP, slider.velocity);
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
    if (this.isOpenAhead(position, this.stepUp) || hull.traceBy(position, offset).fraction === 1) return;
    if (hull.isWet(position, SHOULDERS)) velocity.y = Math.max(velocity.y, SURFACING_SPEED);
    else if (this.isOpenAhead(position, VAULT)) velocity.y = VAULT_SPEED;
  }

  private isOpenAhead(position: Vector3, rise: Readonly<Vector3>): boolean {
    const raised = this.start.copy(this.hull.traceBy(position, rise).point);
    return this.hull.traceBy(raised, this.offset).fraction === 1;
  }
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
