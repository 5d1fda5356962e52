import type { PropertyType } from "../../components/types/property-type.js";
import { getOwn, isRecord, mapValues } from "../../core/records.js";

/** A value with each reference in it replaced. What does not fit its type is left for the type's own check. */
export function mapReferences(type: PropertyType, value: unknown, replace: (reference: unknown) => unknown): unknown {
  const { kind, of, fields } = type;
  if (kind === "ref") return value === null ? null : replace(value);
  if (of && Array.isArray(value)) return value.map((item) => mapReferences(of, item, replace));
  if (!fields || !isRecord(value)) return value;
  return mapValues(value, (inner, name) => {
    const field = getOwn(fields, name);
    return field ? mapReferences(field, inner, replace) : inner;
  });
}
