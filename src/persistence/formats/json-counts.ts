import { LIMITS } from "../../core/limits.js";
import { MOST_LEVELS, tooDeep, tooLarge } from "../refusals.js";
import { asciiOf, codesOf, hasAt } from "./ascii.js";
import { LINE_FEED, lineAt, RETURN } from "./text.js";

const { savedComponents, savedValues } = LIMITS;
const [QUOTE, BACKSLASH, COLON, COMMA, SLASH, STAR, SPACE] = codesOf('"\\:,/* ');
const [OPEN_RECORD, CLOSE_RECORD, OPEN_LIST, CLOSE_LIST] = codesOf("{}[]");

/** The keys that lead to a list of components. Null stands for any item of a list. */
export type ComponentsPath = readonly (string | null)[];

/** Comes before decoding and parsing: neither the text nor the values of a file past a limit need fit in memory. */
export function checkJsonCounts(bytes: Uint8Array, path?: ComponentsPath): void {
  if (bytes.length > savedComponents) countJson(bytes, 0, path);
}

/** Adds the values inside some JSON to `values`. Damage is left for the parser to name. */
export function countJson(bytes: Uint8Array, values: number, path?: ComponentsPath): number {
  const ascii = asciiOf(bytes);
  let [depth, components, lastString] = [0, 0, 0];
  /** How many of the open collections are on the way to the components. */
  let depthOnPath = 0;

  function follow(steps: ComponentsPath, at: number): void {
    if (depth <= steps.length) {
      const step = depth === 0 ? null : steps[depth - 1];
      if (step === null || hasAt(ascii, lastString, `"${step}"`)) depthOnPath++;
      components = 0;
    } else if (++components > savedComponents) {
      throw tooLarge(lineAt(ascii, at), savedComponents, "components");
    }
  }

  for (let at = 0; at < ascii.length; at++) {
    const code = ascii[at];
    if (code <= SPACE || code === COMMA) continue;
    if (code === SLASH) {
      at = endOfComment(ascii, at);
    } else if (code === CLOSE_RECORD || code === CLOSE_LIST) {
      depthOnPath = Math.min(depthOnPath, --depth);
    } else if (code === COLON) {
      // What came before was a key, and no value. A number's escape is one value, though it looks like two.
      values -= hasAt(ascii, lastString, '"$number"') ? 2 : 1;
    } else {
      if (depth > 0) values++;
      if (values > savedValues) throw tooLarge(lineAt(ascii, at), savedValues, "values");
      if (code === OPEN_RECORD || code === OPEN_LIST) {
        if (path && depthOnPath === depth) follow(path, at);
        if (++depth > MOST_LEVELS) throw tooDeep(lineAt(ascii, at));
      } else if (code === QUOTE) {
        lastString = at;
        at = endOfString(ascii, at);
      } else {
        while (isInWord(ascii[at + 1])) at++;
      }
    }
  }
  return values;
}

function endOfString(ascii: Uint8Array, start: number): number {
  let at = start + 1;
  while (at < ascii.length && ascii[at] !== QUOTE) at += ascii[at] === BACKSLASH ? 2 : 1;
  return at;
}

function endOfComment(ascii: Uint8Array, start: number): number {
  let at = start + 2;
  if (ascii[start + 1] === STAR) {
    while (at < ascii.length && !hasAt(ascii, at, "*/")) at++;
    return at + 1;
  }
  while (at < ascii.length && ascii[at] !== LINE_FEED && ascii[at] !== RETURN) at++;
  return at;
}

/** Whether a number, `true`, `false` or `null` goes on. */
function isInWord(code: number): boolean {
  const isBracket = code === OPEN_RECORD || code === CLOSE_RECORD || code === OPEN_LIST || code === CLOSE_LIST;
  return code > SPACE && code !== COMMA && code !== SLASH && !isBracket;
}
