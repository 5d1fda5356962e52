import type { Cell } from "../../components/runtime/cell.js";
import { setOwn } from "../../core/records.js";

type Fields = Record<string, unknown>;

/**
 * Notes the state and data of some components, and a world's values. The result puts back what has changed since, or a
 * predicted handler that writes to them would do so again each time that its tick is played.
 */
export function protectBystanders(cells: readonly Cell[], values: Fields): () => void {
  const noted = cells.map((cell) => ({ cell, state: cell.state, data: copy(cell.self.data) as Fields }));
  const notedValues = copy(values) as Fields;
  return () => {
    for (const { cell, state, data } of noted) {
      cell.state = state;
      putBack(data, cell.self.data);
    }
    for (const key of Object.keys(values)) if (!Object.hasOwn(notedValues, key)) delete values[key];
    putBack(notedValues, values);
  };
}

function putBack(noted: Fields, into: Fields): void {
  for (const key of Object.keys(noted)) {
    if (isSame(noted[key], into[key])) continue;
    // Data has setters, which must be kept.
    if (Object.hasOwn(into, key)) into[key] = noted[key];
    else setOwn(into, key, noted[key]);
  }
}

/** A component is no part of whoever refers to it. */
function isContainer(value: unknown): value is Fields {
  if (typeof value !== "object" || value === null) return false;
  return Array.isArray(value) || Object.getPrototypeOf(value) === Object.prototype;
}

function copy(value: unknown): unknown {
  if (!isContainer(value)) return value;
  if (Array.isArray(value)) return value.map(copy);
  const result = { ...value };
  for (const key of Object.keys(result)) result[key] = copy(result[key]);
  return result;
}

function isSame(one: unknown, other: unknown): boolean {
  if (!isContainer(one) || !isContainer(other)) return Object.is(one, other);
  const keys = Object.keys(one);
  return keys.length === Object.keys(other).length && keys.every((key) => isSame(one[key], other[key]));
}
