import { COMMENT_OR_STRING } from "./find-line.js";

const LONG_STRING = /\[(=*)\[[^]*?(?:\]\1\]|$)/g;
/** Digits around one comma, which are not part of a longer list; else a name, a number, a comparison or a sign. */
const TOKEN = /(\d+,\d+)(?![\w.]|,\d)|[A-Za-z_]\w*|\d[\w.]*|[=~<>]=|\S/g;
const OPENERS = new Set(["(", "[", "{", "function", "do", "if", "repeat"]);
const CLOSERS = new Set([")", "]", "}", "end", "until"]);
/** After these, commas part values of their own. */
const LIST_WORDS = new Set(["for", "return", "local", "in"]);

/** A bracket or a block that the scan is inside. */
interface Nest {
  readonly opener: string;
  /** Whether the statement or field in hand gives one value to one name. */
  takesOne: boolean;
  /** Whether the next `=` has several names before it, or belongs to a loop. */
  isList: boolean;
}

/**
 * Finds a number such as `0,5` where one value belongs. Lua takes it for two values, and silently drops the second or
 * makes it an item of the table.
 */
export function findDecimalComma(source: string): { line: number; text: string } | undefined {
  const blank = (text: string) => text.replace(/./g, " ");
  const code = source.replace(COMMENT_OR_STRING, blank).replace(LONG_STRING, blank);
  const nests: Nest[] = [{ opener: "do", takesOne: false, isList: false }];

  for (const { 0: token, 1: pair, index } of code.matchAll(TOKEN)) {
    const nest = nests.at(-1)!;
    const isTable = nest.opener === "{";
    if (pair && nest.takesOne) return { line: code.slice(0, index).split("\n").length, text: pair };
    if (OPENERS.has(token)) {
      if (token === "do" || token === "if") nest.isList = false;
      nests.push({ opener: token, takesOne: false, isList: false });
    } else if (CLOSERS.has(token)) {
      if (nests.length > 1) nests.pop();
    } else if (token === "=") {
      nest.takesOne = isTable || !nest.isList;
      nest.isList = false;
    } else if (token === "," || token === ";") {
      nest.takesOne = false;
      nest.isList = token === "," && isAmongNames(code, index);
    } else if (LIST_WORDS.has(token)) {
      nest.takesOne = false;
      nest.isList = token === "for";
    }
  }
  return undefined;
}

/** Whether a comma is followed by the last name of an assignment, as in `a, b.c = 1,2`. */
function isAmongNames(code: string, comma: number): boolean {
  const lastName = /,\s*[A-Za-z_][\w.]*(?:\[[^\]\n]{0,100}\][\w.]*)*\s*(?:<\w+>\s*)?=(?!=)/y;
  lastName.lastIndex = comma;
  return lastName.test(code);
}
