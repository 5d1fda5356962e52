import { checkOptions, quote } from "../../core/checks.js";
import { GuffError } from "../../core/errors.js";
import type { Fields, PropertyType } from "./property-type.js";
import { isRecord } from "../../core/records.js";

export function badDefinition(message: string): GuffError {
  return new GuffError("bad-definition", message);
}

/** `checkOptions` for a part of a definition. */
export function checkSpec(spec: unknown, known: readonly string[], owner: string): void {
  checkOptions(spec, known, owner, "bad-definition");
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

/** Only a whole field can be kept from clients. Anywhere else the mark would do nothing, and the value would leak. */
export function checkShared(type: PropertyType, path: string, advice: string): void {
  if (type.visibility) throw badDefinition(`${path} cannot have a visibility. ${advice}`);
}

/** Checks named types, and gives a frozen copy. */
export function checkFields(fields: Fields, path: string, options?: { allowSignal: boolean }): Fields {
  if (!isRecord(fields)) throw badDefinition(`${path} must be an object of types, not ${quote(fields)}.`);
  for (const [name, type] of Object.entries(fields)) checkType(type, `${path}.${name}`, options);
  return Object.freeze({ ...fields });
}
