import type { Input } from "../toolkit/input/input.js";
import type { TouchControls } from "../toolkit/input/touch-controls.js";
import type { PlayerInput } from "../world/world.js";

const RADIANS_PER_PIXEL = 0.0022;

/** Actions that are no buttons, or none of the world's business. */
const UNSENT = new Set(["moveX", "moveY", "lookX", "lookY", "roll", "zoom", "pause"]);

export const PLAYER_TOUCH_CONTROLS: TouchControls = {
  stick: true,
  // A thumb has far less room than a mouse.
  look: 2.5,
  buttons: { jump: "Jump", use: "Use", fire: "Fire", pause: "II" },
};

type Turn = Pick<PlayerInput, "turnYaw" | "turnPitch">;

/** This tick's input, as a world takes it. */
export function readPlayerInput(input: Input): PlayerInput {
  const actions = input.actions.filter((action) => !UNSENT.has(action));
  return {
    moveX: input.value("moveX"),
    moveY: input.value("moveY"),
    ...turnOf(input.value("lookX"), input.value("lookY")),
    down: actions.filter((action) => input.down(action)),
    pressed: actions.filter((action) => input.pressed(action)),
  };
}

/** The turn that the next tick will see. */
export function readPendingTurn(input: Input, alpha: number): Turn {
  return turnOf(input.pending("lookX", alpha), input.pending("lookY", alpha));
}

function turnOf(right: number, up: number): Turn {
  // Subtracting from zero never gives -0.
  return { turnYaw: 0 - right * RADIANS_PER_PIXEL, turnPitch: up * RADIANS_PER_PIXEL };
}
