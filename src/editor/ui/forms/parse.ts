import type { PropertyType } from "../../../components/types/property-type.js";
import { readValue } from "../../../components/types/values.js";
import { GuffError } from "../../../core/errors.js";
import { doubtAboutCommas, withDecimalPoint } from "../../../core/decimal-comma.js";

/** Throws, in the manager's own words, if a plain value does not fit its type. */
export function checked<Value>(type: PropertyType, value: Value): Value {
  readValue(type, value, "It", { ref: () => undefined });
  return value;
}

/** A decimal comma is read, as in a map. */
export function parseNumber(type: PropertyType, text: string): number {
  const doubt = /^\s*[+-]?[\d.]*,[\d.,]*\s*$/.test(text) && doubtAboutCommas(text.trim());
  if (doubt) throw new GuffError("bad-value", doubt);
  const trimmed = withDecimalPoint(text.trim());
  const number = Number(trimmed);
  const isNumber = trimmed === "NaN" || (trimmed !== "" && !Number.isNaN(number));
  checked(type, isNumber ? number : text);
  return number;
}

/** The type's bounds, leaving out infinite ones. */
export function rangeOf(type: PropertyType): { min: number | undefined; max: number | undefined } {
  const finite = (bound: number | undefined): number | undefined => (Number.isFinite(bound) ? bound : undefined);
  return { min: finite(type.min), max: finite(type.max) };
}

export function describeRange(type: PropertyType): string | undefined {
  const { min, max } = rangeOf(type);
  if (min === undefined) return max === undefined ? undefined : `≤ ${max}`;
  return max === undefined ? `≥ ${min}` : `${min} to ${max}`;
}
