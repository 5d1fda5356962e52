import { shortestFloat } from "../../../persistence/capture.js";
import type { SavedValue } from "../../../components/saved-graph.js";
import type { PropertyType } from "../../../components/types/property-type.js";
import { getOwn, mapValues } from "../../../core/records.js";

/** A described type's default, with NaN and the infinities, which a description spells, as numbers again. */
export function defaultOf(type: PropertyType): SavedValue {
  return revive(type, type.default);
}

/** `usual` stands in for the type's own default. */
export function isDefault(type: PropertyType, value: SavedValue, usual = defaultOf(type)): boolean {
  const spell = (_key: string, part: unknown): unknown => (typeof part === "number" ? String(part) : part);
  return JSON.stringify(revive(type, value), spell) === JSON.stringify(revive(type, usual), spell);
}

function revive(type: PropertyType, value: unknown): SavedValue {
  const record = value as Record<string, unknown>;
  switch (type.kind) {
    case "float":
      return shortestFloat(Math.fround(Number(value)));
    case "integer":
    case "double":
      return Number(value);
    case "vec3":
      return mapValues(record, (part) => Number(part));
    case "vector":
      return (value as unknown[]).map((item) => revive(type.of!, item));
    case "struct":
      return mapValues(type.fields!, (field, name) => revive(field, getOwn(record, name) ?? field.default));
    default:
      return value as SavedValue;
  }
}
