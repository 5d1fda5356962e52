import { expect } from "vitest";

/** GPUs round differently, and each pass rounds to a byte. */
const ROUNDING = 2;

export function expectColor(found: number[], wanted: number[]): void {
  const rounded = found.map((value, at) => (Math.abs(value - wanted[at]) <= ROUNDING ? wanted[at] : value));
  expect(rounded).toEqual(wanted);
}
