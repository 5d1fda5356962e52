import { isIP } from "node:net";
import { usageError } from "./command.js";

const DECIMAL = /^[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?$/i;

interface NumberRule {
  /** Completes "--NAME takes ...". */
  readonly expected: string;
  readonly accept?: (value: number) => boolean;
}

/** The number that an option was given, if it was. */
export function numberOption(name: string, text: string | undefined, rule: NumberRule): number | undefined {
  return text === undefined ? undefined : numbersOption(name, text, { ...rule, count: 1 })[0];
}

export function portOption(text: string | undefined): number | undefined {
  return numberOption("port", text, {
    expected: "a whole number from 0 to 65535",
    accept: (value) => Number.isInteger(value) && value >= 0 && value <= 65535,
  });
}

export function hostOption(text: string | undefined): string | undefined {
  if (text === undefined || text === "localhost") return undefined;
  // A URL cannot name an IPv6 zone, as in fe80::1%eth0.
  if (isIP(text) && !text.includes("%")) return text;
  throw usageError(`--host takes an IP address of this computer, or 0.0.0.0 for all of them, not "${text}".`);
}

/** The numbers in a value such as `1,2,3` or `800x600`. */
export function numbersOption(
  name: string,
  text: string,
  { expected, accept = () => true, count, separator = /,/ }: NumberRule & { count: number; separator?: RegExp },
): number[] {
  const numbers = text.split(separator).map((part) => (DECIMAL.test(part.trim()) ? Number(part) : NaN));
  if (numbers.length === count && numbers.every((value) => Number.isFinite(value) && accept(value))) return numbers;
  throw usageError(`--${name} takes ${expected}, not "${text}".`);
}
