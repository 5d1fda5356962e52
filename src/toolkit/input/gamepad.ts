import type { Warning } from "../../core/errors.js";
import { GAMEPAD_AXES, GAMEPAD_BUTTONS } from "./bindings.js";
import { isDown } from "./channel.js";
import type { InputHub } from "./input-hub.js";

const CONTROLS = [...GAMEPAD_AXES, ...GAMEPAD_BUTTONS];
/** A worn trigger rests a little above zero. */
const TRIGGER_DEAD_ZONE = 0.05;

export interface GamepadOptions {
  hub: InputHub;
  warn: (warning: Warning) => void;
}

/** Makes the function that reads the gamepads. All act as one, and one that is unplugged is at rest. */
export function gamepadPoller({ hub, warn }: GamepadOptions): () => void {
  const reported = new Float64Array(CONTROLS.length);
  const values = new Float64Array(CONTROLS.length);
  const refused = new Set<string>();

  const offer = (index: number, value: number): void => {
    if (Math.abs(value) > Math.abs(values[index])) values[index] = value;
  };
  const read = ({ axes, buttons }: Gamepad): void => {
    for (let axis = 0; axis < GAMEPAD_AXES.length; axis += 2) {
      const factor = deadZoneFactor(Math.hypot(axes[axis], axes[axis + 1]), hub.deadZone);
      offer(axis, axes[axis] * factor);
      offer(axis + 1, axes[axis + 1] * factor);
    }
    for (let button = 0; button < GAMEPAD_BUTTONS.length; button++) {
      const value = buttons[button]?.value ?? 0;
      offer(GAMEPAD_AXES.length + button, value * deadZoneFactor(value, TRIGGER_DEAD_ZONE));
    }
  };
  const refuse = ({ id }: Gamepad): void => {
    if (refused.has(id)) return;
    refused.add(id);
    warn({ code: "unknown-gamepad", message: `The browser does not know the layout of "${id}", so it is ignored.` });
  };

  return () => {
    values.fill(0);
    for (const pad of listGamepads()) {
      if (!pad?.connected) continue;
      if (pad.mapping === "standard") read(pad);
      else refuse(pad);
    }
    values.forEach((value, index) => {
      if (value === reported[index]) return;
      reported[index] = value;
      if (isDown(value)) hub.device = "gamepad";
      hub.set(CONTROLS[index], value);
    });
  };
}

/** What to multiply a stick's axes by, so that its tilt grows from 0 at the dead zone's rim to 1, in any direction. */
export function deadZoneFactor(tilt: number, deadZone: number): number {
  return tilt > deadZone ? (Math.min(tilt, 1) - deadZone) / (1 - deadZone) / tilt : 0;
}

function listGamepads(): readonly (Gamepad | null)[] {
  try {
    return navigator.getGamepads();
  } catch {
    // Some browsers lack it on plain HTTP, and it throws in a frame that is not allowed gamepads.
    return [];
  }
}
