import { Vector3 } from "three";

/** What the player asks for during one tick. */
export interface WalkCommand {
  /** In world space; length 1 is full speed. `y` counts only when swimming, on a ladder or in noclip. */
  readonly move: Readonly<Pick<Vector3, "x" | "y" | "z">>;
  /** Jumps once for each press. Rises when swimming or in noclip. */
  readonly jump?: boolean;
  /** Sinks when swimming or in noclip. */
  readonly crouch?: boolean;
  /** Runs at the walker's `sprintSpeed`. */
  readonly sprint?: boolean;
}

/** All that movement remembers from tick to tick: equal states and commands give equal results. */
export class WalkerState {
  /** The point that a spawn gives: 0.75 metres above the feet. */
  readonly position = new Vector3();
  /** In metres a second. Add to it to push or throw the walker. */
  readonly velocity = new Vector3();
  /** Of the ground, or of the ladder while `climbing`; otherwise zero. */
  readonly groundNormal = new Vector3();
  /** The `Surface` bits of the same. */
  groundFlags = 0;
  onGround = false;
  crouching = false;
  /** In a liquid up to the waist. */
  swimming = false;
  /** Holding on to a ladder. */
  climbing = false;
  /** Set it to fly through walls. */
  noclip = false;
  /** Jump has stayed pressed since the last jump. */
  jumpHeld = false;
  /** The seconds for which a walker who has stepped off an edge may still jump. */
  coyoteTime = 0;
  /** The seconds for which a jump that was pressed in the air still waits for ground. */
  jumpBuffer = 0;
  /** In metres a second: how hard it hit the ground in the last tick; 0 if it did not land. */
  landingSpeed = 0;
  /** How far stairs raised the walker during the last tick; negative going down. */
  stepped = 0;
}

export function leaveGround(state: WalkerState): void {
  state.onGround = state.climbing = false;
  state.groundNormal.set(0, 0, 0);
  state.groundFlags = 0;
}

/** Puts a walker somewhere at rest, with nothing left of how it moved before. */
export function placeAt(state: WalkerState, position: Vector3): void {
  state.position.copy(position);
  state.velocity.set(0, 0, 0);
  leaveGround(state);
  state.swimming = false;
  state.stepped = state.coyoteTime = state.jumpBuffer = state.landingSpeed = 0;
}
