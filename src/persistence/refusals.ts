import { GuffError } from "../core/errors.js";
import { LIMITS } from "../core/limits.js";

/** How deep a file may nest: a value at its limit, inside the graph's own lists and records. */
export const MOST_LEVELS = LIMITS.savedValueDepth + 8;

const LONGEST_PLACE = 160;

/** `place` is a line, a byte or the path of a field. */
export function damaged(place: string, problem: string, cause?: unknown): GuffError {
  return new GuffError("bad-save", `${shorten(place)}: ${problem}`, cause === undefined ? undefined : { cause });
}

export function tooDeep(place: string): GuffError {
  const problem = `values are nested more than ${LIMITS.savedValueDepth} deep.`;
  return new GuffError("save-too-deep", `${shorten(place)}: ${problem}`);
}

export function tooLarge(place: string, limit: number, unit: string): GuffError {
  return new GuffError("save-too-large", `${shorten(place)}: more than ${limit.toLocaleString("en")} ${unit}.`);
}

export function checkSize(byteCount: number, place: string): void {
  if (byteCount > LIMITS.savedGraphBytes) throw tooLarge(place, LIMITS.savedGraphBytes, "bytes");
}

function shorten(place: string): string {
  return place.length > LONGEST_PLACE ? `${place.slice(0, LONGEST_PLACE)}…` : place;
}
