import type { SavedValue } from "../../../components/saved-graph.js";

const MOST_CHARACTERS = 60;

/** A value in a few characters, for a node's face or a wire's label. */
export function briefValue(value: SavedValue | undefined): string {
  if (value === undefined) return "";
  if (value === "") return '""';
  if (value === null) return "none";
  if (typeof value === "number") return String(Number.isInteger(value) ? value : Number(value.toPrecision(4)));
  if (Array.isArray(value)) return value.length === 1 ? "1 item" : `${value.length} items`;
  const text = typeof value === "object" ? Object.values(value).map(briefValue).join(", ") : String(value);
  return text.slice(0, MOST_CHARACTERS);
}
