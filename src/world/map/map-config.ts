import type { Component } from "../../components/component.js";
import type { Blueprint } from "../../components/runtime/blueprint.js";
import type { PropertyType } from "../../components/types/property-type.js";
import { type Reading, readValue } from "../../components/types/values.js";
import { GuffError, messageOf } from "../../core/errors.js";
import { doubtAboutCommas, withDecimalPoint } from "../../core/decimal-comma.js";
import { type EntityKeys, parseNumber } from "../../level/entity-keys.js";
import { toWorld, UNIT } from "../../level/map-units.js";
import type { EntityTraits, MapTraits } from "../entity-traits.js";

/** What reading one entity's keys needs from the map. */
export interface KeyContext {
  readonly reading: Reading;
  /** The level's. */
  readonly unit: number | undefined;
  /** Those with a `targetname`. It warns if there are none. */
  refer(name: string, key: string): readonly Component[];
  warn(code: string, problem: string): void;
}

export function mapTraitsOf({ traits }: Blueprint): MapTraits {
  return (traits as EntityTraits | undefined)?.map ?? {};
}

/** The config key that each lower-case map key fills. Of two map keys for one config key, the later wins. */
export function configKeysOf(blueprint: Blueprint): Map<string, string> {
  const own = Object.keys(blueprint.config.fields!).map((name) => [name, name]);
  const pairs = [...own, ...Object.entries(mapTraitsOf(blueprint).keys ?? {})];
  return new Map(pairs.map(([key, name]) => [key.toLowerCase(), name]));
}

/** The config that an entity's keys give. A value that does not fit is a warning, and leaves the default. */
export function readMapConfig(blueprint: Blueprint, keys: EntityKeys, context: KeyContext): Record<string, unknown> {
  const { flags = {}, lengths = [], plain = [] } = mapTraitsOf(blueprint);
  const { unit = UNIT } = context;
  const config = new Map<string, unknown>();
  if (keys.spawnflags !== undefined) {
    const spawnflags = parseNumber(keys.spawnflags);
    for (const [name, bit = 0] of Object.entries(flags)) config.set(name, (spawnflags & bit) !== 0);
  }

  for (const [key, name] of configKeysOf(blueprint)) {
    const text = keys[key];
    const type = blueprint.config.fields![name];
    if (text === undefined || (text.trim() === "" && type.kind !== "string")) continue;
    const refer = (target: string) => context.refer(target, key);
    try {
      const meaning = { isLength: lengths.includes(name), isPlain: plain.includes(name), unit, refer };
      const value = parse(type, text, meaning);
      config.set(name, readValue(type, value, "It", { ...context.reading, fillsGaps: true }));
    } catch (error) {
      context.warn("bad-map-key", `has "${key}" "${text}", which is ignored. ${messageOf(error)}`);
    }
  }
  return Object.fromEntries(config);
}

interface Meaning {
  readonly isLength: boolean;
  readonly isPlain: boolean;
  readonly unit: number;
  readonly refer: (name: string) => readonly Component[];
}

/** Text that cannot be read comes back as it is, for the type's own check to refuse. */
function parse(type: PropertyType, text: string, meaning: Meaning): unknown {
  const word = text.trim().toLowerCase();
  const number = Number.parseFloat(withDecimalPoint(text));
  switch (type.kind) {
    case "boolean":
      return Number.isFinite(number) ? number !== 0 : (BOOLEANS.get(word) ?? text);
    case "integer":
    case "float":
    case "double": {
      if (!Number.isFinite(number)) return text;
      const doubt = doubtAboutCommas(text);
      if (doubt) throw new GuffError("bad-value", doubt);
      if (meaning.unit === 1 && OTHER_UNIT.test(text)) {
        throw new GuffError("bad-value", "It must be in metres, seconds or degrees.");
      }
      const scaled = meaning.isLength ? number * meaning.unit : number;
      return type.kind === "integer" ? Math.trunc(scaled) : scaled;
    }
    case "enum":
      return type.values!.find((choice) => choice.toLowerCase() === word) ?? type.values![Number(word)] ?? text;
    case "vec3":
      return parseVector(text, meaning);
    case "ref":
      return meaning.refer(text.trim())[0] ?? null;
    case "vector":
      return parseList(type.of!, text, meaning);
    case "struct":
      // A map's values cannot hold double quotes.
      return JSON.parse(text.replaceAll("'", '"'));
    default:
      return text;
  }
}

/** Blender's own fields take "50 cm", which must not pass for 50 metres. */
const OTHER_UNIT = /^[-+\d.,\s]+([cmk]m|ft|feet|in|inch(es)?|ms|min(utes?)?|rad(ians?)?)\b/i;

const BOOLEANS: ReadonlyMap<string, boolean> = new Map(
  Object.entries({ true: true, yes: true, false: false, no: false }),
);

function parseVector(text: string, { isPlain, unit }: Meaning): unknown {
  // Where spaces part the three numbers, a comma inside one is a decimal comma.
  const spaced = text.trim().split(/[,;]?\s+/);
  const numbers = (spaced.length === 3 ? spaced.map(withDecimalPoint) : splitList(text)).map(Number);
  if (numbers.length !== 3 || !numbers.every(Number.isFinite)) return text;
  const [x, y, z] = numbers;
  return isPlain ? { x, y, z } : toWorld(x, y, z).multiplyScalar(unit / UNIT);
}

function parseList(item: PropertyType, text: string, meaning: Meaning): unknown {
  if (item.kind === "ref") return splitList(text).flatMap(meaning.refer);
  if (item.of ?? item.fields) return JSON.parse(text.replaceAll("'", '"'));
  const mayBeFraction = item.kind === "float" || item.kind === "double";
  if (mayBeFraction && /\d,\d/.test(text) && /[\s;]/.test(text.trim())) throw decimalCommaInList();
  if (item.kind === "vec3" && text.split(",").some((each) => splitList(each).length < 3) && /\d,\d/.test(text)) {
    throw decimalCommaInList();
  }
  const hasSpaces = item.kind === "vec3" || (item.kind === "string" && text.includes(","));
  return (hasSpaces ? text.split(",") : splitList(text)).map((each) => parse(item, each.trim(), meaning));
}

function decimalCommaInList(): GuffError {
  return new GuffError("bad-value", "Commas part a list's items, so it cannot have a decimal comma. Write a point.");
}

export function splitList(text: string): string[] {
  return text.split(/[\s,]+/).filter((word) => word !== "");
}

/** A wire's constant, as a map writes it. What does not fit is left for the wire's own check. */
export function parseConstant(type: PropertyType, text: string, unit = UNIT): unknown {
  const bare = /^\s*'(.*)'\s*$/s.exec(text)?.[1] ?? text.trim();
  return parse(type, bare, { isLength: false, isPlain: false, unit, refer: () => [] });
}
