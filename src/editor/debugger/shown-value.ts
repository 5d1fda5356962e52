import type { Component } from "../../components/component.js";
import type { SavedValue } from "../../components/saved-graph.js";
import { isRecord, mapValues } from "../../core/records.js";
import { ListCopy, LONGEST_LIST } from "./snapshot.js";
import type { ViewIndex } from "./view-index.js";

const DEEPEST = 8;
const LONGEST_TEXT = 120;
/** Enough for a 32-bit float, without the noise of its rounding. */
const DIGITS = 6;

/**
 * A value as plain data to be read by people. A reference is its component's label. A long list has its true length,
 * but holes after its first items.
 */
export function shownValue(value: unknown, index: ViewIndex, depth = 0): SavedValue {
  if (typeof value === "number" || typeof value === "string" || typeof value === "boolean") return value;
  if (index.cellOf(value)) return index.label(value as Component);
  if (depth === DEEPEST) return "…";

  const inner = (item: unknown): SavedValue => shownValue(item, index, depth + 1);
  const list = Array.isArray(value) ? new ListCopy(value.slice(0, LONGEST_LIST), value.length) : value;
  if (list instanceof ListCopy) {
    const items = list.items.map(inner);
    items.length = list.length;
    return items;
  }
  return isRecord(value) ? mapValues(value, inner) : null;
}

/** A value on one short line. */
export function valueText(value: SavedValue): string {
  const text = spell(value);
  return text.length > LONGEST_TEXT ? `${text.slice(0, LONGEST_TEXT)}…` : text;
}

function spell(value: SavedValue): string {
  if (value === null) return "none";
  if (typeof value === "string") return JSON.stringify(value.slice(0, LONGEST_TEXT));
  if (typeof value === "boolean") return String(value);
  if (typeof value === "number") return String(Number.isInteger(value) ? value : Number(value.toPrecision(DIGITS)));
  if (Array.isArray(value)) return `[${value.slice(0, LONGEST_LIST).map(spell).join(", ")}]`;
  const fields = Object.entries(value).map(([name, field]) => `${name}: ${spell(field)}`);
  return `{ ${fields.join(", ")} }`;
}
