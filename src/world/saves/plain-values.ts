import type { SavedRecord, SavedValue } from "../../components/saved-graph.js";
import { GuffError } from "../../core/errors.js";
import { LIMITS } from "../../core/limits.js";
import { getOwn, isPlainObject } from "../../core/records.js";
import { damaged } from "../../persistence/refusals.js";
import { check } from "./document.js";

/** The keys and indices that lead to a value. */
type Path = (string | number)[];

/** The game's own values as a tree, which a file can hold. */
export interface SavedValues {
  values: SavedRecord;
  /** Each further place of an object or list, which holds null in `values`, with its first place. Absent if none. */
  shared?: [place: Path, first: Path][];
}

/**
 * Copies the game's own values, and refuses any that would not come back from a file as it is.
 * Without `keepsSharing`, what is held twice is copied twice.
 */
export function captureValues(values: Record<string, unknown>, keepsSharing = true): SavedValues {
  const firstPlaces = new Map<unknown, Path>();
  const ancestors = new Set<unknown>();
  const shared: [Path, Path][] = [];

  function copy(value: unknown, path: Path): SavedValue {
    if (value === null || ["string", "number", "boolean"].includes(typeof value)) return value as SavedValue;
    if (ancestors.has(value) || path.length >= LIMITS.savedValueDepth) {
      const start = spell(path).split(".", 3).join(".");
      throw new GuffError("save-too-deep", `${start} contains itself, or nests over ${LIMITS.savedValueDepth} deep.`);
    }
    const first = firstPlaces.get(value);
    if (first) {
      shared.push([path, first]);
      return null;
    }
    if (keepsSharing) firstPlaces.set(value, path);
    ancestors.add(value);
    const copied = Array.isArray(value)
      ? Array.from(value, (item, index) => copy(item, [...path, index]))
      : copyRecord(value, path);
    ancestors.delete(value);
    return copied;
  }

  function copyRecord(value: unknown, path: Path): SavedRecord {
    if (!isPlainObject(value)) {
      const kind = value === undefined ? "undefined" : `a ${(value as object).constructor.name}`;
      const advice = "Use numbers, strings, booleans, null, lists and plain objects.";
      throw new GuffError("bad-value", `${spell(path)} is ${kind}, which cannot be saved. ${advice}`);
    }
    const members = new Map(Object.entries(value).filter(([, inner]) => inner !== undefined));
    // Which place comes first must not depend on the order of keys, since a hash does not.
    for (const key of [...members.keys()].sort()) members.set(key, copy(members.get(key), [...path, key]));
    return Object.fromEntries(members);
  }

  return { values: copy(values, []) as SavedRecord, ...(shared.length > 0 && { shared }) };
}

/** A copy in which what was held twice is one again. */
export function restoreValues({ values, shared = [] }: SavedValues): Record<string, unknown> {
  const restored = structuredClone(values);
  const joins = shared.map(([place, first]) => [at(restored, place.slice(0, -1)), place.at(-1)!, at(restored, first)]);
  for (const [holder, key, value] of joins as [SavedRecord, string, SavedValue][]) holder[key] = value;
  return restored;
}

/** `prefix` is the path to the record in its file, with a dot at the end. */
export function readValues(record: Record<string, unknown>, prefix: string): SavedValues {
  const values = check.record(record.values, `${prefix}values`) as SavedRecord;
  if (record.shared === undefined) return { values };
  const shared = check.list(record.shared, `${prefix}shared`).map((pair, index): [Path, Path] => {
    const where = `${prefix}shared[${index}]`;
    const [place, first] = [0, 1].map((side) => check.list(check.list(pair, where)[side], where) as Path);
    const isInsideItself = first.every((step, depth) => step === place[depth]);
    if (at(values, place) === null && isContainer(at(values, first)) && !isInsideItself) return [place, first];
    throw damaged(where, "it must lead to a null, and to an object or a list elsewhere.");
  });
  return { values, shared };
}

function isContainer(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null;
}

function at(root: unknown, path: Path): unknown {
  const follow = (value: unknown, step: unknown): unknown =>
    isContainer(value) && !isContainer(step) ? getOwn(value, String(step)) : undefined;
  return path.reduce(follow, root);
}

function spell(path: Path): string {
  return `world.values${path.map((step) => (typeof step === "number" ? `[${step}]` : `.${step}`)).join("")}`;
}
