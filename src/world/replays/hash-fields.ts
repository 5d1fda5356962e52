/**
 * Lets a replay outlive fields that definitions gain. A replay lists the fields that its hashes cover, and playing it
 * hashes those alone.
 */
import { GRAPH } from "../../components/manager.js";
import type { Blueprint } from "../../components/runtime/blueprint.js";
import type { PropertyType } from "../../components/types/property-type.js";
import { mapValues } from "../../core/records.js";
import { check } from "../saves/document.js";
import type { World } from "../world.js";

export const SECTIONS = ["config", "data", "outputs", "timers"] as const;

/** The names of one definition that a hash covers, in its order. */
export type Fields = Record<(typeof SECTIONS)[number], readonly string[]>;

/** By type. One that is not here is hashed whole. */
export type FieldsByType = ReadonlyMap<string, Fields>;

/** What a replay keeps of a definition. `structs` spells the fields inside fields, which are always hashed whole. */
export type RecordedFields = Fields & { structs: string };

const wholeFields = new WeakMap<Blueprint, Fields>();

export function fieldsOf(blueprint: Blueprint): Fields {
  const { config, data, outputs, timers } = blueprint;
  const fields = wholeFields.get(blueprint) ?? {
    config: Object.keys(config.fields!),
    data: Object.keys(data.type.fields!),
    outputs: [...outputs.values()].flatMap(({ name, inner }) => (name === "state" || inner.length > 0 ? [] : name)),
    timers: [...timers.keys()],
  };
  wholeFields.set(blueprint, fields);
  return fields;
}

export function recordFields(blueprint: Blueprint): RecordedFields {
  const fields = fieldsOf(blueprint);
  return { ...fields, structs: spellStructs(blueprint, fields) };
}

function spellStructs({ config, data, outputs }: Blueprint, fields: Fields): string {
  const spell = (type: PropertyType): string =>
    type.of
      ? spell(type.of)
      : Object.entries(type.fields ?? {}).reduce((all, [name, inner]) => `${all}${name}(${spell(inner)})`, "");
  const types = [
    ...fields.config.map((name) => config.fields![name]),
    ...fields.data.map((name) => data.type.fields![name]),
    ...fields.outputs.map((name) => outputs.get(name)!.type),
  ];
  return types.map(spell).join("");
}

/** Whether a definition still has every value that a hash covers. */
export function hasFields(blueprint: Blueprint, fields: Fields): boolean {
  const whole = fieldsOf(blueprint);
  const hasAll = (section: keyof Fields) => fields[section].every((name) => whole[section].includes(name));
  return hasAll("config") && hasAll("data") && hasAll("outputs");
}

/** Whether a world can give the hashes that were recorded. */
export function canHash(world: World, recorded: ReadonlyMap<string, RecordedFields>): boolean {
  const { registry } = world.manager[GRAPH];
  return [...recorded].every(([type, fields]) => {
    // A definition that is missing is a true difference.
    if (registry.missing(type).length > 0) return true;
    const blueprint = registry.blueprintOf(type);
    return hasFields(blueprint, fields) && spellStructs(blueprint, fields) === fields.structs;
  });
}

export function readFields(value: unknown, place: string): Map<string, RecordedFields> {
  const byType = mapValues(check.record(value, place), (each, type): RecordedFields => {
    const at = `${place}.${type}`;
    const record = check.record(each, at);
    const [config, data, outputs, timers] = SECTIONS.map((section) =>
      check.list(record[section], `${at}.${section}`).map((name) => check.text(name, `${at}.${section}`)),
    );
    return { config, data, outputs, timers, structs: check.text(record.structs, `${at}.structs`) };
  });
  return new Map(Object.entries(byType));
}
