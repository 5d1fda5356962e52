import { GuffError } from "../../core/errors.js";
import { LIMITS } from "../../core/limits.js";
import { describeChoices } from "../../core/suggest.js";
import { parseBinding } from "../input/bindings.js";
import { type Config, DEFAULT_CONFIG } from "./config.js";

/** The keys that lead to a value. Items of a list count from 0. */
export type KeyPath = readonly (string | number)[];
export type Table = Readonly<Record<string, unknown>>;

/** Where a value was written, such as `config.lua:3`. */
export type Locate = (path: KeyPath, value?: unknown) => string;

interface Field {
  readonly path: KeyPath;
  readonly value: unknown;
  readonly locate: Locate;
}

type Check = (field: Field) => unknown;

const side: Check = (field) => (field.value === null ? null : number(1, LIMITS.imageSide, "whole number")(field));
const loudness = number(0, 1);
// Far beyond any use; a negative factor inverts an axis.
const MOST_SENSITIVITY = 1000;

/** Checks settings from Lua or from code, and fills in the rest from `defaults`. */
export function checkConfig(given: unknown, locate: Locate, defaults: Config = DEFAULT_CONFIG): Config {
  const check = settings(defaults, {
    video: settings(defaults.video, {
      width: side,
      height: side,
      fullscreen: boolean,
      vsync: boolean,
      antialias: boolean,
      maxPixelRatio: number(0.1, 16),
      fov: number(1, 179),
      gamma: number(0.1, 10),
    }),
    tickRate: number(1, 1000),
    volume: settings(defaults.volume, { master: loudness, music: loudness, effects: loudness }),
    bindings: named(controls),
    sensitivity: named(number(-MOST_SENSITIVITY, MOST_SENSITIVITY)),
    sources: (field) => texts(field, "a list of paths"),
    game: named(({ value }) => value),
  });
  return check({ path: [], value: given, locate }) as Config;
}

export function isTable(value: unknown): value is Table {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

function settings<Shape extends object>(defaults: Shape, checks: Record<keyof Shape, Check>): Check {
  const checkAll = named((field) => {
    const key = String(field.path.at(-1));
    if (Object.hasOwn(checks, key)) return checks[key as keyof Shape](field);
    const choices = describeChoices(key, Object.keys(checks));
    throw failure("unknown-setting", field, `${field.path.join(".")} is not a setting. ${choices}`);
  });
  return (field) => Object.freeze({ ...defaults, ...checkAll(field) });
}

function named(check: Check): (field: Field) => Table {
  return (field) => {
    // Lua has one empty table, for lists and records alike.
    const table = Array.isArray(field.value) && field.value.length === 0 ? {} : field.value;
    if (!isTable(table)) throw mustBe(field, "a table of named values");
    const entries = Object.entries(table).filter(([, value]) => value !== undefined);
    const checked = entries.map(([key, value]) => [key, check({ ...field, path: [...field.path, key], value })]);
    return Object.freeze(Object.fromEntries(checked) as Table);
  };
}

function number(least: number, most: number, kind: "number" | "whole number" = "number"): Check {
  return (field) => {
    const { value } = field;
    const inRange = typeof value === "number" && value >= least && value <= most;
    if (inRange && (kind === "number" || Number.isInteger(value))) return value;
    throw mustBe(field, `a ${kind} from ${least} to ${most}`);
  };
}

function boolean(field: Field): boolean {
  if (typeof field.value === "boolean") return field.value;
  throw mustBe(field, "true or false");
}

function texts(field: Field, expected: string): readonly string[] {
  const list: unknown[] = [field.value].flat();
  const wrong = list.findIndex((item) => typeof item !== "string" || item === "");
  if (wrong >= 0) throw mustBe({ ...field, value: list[wrong] }, expected);
  return Object.freeze(list as string[]);
}

function controls(field: Field): string | readonly string[] {
  const list = texts(field, "a control's name, or a list of them");
  for (const control of list) {
    try {
      parseBinding(String(field.path.at(-1)), control);
    } catch (error) {
      throw error instanceof GuffError ? failure(error.code, { ...field, value: control }, error.message) : error;
    }
  }
  return typeof field.value === "string" ? field.value : list;
}

function mustBe(field: Field, expected: string): GuffError {
  const name = field.path.join(".") || "The settings";
  return failure("bad-setting", field, `${name} must be ${expected}, not ${describe(field.value)}.`);
}

function failure(code: string, { path, value, locate }: Field, message: string): GuffError {
  return new GuffError(code, `${locate(path, value)}: ${message}`);
}

function describe(value: unknown): string {
  if (Array.isArray(value)) return "a list";
  if (isTable(value)) return "a table of named values";
  return typeof value === "string" ? JSON.stringify(value.slice(0, 60)) : String(value);
}
