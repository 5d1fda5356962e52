// Which of a map's lights can change in play, and how each flickers.
import { GuffError } from "../../../core/errors.js";
import { LIMITS } from "../../../core/limits.js";
import { parseNumber, parseTriple } from "../../../level/entity-keys.js";
import type { BspEntity } from "../../formats/bsp.js";
import type { SwitchedLight } from "../../formats/switched-lights.js";
import type { Job } from "../job.js";
import type { SourceEntity } from "../source.js";
import type { Dialect } from "../source/dialect.js";
import type { Lamp, Sun } from "./lamps.js";

/** Lamps and suns that change as one. */
export interface Switch extends Omit<SwitchedLight, "adds"> {
  lamps: Lamp[];
  suns: Sun[];
}

const QUAKE_STARTS_OFF = 1;

/** A pattern for each of the styles that Quake's editors list, by its number. */
const STYLES = [
  "",
  "mmlnmmkmnmomlmmpmkmmnlm", // Flicker
  "acegikmoqsuwyzywusqomkigeca", // Slow, strong pulse
  "mlmnkjlmmhjlmnmlikm", // Candle
  "ma", // Fast strobe
  "mnopqrrqponmlkjiijkl", // Gentle pulse
  "mpnkmoqmlnmjmpon", // Another flicker
  "mmkhdgkmnmlebfjmm", // Another candle
  "mlmgcamnmkmdbhlmmjf", // A third candle
  "mmmmmmmmaaaaaaaa", // Slow strobe
  "mmmmmammmmmmmamammmaammmmmm", // Failing fluorescent tube
  "efghijklmnopqrqponmlkjihgf", // Slow pulse that never goes dark
];

export function startsOff(keys: BspEntity, dialect: Dialect | undefined): boolean {
  if (!keys.targetname?.trim()) return false;
  if (keys.startoff !== undefined) return /^(true|yes)$/i.test(keys.startoff) || parseNumber(keys.startoff) !== 0;
  return dialect === "quake" && (parseNumber(keys.spawnflags) & QUAKE_STARTS_OFF) !== 0;
}

/** The switch of a light, which joins `switches` if it is new. Undefined for a light that never changes. */
export function switchOf(light: SourceEntity, dialect: Dialect | undefined, switches: Switch[], job: Job) {
  const { keys, line } = light;
  const name = keys.targetname?.trim().toLowerCase() ?? "";
  const pattern = patternOf(light, job);
  if (name === "" && pattern === "") return undefined;
  const shared = name === "" ? switches.find((each) => each.name === "" && each.pattern === pattern) : undefined;
  if (shared) return shared;
  const origin = parseTriple(keys.origin);
  const own: Switch = { name, origin, pattern, startsOn: !startsOff(keys, dialect), lamps: [], suns: [] };
  if (switches.push(own) <= LIMITS.switchedLights) return own;
  const problem = `More than ${LIMITS.switchedLights} lights have a name or a flicker of their own.`;
  throw new GuffError("map-too-large", `${job.fileName}:${line}: ${problem}`);
}

function patternOf({ keys, line }: SourceEntity, job: Job): string {
  const text = (keys.pattern?.trim() || keys.style?.trim() || "0").toLowerCase();
  const pattern = /^[a-z]+$/.test(text) ? text : STYLES[Number(text)];
  // Quake's compilers number the lights that switch from 32 up, and a decompiled map keeps those numbers.
  if (pattern === undefined && !(Number(text) >= 32)) {
    const problem = `A light's style is a number from 0 to ${STYLES.length - 1} or a pattern of letters, so this one is steady.`;
    job.warn({ code: "ignored-light-key", message: `${job.fileName}:${line}: ${problem}` });
  }
  return pattern ?? "";
}
