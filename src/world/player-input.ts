import { checkOptions, quote } from "../core/checks.js";
import { GuffError } from "../core/errors.js";
import type { PlayerInput } from "./world.js";

const NOTHING: readonly string[] = Object.freeze([]);

export const IDLE: PlayerInput = Object.freeze({
  moveX: 0,
  moveY: 0,
  turnYaw: 0,
  turnPitch: 0,
  down: NOTHING,
  pressed: NOTHING,
});

const INPUT_KEYS = Object.keys(IDLE);

/** Checks an input, fills its gaps, and gives a frozen copy. */
export function readInput(input: Partial<PlayerInput>): PlayerInput {
  checkOptions(input, INPUT_KEYS, "A player's input");
  return Object.freeze({
    moveX: readNumber(input, "moveX", 1),
    moveY: readNumber(input, "moveY", 1),
    turnYaw: readNumber(input, "turnYaw", Infinity),
    turnPitch: readNumber(input, "turnPitch", Infinity),
    down: readActions(input, "down"),
    pressed: readActions(input, "pressed"),
  });
}

function readNumber(
  input: Partial<PlayerInput>,
  key: "moveX" | "moveY" | "turnYaw" | "turnPitch",
  most: number,
): number {
  const value = input[key] ?? 0;
  // Adding to zero turns -0, which a recording might not keep, into 0.
  if (Number.isFinite(value)) return 0 + Math.max(-most, Math.min(most, value));
  throw new GuffError("bad-argument", `A player's ${key} must be a finite number, not ${quote(value)}.`);
}

function readActions(input: Partial<PlayerInput>, key: "down" | "pressed"): readonly string[] {
  const actions = input[key] ?? NOTHING;
  if (!Array.isArray(actions) || actions.some((action) => typeof action !== "string")) {
    throw new GuffError("bad-argument", `A player's ${key} must be a list of actions' names, not ${quote(actions)}.`);
  }
  return actions.length === 0 ? NOTHING : Object.freeze([...actions]);
}
