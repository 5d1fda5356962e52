import { Box3, Vector3 } from "three";
import { UNIT } from "../map-units.js";

/** All in which one kind of walker differs from another, in metres and seconds. */
export interface WalkRules {
  readonly standing: Box3;
  readonly crouching: Box3;
  /** Above the position. */
  readonly standingEye: number;
  readonly crouchingEye: number;
  readonly speed: number;
  readonly sprintSpeed: number;
  readonly crouchSpeed: number;
  readonly swimSpeed: number;
  readonly climbSpeed: number;
  /** Undefined for Quake's jump, which has one speed under any gravity. */
  readonly jumpHeight: number | undefined;
  /** Undefined for Quake's steering in the air, which can gain speed. */
  readonly airControl: number | undefined;
  readonly stepHeight: number;
  /** The least upward part of the ground's normal. */
  readonly walkable: number;
  readonly coyoteTime: number;
  readonly jumpBuffer: number;
}

export const GRAVITY = 800 * UNIT;
export const QUAKE_JUMP_SPEED = 270 * UNIT;
export const QUAKE_AIR_CONTROL = 0.1;

/** A player of Quake III. */
export const QUAKE_RULES: WalkRules = {
  standing: boxWithTop(32),
  crouching: boxWithTop(16),
  standingEye: 26 * UNIT,
  crouchingEye: 12 * UNIT,
  speed: 320 * UNIT,
  sprintSpeed: 320 * UNIT,
  crouchSpeed: 80 * UNIT,
  swimSpeed: 160 * UNIT,
  climbSpeed: 128 * UNIT,
  jumpHeight: undefined,
  airControl: undefined,
  stepHeight: 18 * UNIT,
  walkable: 0.7,
  coyoteTime: 0,
  jumpBuffer: 0,
};

/** A player's box, whose top is this many map units above its origin. */
export function boxWithTop(top: number): Box3 {
  return new Box3(new Vector3(-15, -24, -15).multiplyScalar(UNIT), new Vector3(15, top, 15).multiplyScalar(UNIT));
}
