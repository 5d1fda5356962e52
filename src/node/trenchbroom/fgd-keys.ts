import { Vector3 } from "three";
import type { Fields, PropertyType, Vec3 } from "../../components/types/property-type.js";
import { toMap, UNITS_PER_METRE } from "../../level/map-units.js";
import type { MapTraits } from "../../world/entity-traits.js";

/** The format has no escapes. */
export function quoted(text: string): string {
  return `"${text.replace(/["`]/g, "'").replaceAll("\\", "/").replace(/\s+/g, " ")}"`;
}

/** `initial` is already spelt as the format wants it. */
export function keyLine(key: string, type: string, help = "", initial = ""): string {
  return `${key}(${type}) : ${quoted(key)} : ${initial && `${initial} `}: ${quoted(help)}`;
}

/** The map key that fills one of a definition's config keys. */
export function mapKeyOf(name: string, { keys = {} }: MapTraits): string {
  return Object.entries(keys).find(([, filled]) => filled === name)?.[0] ?? name;
}

/** Each map key that fills a definition's config, with its line. Defaults are in map units. */
export function configKeys(config: Fields, map: MapTraits): [string, string][] {
  const keys: [string, string][] = [];
  const flags: [bit: number, line: string][] = [];
  for (const [name, type] of Object.entries(config)) {
    const bit = map.flags?.[name];
    const key = mapKeyOf(name, map);
    if (bit === undefined) keys.push([key, lineOf(key, type, name, map)]);
    else flags.push([bit, `${bit} : ${quoted(name)} : ${Number(type.default)} : ${quoted(type.doc ?? "")}`]);
  }
  if (flags.length === 0) return keys;
  const lines = flags.sort(([a], [b]) => a - b).map(([, line]) => line);
  return [...keys, ["spawnflags", `spawnflags(flags)${listOf(lines)}`]];
}

function lineOf(key: string, type: PropertyType, name: string, { lengths, plain }: MapTraits): string {
  const isLength = lengths?.includes(name) ?? false;
  const scale = isLength ? UNITS_PER_METRE : 1;
  const help = [type.doc, isLength && "In map units", rangeOf(type, scale)].filter(Boolean).join(". ");
  switch (type.kind) {
    case "boolean":
      return keyLine(key, "choices", help, `${Number(type.default)}`) + listOf(['0 : "no"', '1 : "yes"']);
    case "enum": {
      const choices = type.values!.map((value) => `${quoted(value)} : ${quoted(value)}`);
      return keyLine(key, "choices", help, quoted(type.default as string)) + listOf(choices);
    }
    case "integer":
      return keyLine(key, "integer", help, spell(Number(type.default) * scale));
    case "float":
    case "double": {
      const initial = Number(type.default) * scale;
      return keyLine(key, "float", help, Number.isFinite(initial) ? quoted(spell(initial)) : "");
    }
    case "vec3": {
      const given = new Vector3().copy(type.default as Vec3);
      const initial = plain?.includes(name) ? given : toMap(given);
      return keyLine(key, "string", help, quoted(initial.toArray().map(spell).join(" ")));
    }
    case "ref":
      return keyLine(key, "target_destination", help);
    default:
      return keyLine(key, "string", help, typeof type.default === "string" ? quoted(type.default) : "");
  }
}

function rangeOf({ min, max }: PropertyType, scale: number): string {
  const bounds = Object.entries({ least: min, most: max }).filter(([, bound]) => Number.isFinite(bound));
  return bounds.map(([word, bound]) => `At ${word} ${spell(bound! * scale)}`).join(". ");
}

/** Without the noise that 32 bits leave in a float. */
function spell(value: number): string {
  return String(Number.isInteger(value) ? value : Number(value.toPrecision(7)));
}

function listOf(lines: readonly string[]): string {
  return ` =\n  [\n${lines.map((line) => `    ${line}\n`).join("")}  ]`;
}
