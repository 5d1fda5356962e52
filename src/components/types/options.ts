import { GuffError } from "../../core/errors.js";
import { describeChoices } from "../../core/suggest.js";
import type { Fields, PropertyType } from "./property-type.js";
import { isRecord } from "./records.js";
import { quote } from "./values.js";

export function badDefinition(message: string): GuffError {
  return new GuffError("bad-definition", message);
}

/** Refuses anything but an object with known keys, so that a misspelt option is not silently ignored. */
export function checkOptions(options: unknown, known: readonly string[], owner: string, code = "bad-definition"): void {
  if (!isRecord(options)) throw new GuffError(code, `${owner} takes an object, not ${quote(options)}.`);
  for (const key of Object.keys(options)) {
    if (!known.includes(key))
      throw new GuffError(code, `${owner} has no option "${key}". ${describeChoices(key, known)}`);
  }
}

export function checkName(name: unknown, owner: string): void {
  if (typeof name !== "string" || name === "") throw badDefinition(`${owner} needs a name, not ${quote(name)}.`);
}

/** Checks a list of states or of an enum's choices, and gives a frozen copy. */
export function checkNames<Name extends string>(names: readonly Name[], owner: string): readonly Name[] {
  if (!Array.isArray(names) || names.some((name) => typeof name !== "string") || new Set(names).size < names.length) {
    throw badDefinition(`${owner} must be a list of different strings.`);
  }
  return Object.freeze([...names]);
}

export function checkType(type: PropertyType, path: string, { allowSignal = false } = {}): PropertyType {
  if (!isRecord(type) || typeof type.kind !== "string" || !Object.isFrozen(type)) {
    throw badDefinition(`${path} must be a type, such as t.float(), not ${quote(type)}.`);
  }
  if (type.kind === "signal" && !allowSignal) throw badDefinition(`${path} cannot be a signal: only slots can.`);
  return type;
}

/** Checks named types, and gives a frozen copy. */
export function checkFields(fields: Fields, path: string, options?: { allowSignal: boolean }): Fields {
  if (!isRecord(fields)) throw badDefinition(`${path} must be an object of types, not ${quote(fields)}.`);
  for (const [name, type] of Object.entries(fields)) checkType(type, `${path}.${name}`, options);
  return Object.freeze({ ...fields });
}
