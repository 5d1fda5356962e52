import { quote } from "../../core/checks.js";
import { peekText } from "../../core/text.js";

export const GLANCE_BYTES = 4096;
export const LINE_FEED = 0x0a;
export const RETURN = 0x0d;

/** What XML or SQLite cannot hold, and what an editor would hide or change. */
const FRAGILE = /[\p{Cc}\p{Cs}\u2028\u2029\ufeff\ufffe\uffff]/gu;
const BACKSLASH_OF_ESCAPE = /\\(?=u[0-9a-fA-F]{4})/g;
const ESCAPE = /\\u([0-9a-fA-F]{4})/g;

/** The start of a text file, without its byte order mark or blank space. */
export function openingOf(bytes: Uint8Array): string {
  return peekText(bytes, GLANCE_BYTES);
}

/** Why a file was not recognised, as a sentence: it is empty, or begins with other text, such as a Markdown fence. */
export function describeOpening(bytes: Uint8Array): string {
  const [line] = openingOf(bytes).split(/[\r\n]/, 1);
  if (line === "") return "It is empty.";
  return /[\p{Cc}\ufffd]/u.test(line) ? "It is not text." : `It begins with ${quote(line)}.`;
}

export function escapeFragile(text: string): string {
  return text.replace(FRAGILE, escapeUnit);
}

/** Writes fragile characters as `\uXXXX`. A backslash is escaped only where it would be read as the start of one. */
export function escapeText(text: string): string {
  return escapeFragile(text.replace(BACKSLASH_OF_ESCAPE, escapeUnit));
}

export function unescapeText(text: string): string {
  if (!text.includes("\\")) return text;
  return text.replace(ESCAPE, (_, digits: string) => String.fromCharCode(Number.parseInt(digits, 16)));
}

/** The shortest text that `parseNumber` turns back into the same number. */
export function numberText(value: number): string {
  return Object.is(value, -0) ? "-0" : String(value);
}

/** Stricter than `Number`, which takes "" for 0. */
export function parseNumber(text: string): number | undefined {
  return /^(NaN|[+-]?(Infinity|(\d+(\.\d*)?|\.\d+)([eE][+-]?\d+)?))$/.test(text.trim()) ? Number(text) : undefined;
}

export function lineAt(text: string | Uint8Array, offset: number): string {
  const codeAt = typeof text === "string" ? (index: number) => text.charCodeAt(index) : (index: number) => text[index];
  let line = 1;
  for (let index = 0; index < offset; index++) {
    const code = codeAt(index);
    if (code === LINE_FEED || (code === RETURN && codeAt(index + 1) !== LINE_FEED)) line++;
  }
  return `Line ${line}`;
}

function escapeUnit(character: string): string {
  return `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
}
