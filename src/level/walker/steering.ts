import { Vector3 } from "three";
import { Surface } from "../flags.js";
import { UNIT } from "../map-units.js";
import type { WalkRules } from "./rules.js";
import type { WalkCommand, WalkerState } from "./walker-state.js";

/** How one way of moving answers the controls. `grip` and `friction` are rates, per second. */
interface Gait {
  readonly grip: number;
  readonly friction: number;
  /** Below this speed, friction brakes as hard as at it, so that a walker comes to a clean stop. */
  readonly firmStop: number;
}

const ON_FOOT: Gait = { grip: 10, friction: 6, firmStop: 100 * UNIT };
const GLIDE: Gait = { grip: 1, friction: 0, firmStop: 0 };
const SWIM: Gait = { grip: 4, friction: 3, firmStop: 10 * UNIT };
const FLY: Gait = { grip: 10, friction: 8, firmStop: 100 * UNIT };
const FLYING_SPEED = 480 * UNIT;

/** How hard an idle swimmer heads down, as a part of full speed. */
const SINKING = 0.25;

/** Turns commands into changes of velocity. */
export class Steering {
  /** Where the walker wants to go. Its length is the part of full speed. */
  readonly wish = new Vector3();
  /** In seconds. */
  duration = 0;
  // Those of the present step. They are fields because V8 allocates to pass fractions as arguments.
  private speed = 0;
  private grip = 0;

  steer(state: WalkerState, command: WalkCommand, rules: WalkRules): void {
    const free = state.noclip || state.swimming;
    const gait = gaitOf(state);
    this.readWish(state, command, free);
    // On the ground, the climb follows from the heading afterwards.
    if (state.onGround && !free) state.velocity.y = 0;
    this.brake(state.velocity, gait);
    this.chooseSpeed(state, command, rules);
    this.grip = gait.grip;
    if (rules.airControl === undefined || free || state.onGround) return this.accelerate(state, gait);
    this.grip = ON_FOOT.grip * rules.airControl;
    this.steerInAir(state, gait);
  }

  private chooseSpeed(state: WalkerState, { sprint }: WalkCommand, rules: WalkRules): void {
    if (state.noclip) this.speed = FLYING_SPEED;
    else if (state.swimming) this.speed = rules.swimSpeed;
    else if (state.crouching && gaitOf(state) === ON_FOOT) this.speed = rules.crouchSpeed;
    else this.speed = sprint ? rules.sprintSpeed : rules.speed;
  }

  /** With more grip than Quake's, turning in the air would gain speed without end, so here it gains none. */
  private steerInAir(state: WalkerState, gait: Gait): void {
    const { velocity } = state;
    const most = Math.max(this.speed, Math.sqrt(velocity.x * velocity.x + velocity.z * velocity.z));
    this.accelerate(state, gait);
    const reached = Math.sqrt(velocity.x * velocity.x + velocity.z * velocity.z);
    if (reached <= most) return;
    velocity.x *= most / reached;
    velocity.z *= most / reached;
  }

  private readWish(state: WalkerState, { move, jump, crouch }: WalkCommand, free: boolean): void {
    const { wish } = this;
    const { x, z } = move;
    let y = free ? move.y + (jump ? 1 : 0) - (crouch ? 1 : 0) : 0;
    if (state.swimming && x === 0 && y === 0 && z === 0) y = -SINKING;
    const excess = Math.max(1, Math.sqrt(x * x + y * y + z * z));
    wish.x = x / excess;
    wish.y = y / excess;
    wish.z = z / excess;
  }

  private brake(velocity: Vector3, gait: Gait): void {
    const speed = Math.sqrt(velocity.x * velocity.x + velocity.y * velocity.y + velocity.z * velocity.z);
    if (speed === 0) return;
    const kept = Math.max(0, 1 - (Math.max(speed, gait.firmStop) * gait.friction * this.duration) / speed);
    velocity.x *= kept;
    velocity.y *= kept;
    velocity.z *= kept;
  }

  /** Only speed in the wished direction is capped, which is what lets Quake players gain speed by strafe jumping. */
  private accelerate({ velocity, groundNormal, onGround, swimming }: WalkerState, gait: Gait): void {
    const { x, y, z } = this.wish;
    const effort = Math.sqrt(x * x + y * y + z * z);
    if (effort === 0) return;
    // Top speed is measured along the slope, not on the map.
    const slope = onGround && !swimming ? (x * groundNormal.x + z * groundNormal.z) / (groundNormal.y * effort) : 0;
    const wanted = (this.speed * effort) / Math.sqrt(1 + slope * slope);
    const lacking = wanted - (velocity.x * x + velocity.y * y + velocity.z * z) / effort;
    // Grip has the same floor as friction, which would otherwise outdo a stick that is tilted a little.
    const most = Math.max(wanted, gait.firmStop) * this.grip * this.duration;
    const gain = Math.max(0, Math.min(lacking, most)) / effort;
    velocity.x += x * gain;
    velocity.y += y * gain;
    velocity.z += z * gain;
  }
}

function gaitOf(state: WalkerState): Gait {
  if (state.noclip) return FLY;
  if (state.swimming) return SWIM;
  if (!state.onGround || state.groundFlags & Surface.slick) return GLIDE;
  return ON_FOOT;
}
