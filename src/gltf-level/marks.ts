// What an object's name and custom properties say about how it collides and is drawn.
import { describeChoices } from "../core/suggest.js";
import { withDecimalPoint } from "../core/decimal-comma.js";
import { type EntityKeys } from "../level/entity-keys.js";
import { Contents, Surface } from "../level/flags.js";
import type { Named } from "./scene-json.js";

/** Each is undefined where nothing says. */
export interface Marks {
  readonly isLeftOut?: boolean;
  readonly visible?: boolean;
  readonly solid?: boolean;
  readonly convex?: boolean;
  readonly contents?: number;
  readonly surfaceFlags?: number;
  /** Of a liquid under an open surface, in metres. */
  readonly depth?: number;
  /** An image's path, or "emission". */
  readonly lightmap?: string;
  readonly lightmapIntensity?: number;
}

/** Tells of a key whose value cannot be used. */
export type Complain = (key: string, text: string, advice: string) => void;

/** Godot's import hints, which it also takes after "_" and "$". */
const GODOT_SUFFIXES = new Map<string, Marks>([
  ["col", { solid: true }],
  ["colonly", { solid: true, visible: false }],
  ["convcol", { solid: true, convex: true }],
  ["convcolonly", { solid: true, convex: true, visible: false }],
  ["noimp", { isLeftOut: true }],
  ["occonly", { solid: false, visible: false }],
]);
const OWN_SUFFIXES = new Map<string, Marks>([
  ["navmesh", { solid: false, visible: false }],
  ["nocol", { solid: false }],
  ["water", { contents: Contents.water }],
  ["slime", { contents: Contents.slime }],
  ["lava", { contents: Contents.lava }],
  ["ladder", { surfaceFlags: Surface.ladder }],
]);

const CONTENTS = byLowerCase(Contents, ["solid", "water", "slime", "lava", "playerClip", "monsterClip"]);
const SURFACES = byLowerCase(Surface, ["ladder", "slick", "metalSteps", "noSteps", "noDamage", "noMarks"]);
const SWITCHES = new Map(Object.entries({ 1: true, true: true, yes: true, 0: false, false: false, no: false }));

/** The marks that a name's suffixes give: "pool-water.001". */
export function marksOfName(name: unknown): Marks {
  let marks: Marks = {};
  // Only the end matters, and a search of a long name would be slow.
  let rest = typeof name === "string" ? name.slice(-100).toLowerCase() : "";
  for (;;) {
    const match = /([-_$])([a-z]+)[\s._\d]*$/.exec(rest);
    const found = match && (GODOT_SUFFIXES.get(match[2]) ?? (match[1] === "-" && OWN_SUFFIXES.get(match[2])));
    if (!found) return marks;
    marks = { ...found, ...marks };
    rest = rest.slice(0, match.index);
  }
}

export function marksOfKeys(keys: EntityKeys, complain: Complain): Marks {
  const reader = new KeyReader(keys, complain);
  const marks: Marks = {
    visible: reader.switch("visible"),
    solid: reader.switch("solid"),
    convex: reader.switch("convex"),
    contents: reader.bits("contents", CONTENTS),
    surfaceFlags: reader.bits("surface", SURFACES),
    depth: reader.number("depth"),
    lightmap: keys.lightmap?.trim() || undefined,
    lightmapIntensity: reader.number("lightmap_intensity"),
  };
  return Object.fromEntries(Object.entries(marks).filter(([, value]) => value !== undefined));
}

/** Custom properties as a map would have them: lower-case keys, and text. */
export function keysOf({ extras }: Named): EntityKeys {
  const keys: EntityKeys = Object.create(null);
  if (typeof extras !== "object" || extras === null) return keys;
  for (const [key, value] of Object.entries(extras)) if (value !== null) keys[key.trim().toLowerCase()] = textOf(value);
  return keys;
}

/** The object that a property points to, which Blender exports as its name and type. */
export function pointedName(value: unknown): string | undefined {
  const { name, type } = (value ?? {}) as { name?: unknown; type?: unknown };
  return type === "Object" && typeof name === "string" ? name : undefined;
}

function textOf(value: unknown): string {
  if (typeof value === "boolean") return value ? "1" : "0";
  if (typeof value !== "object") return String(value as string | number);
  if (!Array.isArray(value)) return pointedName(value) ?? JSON.stringify(value);
  if (value.some((item) => typeof item === "object")) return JSON.stringify(value);
  return value.map(textOf).join(typeof value[0] === "string" ? ", " : " ");
}

/** Reads the keys that the level itself understands. Each method gives undefined for one that is missing or unusable. */
export class KeyReader {
  readonly #keys: EntityKeys;
  readonly #complain: Complain;

  constructor(keys: EntityKeys, complain: Complain) {
    this.#keys = keys;
    this.#complain = complain;
  }

  read<Value>(key: string, advice: string, parse: (text: string) => Value | undefined): Value | undefined {
    const text = this.#keys[key]?.trim();
    if (!text) return undefined;
    const value = parse(text.toLowerCase());
    if (value === undefined) this.#complain(key, text, advice);
    return value;
  }

  switch(key: string): boolean | undefined {
    return this.read(key, "It must be true or false.", (text) => SWITCHES.get(text));
  }

  number(key: string, least = 0): number | undefined {
    return this.read(key, least === 0 ? "It must be a number of 0 or more." : "It must be a number.", (text) => {
      const number = SWITCHES.get(text) === false ? 0 : Number(withDecimalPoint(text));
      return number >= least && Number.isFinite(number) ? number : undefined;
    });
  }

  bits(key: string, choices: ReadonlyMap<string, number>): number | undefined {
    const words = this.#keys[key]?.toLowerCase().match(/[^\s,]+/g) ?? [];
    const wrong = words.find((word) => !choices.has(word));
    return this.read(key, wrong ? describeChoices(wrong, choices.keys()) : "", () =>
      wrong ? undefined : words.reduce((bits, word) => bits | choices.get(word)!, 0),
    );
  }
}

function byLowerCase<Name extends string>(bits: Record<Name, number>, names: readonly Name[]): Map<string, number> {
  return new Map(names.map((name) => [name.toLowerCase(), bits[name]]));
}
