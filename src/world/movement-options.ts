/** How `world.walk` moves an entity, in metres and seconds. With no keys, it moves as a player of Quake III does. */
export interface MovementOptions {
  /** Default: 10. */
  readonly speed?: number;
  /** While the command has `sprint`. Default: `speed`. */
  readonly sprintSpeed?: number;
  /** Default: a quarter of `speed`. */
  readonly crouchSpeed?: number;
  /** Default: half of `speed`. */
  readonly swimSpeed?: number;
  /** On ladders; with 0 it never takes hold. Default: half of `speed`, and at most 4. */
  readonly climbSpeed?: number;
  /** How high a jump lifts the feet, under any gravity; with 0 it never jumps. Default: 1.42 under the usual gravity. */
  readonly jumpHeight?: number;
  /** From 0, no steering in the air, to 1, as on the ground. Default: Quake's 0.1, with which turning can gain speed. */
  readonly airControl?: number;
  /** The highest stair. Default: 0.5625. */
  readonly stepHeight?: number;
  /** The steepest ground, in radians. Default: 0.795, which is 45.6 degrees. */
  readonly maxSlope?: number;
  /** These resize the body's box, and keep its feet where they are. */
  readonly width?: number;
  readonly height?: number;
  /** Default: five sevenths of the height. */
  readonly crouchHeight?: number;
  /** Above the feet, standing. Default: 0.89 of the height. */
  readonly eyeHeight?: number;
  /** For how long after stepping off an edge it may still jump. Default: 0. */
  readonly coyoteTime?: number;
  /** How long before landing a jump may be pressed and let go. Default: 0. */
  readonly jumpBuffer?: number;
  /** How far the camera rises and sinks with each step. It changes only the picture. Default: 0. */
  readonly headBob?: number;
  /** How far the camera sinks on a hard landing. It changes only the picture. Default: 0. */
  readonly landingDip?: number;
}
