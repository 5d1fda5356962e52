import {
  checkNumber,
  checkOptions,
  GuffError,
  type NumberRange,
  type Vec3,
  type WorldEvent,
} from "../../world/public.js";

/** What an option of a part must be: a number in a range, or of a JavaScript type. */
type Rule = NumberRange | "string" | "boolean" | "object";

/** What `defineEffect` of `guff/effects` gives, as a part takes it. */
export type PartEffect = WorldEvent<{ direction?: Vec3; scale?: number; length?: number } | undefined>;

export const ZERO_OR_MORE: NumberRange = { min: 0 };
export const POSITIVE: NumberRange = { over: 0 };

/** Refuses a misspelt option, and a value that breaks its rule. An option may be left out unless it is `required`. */
export function checkPart<Options extends object>(
  options: Options,
  rules: Readonly<Record<keyof Options & string, Rule>>,
  owner: string,
  required: readonly (keyof Options & string)[] = [],
): void {
  checkOptions(options as Record<string, unknown>, Object.keys(rules), owner);
  for (const [key, rule] of Object.entries<Rule>(rules) as [keyof Options & string, Rule][]) {
    const value = options[key];
    if (value === undefined && !required.includes(key)) continue;
    if (typeof rule !== "string") checkNumber(value as number, `The ${key} of ${owner}`, rule);
    else if (typeof value !== rule || value === null) {
      throw new GuffError("bad-argument", `The ${key} of ${owner} must be of the type ${rule}, not ${String(value)}.`);
    }
  }
}

/**
 * The config of a definition that only changes defaults: some of a part's `fields`, each with its value in `defaults`.
 * It declares none that is undefined there, so that two such definitions clash only where both have a say.
 */
export function redeclare<Type extends { readonly default: unknown }>(
  fields: Readonly<Record<string, Type>>,
  defaults: Readonly<Record<string, unknown>>,
): Record<never, never> {
  const given = Object.entries(defaults).filter(([, value]) => value !== undefined);
  return Object.fromEntries(given.map(([key, value]) => [key, Object.freeze({ ...fields[key], default: value })]));
}
