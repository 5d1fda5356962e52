import { Vector3 } from "three";
import { GuffError } from "../../core/errors.js";
import { Movement } from "./movement.js";
import { UNIT } from "../map-units.js";
import { GRAVITY, QUAKE_RULES, type WalkRules } from "./rules.js";
import type { Tracer } from "../trace-result.js";
import { placeAt, type WalkCommand, WalkerState } from "./walker-state.js";

/** How fast the eye makes up for a stair or a crouch, per second. */
const EYE_RATE = 16;
/** The most that the eye lags behind stairs: one step and a bit, which keeps it out of floors and ceilings. */
const EYE_LAG = 24 * UNIT;

/** What is left, after a tick, of the eye's lag behind a stair or a crouch. */
export function easeEye(lag: number, step: number): number {
  return Math.max(-EYE_LAG, Math.min(EYE_LAG, lag * Math.max(0, 1 - EYE_RATE * step)));
}

interface WalkerKind {
  readonly rules: WalkRules;
  readonly gravity: number;
  readonly extraMask: number;
}

const QUAKE_PLAYER: WalkerKind = { rules: QUAKE_RULES, gravity: GRAVITY, extraMask: 0 };

/** A player's body that moves as in Quake: it runs, jumps, crouches, climbs stairs and ladders, swims and flies. */
export class Walker extends WalkerState {
  private readonly mover: Movement;
  private readonly rules: WalkRules;
  /** Where the last tick took the eye, as an offset. */
  private readonly eyeTravel = new Vector3();
  private eyeHeight = 0;

  /** A walker that starts inside something moves to the nearest open place on its first tick. */
  constructor(tracer: Tracer, spawn: { readonly position: Vector3 });
  /** @internal */
  constructor(tracer: Tracer, spawn: { readonly position: Vector3 }, kind: WalkerKind);
  constructor(tracer: Tracer, spawn: { readonly position: Vector3 }, kind = QUAKE_PLAYER) {
    super();
    if (!spawn?.position) {
      throw new GuffError("bad-argument", "A Walker needs a spawn. If the level has none, pass { position }.");
    }
    this.rules = kind.rules;
    this.mover = new Movement(tracer, kind.gravity);
    this.mover.setRules(kind.rules, kind.extraMask);
    this.teleport(spawn.position);
  }

  /** Advances by one tick of `step` seconds. */
  walk(command: WalkCommand, step: number): void {
    const { position, eyeTravel } = this;
    const { x, y, z } = position;
    this.mover.advance(this, command, step);

    const rest = this.crouching ? this.rules.crouchingEye : this.rules.standingEye;
    const eyeHeight = rest + easeEye(this.eyeHeight - this.stepped - rest, step);
    eyeTravel.x = position.x - x;
    eyeTravel.y = position.y - y + eyeHeight - this.eyeHeight;
    eyeTravel.z = position.z - z;
    this.eyeHeight = eyeHeight;
  }

  /** Goes somewhere at once, and stops. */
  teleport(position: Vector3): void {
    const { x, y, z } = position;
    if (!Number.isFinite(x + y + z)) {
      throw new GuffError("bad-argument", `A Walker's position must be finite, not (${x}, ${y}, ${z}).`);
    }
    placeAt(this, position);
    this.eyeTravel.set(0, 0, 0);
    this.eyeHeight = this.crouching ? this.rules.crouchingEye : this.rules.standingEye;
  }

  /** Where to put the camera, `alpha` of the way through the last tick, with stairs and crouching smoothed. */
  eye(alpha = 1, target = new Vector3()): Vector3 {
    target.copy(this.position).addScaledVector(this.eyeTravel, alpha - 1);
    target.y += this.eyeHeight;
    return target;
  }
}
