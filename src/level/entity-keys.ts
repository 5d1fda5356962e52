import { withDecimalPoint } from "../core/decimal-comma.js";

/** An entity of a level as its editor wrote it: keys, in lower case, and their text. The object has no prototype. */
export type EntityKeys = Record<string, string | undefined>;

/** Maps give angles in degrees. One, in radians. */
export const DEGREE = Math.PI / 180;

/** The two values of an entity's `angle` that are no compass directions. */
export const ANGLE_UP = -1;
export const ANGLE_DOWN = -2;

/** A key's number. One that is missing or unreadable counts as 0. */
export function parseNumber(value: string | undefined): number {
  const number = Number.parseFloat(withDecimalPoint(value ?? ""));
  return Number.isFinite(number) ? number : 0;
}

/** A key's three numbers, such as an `origin`. */
export function parseTriple(value: string | undefined): [x: number, y: number, z: number] {
  const [x, y, z] = (value ?? "").trim().split(/\s+/, 3);
  return [parseNumber(x), parseNumber(y), parseNumber(z)];
}
