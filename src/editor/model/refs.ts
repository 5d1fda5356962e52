import type { SavedRecord, SavedValue } from "../../components/saved-graph.js";
import type { Blueprint } from "../../components/runtime/blueprint.js";
import type { PropertyType } from "../../components/types/property-type.js";
import { getOwn, isRecord, mapValues } from "../../core/records.js";

type MapRef = (ref: string | number) => SavedValue;

/** A config with each reference replaced. What does not fit its type is left for a check to find. */
export function mapRefs(blueprint: Blueprint, config: SavedRecord, map: MapRef): SavedRecord {
  return blueprint.configHoldsRefs ? (mapInside(blueprint.config, config, map) as SavedRecord) : config;
}

/** The references in a config, as text. */
export function refsIn(blueprint: Blueprint, config: SavedRecord): string[] {
  const refs: string[] = [];
  mapRefs(blueprint, config, (ref) => refs.push(String(ref)));
  return refs;
}

function mapInside(type: PropertyType | undefined, value: SavedValue, map: MapRef): SavedValue {
  if (type?.kind === "ref" && (typeof value === "string" || typeof value === "number")) return map(value);
  if (Array.isArray(value)) return value.map((item) => mapInside(type?.of, item, map));
  if (!isRecord(value)) return value;
  return mapValues(value, (field, name) => mapInside(getOwn(type?.fields, name), field, map));
}
