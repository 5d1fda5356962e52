import type { SavedRecord, SavedValue } from "../../components/saved-graph.js";
import { isPlainObject, setOwn } from "../../core/records.js";
import { GuffError } from "../../core/errors.js";
import { LIMITS } from "../../core/limits.js";

/** Copies the game's own values, and refuses any that would not come back from a file as it is. */
export function copyValues(values: Record<string, unknown>): SavedRecord {
  return copy(values, "world.values", 0) as SavedRecord;
}

function copy(value: unknown, path: string, depth: number): SavedValue {
  if (value === null || ["string", "number", "boolean"].includes(typeof value)) return value as SavedValue;
  if (depth >= LIMITS.savedValueDepth) {
    const start = path.split(".", 3).join(".");
    throw new GuffError("save-too-deep", `${start} contains itself, or nests over ${LIMITS.savedValueDepth} deep.`);
  }
  if (Array.isArray(value)) return Array.from(value, (item, index) => copy(item, `${path}[${index}]`, depth + 1));
  if (!isPlainObject(value)) {
    const kind = value === undefined ? "undefined" : `a ${(value as object).constructor.name}`;
    const advice = "Use numbers, strings, booleans, null, lists and plain objects.";
    throw new GuffError("bad-value", `${path} is ${kind}, which cannot be saved. ${advice}`);
  }
  const record: SavedRecord = {};
  for (const [key, inner] of Object.entries(value)) {
    if (inner !== undefined) setOwn(record, key, copy(inner, `${path}.${key}`, depth + 1));
  }
  return record;
}
