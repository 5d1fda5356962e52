import { quote } from "../../core/checks.js";
import { isRecord, setOwn } from "../../core/records.js";
import { damaged, MOST_LEVELS, tooDeep } from "../refusals.js";
import type { SavedRecord, SavedValue } from "../../components/saved-graph.js";
import { library } from "./library.js";
import { escapeFragile, lineAt, numberText, parseNumber } from "./text.js";

/** `{ "$number": "NaN" }` is a number that JSON lacks. A user's key that looks like it gains a "$". */
const NUMBER_KEY = "$number";
const LIKE_NUMBER_KEY = /^\$+number$/;

type JsonLibrary = typeof import("jsonc-parser");

/** A value as one line of JSON. */
export function toJson(value: SavedValue): string {
  if (typeof value === "string") return escapeFragile(JSON.stringify(value));
  if (typeof value === "number") {
    // JSON has -0, but most programs that rewrite a file lose it.
    const isOrdinary = Number.isFinite(value) && !Object.is(value, -0);
    return isOrdinary ? String(value) : `{ "${NUMBER_KEY}": "${numberText(value)}" }`;
  }
  if (Array.isArray(value)) return `[${value.map(toJson).join(", ")}]`;
  if (!isRecord(value)) return String(value);
  const members = Object.keys(value).map((key) => `${toJsonKey(key)}: ${toJson(value[key])}`);
  return members.length === 0 ? "{}" : `{ ${members.join(", ")} }`;
}

export function toJsonKey(key: string): string {
  return toJson(LIKE_NUMBER_KEY.test(key) ? `$${key}` : key);
}

/** `JSON.parse` would not do: it names no line, has no limit on depth, and drops the first of two equal keys. */
export async function loadJsonParser(): Promise<(text: string) => SavedValue> {
  const jsonc = await library("jsonc-parser", import("jsonc-parser"));
  return (text) => parse(text, jsonc);
}

function parse(text: string, { visit, printParseErrorCode }: JsonLibrary): SavedValue {
  const top: SavedValue[] = [];
  const open: { collection: SavedValue[] | SavedRecord; key: string; isNumber?: boolean }[] = [];
  let current: (typeof open)[number] = { collection: top, key: "" };

  function add(value: SavedValue): void {
    if (Array.isArray(current.collection)) current.collection.push(value);
    else setOwn(current.collection, current.key, value);
  }
  function begin(collection: SavedValue[] | SavedRecord, offset: number): void {
    if (open.push(current) > MOST_LEVELS) throw tooDeep(lineAt(text, offset));
    current = { collection, key: "" };
  }
  function member(key: string, offset: number): void {
    if (key === NUMBER_KEY) current.isNumber = true;
    current.key = key !== NUMBER_KEY && LIKE_NUMBER_KEY.test(key) ? key.slice(1) : key;
    if (Object.hasOwn(current.collection, current.key)) {
      throw damaged(lineAt(text, offset), `the key ${quote(key)} appears twice.`);
    }
  }
  function end(offset: number): void {
    const { collection, isNumber } = current;
    current = open.pop()!;
    const value = isNumber ? escapedNumber(Object.values(collection)) : collection;
    if (value === undefined) throw damaged(lineAt(text, offset), `"${NUMBER_KEY}" must be alone, and name a number.`);
    add(value);
  }
  function fail(code: number, offset: number): never {
    const [bare] = /^-?(NaN|Infinity)/.exec(text.slice(offset)) ?? [];
    if (bare) throw damaged(lineAt(text, offset), `JSON has no ${bare}. Write ${toJson(Number(bare))}.`);
    if (/[“”„‘’]/.test(text[offset] ?? ""))
      throw damaged(lineAt(text, offset), `${text[offset]} is a curly quote. Write ".`);
    // After a comma in an object, the parser expects a key.
    const before = /-?\d+,$/.exec(text.slice(Math.max(0, offset - 32), offset))?.[0];
    const after = /^\d+/.exec(text.slice(offset, offset + 32))?.[0];
    if (before && after) {
      throw damaged(
        lineAt(text, offset),
        `${before}${after} has a decimal comma. Write ${before.slice(0, -1)}.${after}.`,
      );
    }
    const problem = printParseErrorCode(code).replace(/\B(?=[A-Z][a-z])/g, " ");
    throw damaged(lineAt(text, offset), `the JSON is damaged (${problem.toLowerCase()}).`);
  }

  const visitor = {
    onObjectBegin: (offset: number) => begin({}, offset),
    onArrayBegin: (offset: number) => begin([], offset),
    onObjectProperty: member,
    onObjectEnd: end,
    onArrayEnd: end,
    onLiteralValue: add,
    onError: fail,
  };
  visit(text, visitor, { allowTrailingComma: true });
  return top[0];
}

function escapedNumber([only, ...others]: SavedValue[]): number | undefined {
  return typeof only === "string" && others.length === 0 ? parseNumber(only) : undefined;
}
