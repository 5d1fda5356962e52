import { GuffError } from "../../../core/errors.js";
import { ODD_SPACE } from "../tokens.js";

const [LINE_FEED, RETURN, SPACE, MINUS, DOT, SLASH, ZERO, NINE] = [10, 13, 32, 45, 46, 47, 48, 57];
/** Up to this many digits make a whole number that a double holds exactly. */
const EXACT_DIGITS = 15;
const POWERS_OF_TEN = Array.from({ length: EXACT_DIGITS + 1 }, (_, power) => Number(`1e${power}`));
const NUMBER = /^[-+]?(\d+(\.\d*)?|\.\d+)(e[-+]?\d+)?$/i;
const BRACKETS = "()[]{}";
const SHOWN_LENGTH = 40;
const NO_BREAK_SPACE = 0xa0;
/** What to do about a piece that is out of place, by how it looks. */
const ADVICE: readonly (readonly [RegExp, string])[] = [
  [/^[“”„‘’']/, 'Use "straight quotes"'],
  [/^[-+]?\d*,\d/, "Write a decimal point, not a comma"],
  [/^[−–]/, 'Write a minus sign as "-"'],
  [/^(<{7}|={7}|>{7})/, "Resolve the merge conflict"],
];

function isVisible(code: number): boolean {
  return code > SPACE && (code < NO_BREAK_SPACE || !ODD_SPACE.test(String.fromCharCode(code)));
}

/** Reads the pieces of a `.map` as the grammar asks for them, since only that tells `{fence` from a brace. */
export class Scanner {
  line = 1;

  readonly #text: string;
  readonly #fileName: string;
  #at = 0;

  constructor(text: string, fileName: string) {
    this.#text = text;
    this.#fileName = fileName;
  }

  /** The first character of the next piece, or "" at the end. */
  peek(): string {
    this.#skipBlanks();
    return this.#text.charAt(this.#at);
  }

  /** Takes a bracket if it comes next. */
  accept(bracket: string): boolean {
    if (this.peek() !== bracket) return false;
    this.#at++;
    return true;
  }

  expect(bracket: string, purpose: string): void {
    if (!this.accept(bracket)) throw this.unexpected(`"${bracket}" ${purpose}`);
  }

  /** Most of a map is short decimals, which are read here without making a string of each. */
  number(purpose: string): number {
    this.#skipBlanks();
    const text = this.#text;
    const negative = text.charCodeAt(this.#at) === MINUS;
    const start = this.#at + Number(negative);
    let end = start;
    let dot = -1;
    let whole = 0;
    for (; end < text.length; end++) {
      const code = text.charCodeAt(end);
      if (code >= ZERO && code <= NINE) whole = whole * 10 + (code - ZERO);
      else if (code === DOT && dot < 0) dot = end;
      else break;
    }
    const digits = end - start - Number(dot >= 0);
    if (digits === 0 || digits > EXACT_DIGITS || text.charCodeAt(end) > SPACE) return this.#otherNumber(purpose);
    this.#at = end;
    const size = dot < 0 ? whole : whole / POWERS_OF_TEN[end - dot - 1];
    return negative ? 0 - size : size;
  }

  /** A keyword such as `patchDef2`. */
  word(): string {
    this.#skipBlanks();
    return this.#takeUpTo(this.#wordEnd(BRACKETS));
  }

  /** A texture's name: in quotes, or else all up to the next blank. */
  name(): string {
    const first = this.peek();
    if (first === '"') return this.quoted();
    if (first === "") throw this.unexpected("a texture's name");
    return this.#takeUpTo(this.#wordEnd(""));
  }

  /** Text in quotes, where `\"` is a quote. Other backslashes stay, as they may be in a path. */
  quoted(): string {
    const text = this.#text;
    const start = this.#at + 1;
    let end = text.indexOf('"', start);
    while (end >= 0 && this.#isEscaped(end)) end = text.indexOf('"', end + 1);
    const lines = end < 0 ? [] : text.slice(start, end).split(/\r\n?|\n/);
    // A value may run over several lines, but a quote that opens the next key does not close it.
    if (end < 0 || (lines.length > 1 && !this.#endsLine(end + 1))) throw this.error("A quote is not closed");
    this.#at = end + 1;
    this.line += lines.length - 1;
    return lines.join("\n").replaceAll('\\"', '"');
  }

  unexpected(wanted: string): GuffError {
    if (this.peek() === "") return this.error(`Expected ${wanted}, but the file ends`);
    const found = this.#text.slice(this.#at, Math.min(this.#wordEnd(""), this.#at + SHOWN_LENGTH));
    const advice = ADVICE.find(([look]) => look.test(found))?.[1];
    return this.error(`Expected ${wanted}, but found ${JSON.stringify(found)}${advice ? `. ${advice}` : ""}`);
  }

  error(cause: string, code = "bad-map", line = this.line): GuffError {
    return new GuffError(code, `${this.#fileName}:${line}: ${cause}.`);
  }

  #otherNumber(purpose: string): number {
    const end = this.#wordEnd(`${BRACKETS}/`);
    const spelt = this.#text.slice(this.#at, end);
    const value = Number(spelt);
    if (!NUMBER.test(spelt) || !Number.isFinite(value)) throw this.unexpected(`a number ${purpose}`);
    this.#at = end;
    // Adding zero turns -0 into 0.
    return value + 0;
  }

  #takeUpTo(end: number): string {
    const piece = this.#text.slice(this.#at, end);
    this.#at = end;
    return piece;
  }

  #wordEnd(stops: string): number {
    const text = this.#text;
    let end = this.#at;
    while (isVisible(text.charCodeAt(end)) && (stops === "" || !stops.includes(text[end]))) end++;
    return end;
  }

  /** A quote that ends its line closes the value whatever is before it, as in `"C:\wads\"`. */
  #isEscaped(quote: number): boolean {
    return this.#text[quote - 1] === "\\" && !this.#endsLine(quote + 1);
  }

  #endsLine(from: number): boolean {
    let at = from;
    while (this.#text[at] === " " || this.#text[at] === "\t") at++;
    return at === this.#text.length || this.#text[at] === "\r" || this.#text[at] === "\n";
  }

  #skipBlanks(): void {
    const text = this.#text;
    let at = this.#at;
    for (; at < text.length; at++) {
      const code = text.charCodeAt(at);
      if (isVisible(code)) {
        const end = code === SLASH || text[at] === ";" ? this.#commentEnd(at) : at;
        if (end === at) break;
        at = end - 1;
      } else if (code === LINE_FEED || (code === RETURN && text.charCodeAt(at + 1) !== LINE_FEED)) {
        this.line++;
      }
    }
    this.#at = at;
  }

  /** Where the comment that starts here ends, or `start` if none does. QuArK's begin with a semicolon. */
  #commentEnd(start: number): number {
    const text = this.#text;
    if (text.startsWith("/*", start)) {
      const end = text.indexOf("*/", start + 2);
      if (end < 0) throw this.error("A comment is not closed");
      this.line += text.slice(start, end).split(/\r\n?|\n/).length - 1;
      return end + 2;
    }
    if (text[start] !== ";" && !text.startsWith("//", start)) return start;
    let end = start;
    while (end < text.length && text.charCodeAt(end) !== LINE_FEED && text.charCodeAt(end) !== RETURN) end++;
    return end;
  }
}
