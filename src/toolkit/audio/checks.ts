import { GuffError } from "../../core/errors.js";
import { describeChoices } from "../../core/suggest.js";
import type { SoundOptions } from "./types.js";

const BUSES = ["music", "effects"];

export function checkAmount(value: number, name: string): number {
  if (Number.isFinite(value) && value >= 0) return value;
  throw new GuffError("bad-argument", `"${name}" must be a number, 0 or more, not ${String(value)}.`);
}

/** Runs without a screen too, so that a test finds the slip. */
export function checkPlayOptions({ volume = 1, fade = 0, radius = 1, rate = 1, bus, at }: SoundOptions): void {
  checkAmount(volume, "volume");
  checkAmount(fade, "fade");
  for (const [name, value] of Object.entries({ radius, rate })) {
    if (checkAmount(value, name) === 0) throw new GuffError("bad-argument", `"${name}" must be over 0.`);
  }
  if (bus !== undefined && !BUSES.includes(bus)) {
    throw new GuffError("bad-argument", `There is no bus "${bus}". ${describeChoices(bus, BUSES)}`);
  }
  if (at !== undefined && !("isVector3" in Object(at) || "isObject3D" in Object(at))) {
    throw new GuffError("bad-argument", '"at" must be a Vector3 or an Object3D.');
  }
}
