import type { Component } from "../component.js";
import { badDefinition, checkFields, checkName, checkNames, checkShared, checkSpec, checkType } from "./options.js";
import type { Fields, PropertyKind, PropertyType, ShapeOf, ValueOf, ValuesOf, Vec3 } from "./property-type.js";
import { quote } from "../../core/checks.js";
import { mapValues } from "../../core/records.js";
import { readValue } from "./values.js";

/** What every function of `t` takes. */
export interface DocOptions {
  /** Help text, for editors. */
  readonly doc?: string;
}

/** What any type of a field takes. */
export interface FieldOptions extends DocOptions {
  /** Keeps a field of config or data from all clients but that of the player whose field it is, or from all. */
  readonly visibility?: "owner" | "server";
}

/** What a type that holds a value takes. */
export interface TypeOptions<Value> extends FieldOptions {
  readonly default?: Value;
}

/** For `t.integer`, `t.float` and `t.double`. */
export interface NumberOptions extends TypeOptions<number> {
  readonly min?: number;
  readonly max?: number;
}

const NUMBER_OPTIONS = ["default", "doc", "visibility", "min", "max"];
const VALUE_OPTIONS = ["default", "doc", "visibility"];

/** `base` holds the kind's own default, which the options may replace. */
function make<Type>(base: PropertyType, options: TypeOptions<unknown> = {}, known = VALUE_OPTIONS): Type {
  checkSpec(options, known, `t.${base.kind}`);
  const { visibility = "server" } = options;
  if (visibility !== "owner" && visibility !== "server") {
    throw badDefinition(`The visibility of t.${base.kind} must be "owner" or "server", not ${quote(visibility)}.`);
  }
  const given = Object.fromEntries(Object.entries(options).filter(([, value]) => value !== undefined));
  const type: PropertyType = { ...base, ...given, default: base.default };
  const reading = { ref: () => undefined, fillsGaps: true };
  const value = readValue(type, options.default ?? base.default, `The default of t.${base.kind}`, reading);
  return Object.freeze({ ...type, default: value }) as Type;
}

function number<K extends PropertyKind>(kind: K, options: NumberOptions = {}): PropertyType<number, K> {
  checkSpec(options, NUMBER_OPTIONS, `t.${kind}`);
  const { min = -Infinity, max = Infinity } = options;
  if (typeof min !== "number" || typeof max !== "number" || !(min <= max)) {
    throw badDefinition(`t.${kind} needs numbers with min <= max, not ${String(min)} and ${String(max)}.`);
  }
  const [lowest, highest] = kind === "integer" ? [Math.ceil(min), Math.floor(max)] : [min, max];
  return make({ kind, default: Math.min(Math.max(0, lowest), highest) }, options, NUMBER_OPTIONS);
}

function enumeration<const Name extends string>(
  names: readonly Name[],
  options?: TypeOptions<NoInfer<Name>>,
): PropertyType<Name, `enum ${Name}`> {
  const values = checkNames(names, "The values of t.enum");
  if (values.length === 0) throw badDefinition("t.enum needs at least one value.");
  return make({ kind: "enum", values, default: values[0] }, options);
}

function vector<Item extends PropertyType>(
  of: Item,
  options?: TypeOptions<readonly ValueOf<Item>[]>,
): PropertyType<readonly ValueOf<Item>[], `vector of ${ShapeOf<Item>}`> {
  checkShared(checkType(of, "The item of t.vector"), "The item of t.vector", "Mark the whole list.");
  return make({ kind: "vector", of, default: [] }, options);
}

function struct<Name extends string, F extends Fields>(
  name: Name,
  fields: F,
  options?: TypeOptions<Partial<ValuesOf<F>>>,
): PropertyType<ValuesOf<F>, `struct ${Name}`> {
  checkName(name, "t.struct");
  for (const [key, type] of Object.entries(checkFields(fields, name))) {
    checkShared(type, `${name}.${key}`, "Mark the whole struct.");
  }
  return record(name, fields, options);
}

function record<Type>(name: string, fields: Fields, options?: TypeOptions<unknown>): Type {
  const checked = checkFields(fields, name);
  return make({ kind: "struct", name, fields: checked, default: mapValues(checked, (type) => type.default) }, options);
}

/** The types of config, data and slots. */
export const t = Object.freeze({
  boolean: (options?: TypeOptions<boolean>): PropertyType<boolean, "boolean"> =>
    make({ kind: "boolean", default: false }, options),
  /** A whole number, up to 2^53. */
  integer: (options?: NumberOptions) => number("integer", options),
  /** A number that is rounded to 32 bits. */
  float: (options?: NumberOptions) => number("float", options),
  double: (options?: NumberOptions) => number("double", options),
  /** A double. As an in-slot, it takes a wire from any kind of number. */
  number: (options?: NumberOptions): PropertyType<number> =>
    Object.freeze({ ...number("double", options), anyNumber: true }),
  /** One Unicode code point. The default is a space. */
  character: (options?: TypeOptions<string>): PropertyType<string, "character"> =>
    make({ kind: "character", default: " " }, options),
  string: (options?: TypeOptions<string>): PropertyType<string, "string"> =>
    make({ kind: "string", default: "" }, options),
  /** One of some strings. The default is the first. */
  enum: enumeration,
  /** A plain `{ x, y, z }`. A three.js vector may be passed, and is copied. */
  vec3: (options?: TypeOptions<Vec3>): PropertyType<Vec3, "vec3"> =>
    make({ kind: "vec3", default: { x: 0, y: 0, z: 0 } }, options),
  /** A component, which reads as null once it is removed. */
  ref: (options?: FieldOptions): PropertyType<Component | null, "ref"> =>
    make({ kind: "ref", default: null }, options, ["doc", "visibility"]),
  /** A slot that carries no value. As an in-slot, it takes a wire from any out-slot. */
  signal: (options?: DocOptions): PropertyType<void, "signal"> =>
    make({ kind: "signal", default: undefined }, options, ["doc"]),
  /** A list. */
  vector,
  /** Named fields. In one manager, a name has one shape. */
  struct,
});

/** A definition's config or data as one type, so that it is read as any struct is. */
export function recordType(name: string, fields: Fields): PropertyType {
  return record(name, fields);
}
