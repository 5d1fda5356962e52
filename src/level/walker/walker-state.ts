import { Vector3 } from "three";

/** What the player asks for during one tick. */
export interface WalkCommand {
  /** In world space; length 1 is full speed. `y` counts only when swimming or in noclip. */
  readonly move: Readonly<Pick<Vector3, "x" | "y" | "z">>;
  /** Jumps once for each press. Rises when swimming or in noclip. */
  readonly jump?: boolean;
  /** Sinks when swimming or in noclip. */
  readonly crouch?: boolean;
}

/** All that movement remembers from tick to tick: equal states and commands give equal results. */
export class WalkerState {
  /** The point that a spawn gives: 0.75 metres above the feet. */
  readonly position = new Vector3();
  /** In metres a second. Add to it to push or throw the walker. */
  readonly velocity = new Vector3();
  /** Zero unless `onGround`. */
  readonly groundNormal = new Vector3();
  /** The `Surface` bits of the ground. */
  groundFlags = 0;
  onGround = false;
  crouching = false;
  /** In a liquid up to the waist. */
  swimming = false;
  /** Set it to fly through walls. */
  noclip = false;
  /** Jump has stayed pressed since the last jump. */
  jumpHeld = false;
  /** How far stairs raised the walker during the last tick; negative going down. */
  stepped = 0;
}
