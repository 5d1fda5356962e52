import type { Vector3 } from "three";
import { toWorld, UNIT } from "./map-units.js";

/** An entity of a level as its editor wrote it: keys, in lower case, and their text. The object has no prototype. */
export type EntityKeys = Record<string, string | undefined>;

/** Maps give angles in degrees. One, in radians. */
export const DEGREE = Math.PI / 180;

/** The two values of an entity's `angle` that are no compass directions. */
export const ANGLE_UP = -1;
export const ANGLE_DOWN = -2;

/** A number with its decimal comma, as in "2,5", written with a point. Other text stays as it is. */
export function withDecimalPoint(text: string): string {
  return text.replace(/^(\s*[+-]?\d*),(?=\d+(?:[^\d,.][^\d,]*)?$)/, "$1.");
}

/** Why one number's commas cannot be read, if they cannot: "1,500" is 1.5 in Berlin and 1500 in London. */
export function doubtAboutCommas(text: string): string | undefined {
  const isGrouped = /^\s*[+-]?[1-9]\d{0,2},\d{3}(?!\d)/.test(text);
  if (!isGrouped && !withDecimalPoint(text).includes(",")) return undefined;
  return "Its comma may be a decimal comma, or part thousands or items. Write one number, with a point for decimals.";
}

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

/** A key's point, such as an `origin`, in three.js's space. `unit` is the level's. */
export function parsePoint(value: string | undefined, unit = UNIT): Vector3 {
  return toWorld(...parseTriple(value)).multiplyScalar(unit / UNIT);
}
