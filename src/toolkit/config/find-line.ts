import type { KeyPath } from "./check-config.js";
import { DEFAULT_CONFIG } from "./config.js";

export const COMMENT_OR_STRING = /--\[(=*)\[[^]*?(?:\]\1\]|$)|--.*|"(?:\\.|[^"\\\n])*"?|'(?:\\.|[^'\\\n])*'?/g;
/** A name, and what follows it if it is assigned to: `fov =` or `["fov"] =`. */
const NAME = /(\w+)((?:["']\])?\s*=(?!=))?/g;

interface Assignment {
  readonly start: number;
  /** The last of `video`, `volume` and their kin that was named before it. */
  readonly section: string | undefined;
}

/**
 * The line where a setting was most likely written. Lua keeps no lines for a table's fields, so this reads the text:
 * of the assignments to the key, it takes the last one in the right section that shows the value.
 */
export function findLine(source: string, path: KeyPath, value?: unknown): number | undefined {
  const code = source.replace(COMMENT_OR_STRING, (text) => (text.startsWith("--") ? text.replace(/./g, " ") : text));
  for (const key of path.toReversed()) {
    const all = assignmentsTo(String(key), code);
    const inSection = prefer(all, ({ section }) => section === path[0]);
    const found = prefer(inSection, ({ start }) => restOfLine(code, start).includes(String(value))).at(-1);
    if (found) return code.slice(0, found.start).split("\n").length;
  }
  return undefined;
}

function assignmentsTo(key: string, code: string): Assignment[] {
  const assignments: Assignment[] = [];
  let section: string | undefined;
  for (const { 1: name, 2: assigned, index: start } of code.matchAll(NAME)) {
    if (name === key && assigned) assignments.push({ start, section });
    if (Object.hasOwn(DEFAULT_CONFIG, name)) section = name;
  }
  return assignments;
}

function restOfLine(code: string, start: number): string {
  const longestLine = 200;
  return code.slice(start, start + longestLine).split("\n", 1)[0];
}

function prefer<Item>(items: Item[], isBetter: (item: Item) => boolean): Item[] {
  const better = items.filter(isBetter);
  return better.length > 0 ? better : items;
}
