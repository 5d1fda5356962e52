// Checks of what callers pass to Guff. Each failure names the argument, what it must be, and what it was.
import { GuffError } from "./errors.js";
import { isRecord } from "./records.js";
import { closestName, describeChoices } from "./suggest.js";

const LONGEST_QUOTE = 40;

/** Makes a list of names fail to compile until it has every key of `Options`. */
export type Covering<Options, Name extends string> = string extends keyof Options
  ? unknown
  : [Exclude<keyof Options & string, Name>] extends [never]
    ? unknown
    : { missing: Exclude<keyof Options & string, Name> };

/**
 * Refuses anything but an object with known keys, and names the nearest match of a misspelt one. It allocates nothing
 * when it passes, so a function that runs on every tick can call it with a constant list.
 */
export function checkOptions<Options, Name extends string>(
  options: Options,
  known: readonly Name[] & NoInfer<Covering<Options, Name>>,
  owner: string,
  code = "bad-argument",
): void {
  if (!isRecord(options)) throw new GuffError(code, `${owner} takes an object, not ${quote(options)}.`);
  for (const key in options) {
    if (known.includes(key as string as Name) || !Object.hasOwn(options, key)) continue;
    throw new GuffError(code, `${owner} has no option "${key}". ${describeChoices(key, known)}`);
  }
}

/** For an object that may have members of its own: refuses only a key that nearly matches a known one that it lacks. */
export function checkSpelling(object: object, known: readonly string[], owner: string): void {
  if (!isRecord(object)) throw new GuffError("bad-argument", `${owner} must be an object, not ${quote(object)}.`);
  for (const key of Object.keys(object)) {
    const meant = closestName(key, known);
    if (meant === undefined || meant in object) continue;
    throw new GuffError("bad-argument", `${owner} has "${key}", which is not read. Did you mean "${meant}"?`);
  }
}

/** Refuses a value that is not among `choices`, and names the nearest. `name` begins the message. */
export function checkChoice<Choice extends string>(value: Choice, choices: readonly Choice[], name: string): Choice {
  if (choices.includes(value)) return value;
  throw new GuffError("bad-argument", `${name} cannot be ${quote(value)}. ${describeChoices(value, choices)}`);
}

/** The range of a number. `min` and `max` are allowed themselves; `over` and `under` are not. */
export interface Range {
  readonly min?: number;
  readonly max?: number;
  readonly over?: number;
  readonly under?: number;
  readonly whole?: boolean;
}

const ANY: Range = {};
export const ZERO_OR_MORE: Range = { min: 0 };
export const POSITIVE: Range = { over: 0 };

/** Refuses anything but a finite number in a range. `name` begins the message. */
export function checkNumber(value: number, name: string, range = ANY): number {
  const { min = -Infinity, max = Infinity, over = -Infinity, under = Infinity, whole = false } = range;
  const isNumber = whole ? Number.isInteger(value) : Number.isFinite(value);
  if (isNumber && value >= min && value <= max && value > over && value < under) return value;
  throw new GuffError("bad-argument", `${name} must be ${describeRange(range)}, not ${quote(value)}.`);
}

function describeRange({ min, max, over, under, whole }: Range): string {
  const bounds = Object.entries({ "of at least": min, over, "of at most": max, under })
    .filter(([, bound]) => Number.isFinite(bound))
    .map(([words, bound]) => ` ${words} ${bound}`);
  return `a ${whole ? "whole" : "finite"} number${bounds.join(" and")}`;
}

/** A value as an error message shows it. It is short, whatever the value holds. */
export function quote(value: unknown): string {
  if (typeof value === "string") {
    return JSON.stringify(value.length > LONGEST_QUOTE ? `${value.slice(0, LONGEST_QUOTE)}…` : value);
  }
  if (Array.isArray(value)) return "a list";
  if (typeof value === "function") return "a function";
  return isRecord(value) ? "an object" : String(value);
}
