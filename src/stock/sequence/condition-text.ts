// The form of a condition's text, which can be checked without a world.
import { GuffError } from "../../world/public.js";

export const COMPARISON = /^(.+?)\s*(<=|>=|==|!=|<|>)=?\s*(.+)$/;
export const QUOTED = /^(?:'([^']*)'|"([^"]*)")$/;
/** What JavaScript has and a condition lacks. It would pass for a name or for text, and never hold. */
const EXPRESSION = /^!|[=<>]|&&|\|\|/;

/** Throws unless a condition is one name, or one comparison with a constant. */
export function checkCondition(condition: string, place: string, code: string): void {
  const [, path = condition, , literal = ""] = COMPARISON.exec(condition.trim()) ?? [];
  const isConstant = QUOTED.test(literal) || !(EXPRESSION.test(literal) || literal.startsWith("values."));
  if (isConstant && !EXPRESSION.test(path)) return;
  const form = `one name, or one comparison with a constant by <, <=, >, >=, == or !=`;
  throw new GuffError(code, `${place} must be ${form}, not "${condition}".`);
}

/** "gate.open" is the gate and a word. A name may hold dots itself. */
export function splitPath(path: string): [name: string, word: string] {
  const dot = path.lastIndexOf(".");
  return [path.slice(0, Math.max(0, dot)).trim(), path.slice(dot + 1).trim()];
}

/** The entity that a condition asks about, and the word after its dot. Undefined for one of the world's values. */
export function subjectOf(condition: string): { name: string; word: string; compares: boolean } | undefined {
  if (condition.startsWith("values.")) return undefined;
  const path = COMPARISON.exec(condition)?.[1];
  const [name, word] = splitPath(path ?? condition);
  return { name, word, compares: path !== undefined };
}
