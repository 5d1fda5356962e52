import { quote } from "../core/checks.js";
import { isRecord, mapValues } from "../core/records.js";
import type { OutputsOf, Signature, WireOptions } from "./component.js";
import type { Definition, NoFields } from "./definition.js";
import { badDefinition, checkName, checkSpec } from "./types/options.js";
import type { PropertyType, ValuesOf } from "./types/property-type.js";

/** The config that a composite gives one of its parts. */
export type PartConfig = Readonly<Record<string, unknown>>;

/** A definition, or the name of a registered one; alone, or with config. */
export type CompositePart = Definition | string | { readonly type: Definition | string; readonly config?: PartConfig };

/** A composite with its types erased. Each path is "part.slot", or "part.key" for config. */
export interface CompositeDefinition extends Definition {
  readonly doc?: string;
  readonly parts: Readonly<Record<string, { readonly type: Definition | string; readonly config: PartConfig }>>;
  readonly wires: readonly (WireOptions & { readonly from: string; readonly to: string })[];
  readonly inputs: Readonly<Record<string, readonly string[]>>;
  readonly outputs: Readonly<Record<string, string>>;
  readonly config: Readonly<Record<string, readonly string[]>>;
  readonly state?: string;
}

/** The signature of a part. One that is given by name has any. */
export type SignatureOf<P> = P extends { type: infer Type }
  ? SignatureOf<Type>
  : P extends Definition<infer S>
    ? S
    : Signature;
/** What a path into a part names. */
export type PartSide = "inputs" | "outputs" | "config";
/** A part's in-slots, out-slots or config. */
export type FieldsOf<P, On extends PartSide> = On extends "outputs" ? OutputsOf<SignatureOf<P>> : SignatureOf<P>[On];

/** "part.slot", or "part.key" for config. */
export type PartPath<Parts, On extends PartSide> = {
  [Name in keyof Parts & string]: `${Name}.${keyof FieldsOf<Parts[Name], On> & string}`;
}[keyof Parts & string];

/** The type that a path leads to. */
export type TypeAt<Parts, On extends PartSide, Paths> = Paths extends readonly (infer First)[]
  ? TypeAt<Parts, On, First>
  : Paths extends `${infer Name extends keyof Parts & string}.${infer Key}`
    ? Extract<FieldsOf<Parts[Name], On>[Key & keyof FieldsOf<Parts[Name], On>], PropertyType>
    : PropertyType;

/** The types of the slots or config keys that a composite exposes. */
export type ExposedTypes<Parts, On extends PartSide, Map> = { [Name in keyof Map]: TypeAt<Parts, On, Map[Name]> };
/** One item, or a list of them. */
export type OneOrMore<T> = T | readonly T[];

/** Holds a part's config to its definition's keys. */
export type CheckedParts<Parts> = {
  [Name in keyof Parts]: Parts[Name] extends { config: infer Given }
    ? { config: Partial<ValuesOf<SignatureOf<Parts[Name]>["config"]>> & OnlyKeys<Given, SignatureOf<Parts[Name]>> }
    : unknown;
};
/** Refuses config keys that a definition lacks. */
export type OnlyKeys<Given, S extends Signature> = Record<Exclude<keyof Given, keyof S["config"]>, never>;

/** Makes a graph into a component. With parts given by name, the object is plain data. */
export function defineComposite<
  const Parts extends Record<string, CompositePart>,
  const Inputs extends Record<string, OneOrMore<PartPath<Parts, "inputs">>> = NoFields,
  const Outputs extends Record<string, PartPath<Parts, "outputs">> = NoFields,
  const Settings extends Record<string, OneOrMore<PartPath<Parts, "config">>> = NoFields,
  const Face extends keyof Parts = never,
>(spec: {
  name: string;
  doc?: string;
  parts: Parts & NoInfer<CheckedParts<Parts>>;
  wires?: readonly NoInfer<
    WireOptions<SignatureOf<Parts[keyof Parts]>["trigger"]> & {
      from: PartPath<Parts, "outputs">;
      to: PartPath<Parts, "inputs">;
    }
  >[];
  /** Each in-slot leads to one inner in-slot, or to several of one type. */
  inputs?: Inputs;
  outputs?: Outputs;
  /** Each key sets one inner config key, or several of one type. */
  config?: Settings;
  /** The part whose state is the composite's. */
  state?: Face;
}): Definition<{
  config: ExposedTypes<Parts, "config", Settings>;
  data: NoFields;
  inputs: ExposedTypes<Parts, "inputs", Inputs>;
  outputs: ExposedTypes<Parts, "outputs", Outputs>;
  state: [Face] extends [never] ? "" : SignatureOf<Parts[Face]>["state"];
  trigger: SignatureOf<Parts[keyof Parts]>["trigger"];
  parts: { [Name in keyof Parts]: SignatureOf<Parts[Name]> };
}>;

export function defineComposite(spec: object): Definition {
  return readComposite(spec);
}

/** Checks a composite's form. What its names refer to is checked by the manager, which knows the parts. */
export function readComposite(untyped: unknown): CompositeDefinition {
  checkSpec(untyped, ["name", "doc", "parts", "wires", "inputs", "outputs", "config", "state"], "defineComposite");
  const spec = untyped as Partial<CompositeDefinition> & Definition;
  const { name, wires = [] } = spec;
  checkName(name, "defineComposite");
  if (!Array.isArray(wires)) throw badDefinition(`${name}.wires must be a list.`);

  const table = <T>(key: keyof CompositeDefinition, read: (value: unknown, path: string) => T) => {
    const entries: unknown = spec[key] ?? {};
    if (!isRecord(entries)) throw badDefinition(`${name}.${key} must be an object, not ${quote(entries)}.`);
    return Object.freeze(mapValues(entries, (value, entry) => read(value, `${name}.${key}.${entry}`)));
  };
  const definition = Object.freeze({
    ...spec,
    parts: table("parts", readPart),
    wires: Object.freeze(wires.map((wire, index) => readWire(wire, `${name}.wires[${index}]`))),
    inputs: table("inputs", readPaths),
    outputs: table("outputs", readPath),
    config: table("config", readPaths),
  });

  const dotted = Object.keys(definition.parts).find((part) => part.includes("."));
  if (dotted) throw badDefinition(`${name} has a part "${dotted}", but a part's name cannot hold a dot.`);
  if (Object.hasOwn(definition.outputs, "state")) {
    throw badDefinition(`${name}.outputs.state is taken: name a part in ${name}.state instead.`);
  }
  return definition;
}

export function isComposite(definition: Definition): definition is CompositeDefinition {
  return "parts" in definition;
}

export function partTypeName({ type }: CompositeDefinition["parts"][string]): string {
  return typeof type === "string" ? type : type.name;
}

function readPart(part: unknown, path: string): CompositeDefinition["parts"][string] {
  const full = isRecord(part) && "type" in part ? part : { type: part };
  checkSpec(full, ["type", "config"], path);
  const { type, config = {} } = full as { type: Definition | string; config?: PartConfig };
  if (typeof type !== "string" && typeof type?.name !== "string") {
    throw badDefinition(`${path} must be a definition, the name of one, or { type, config }.`);
  }
  if (!isRecord(config)) throw badDefinition(`${path}.config must be an object, not ${quote(config)}.`);
  return Object.freeze({ type, config: frozenCopy(config) as PartConfig });
}

function readWire(wire: CompositeDefinition["wires"][number], path: string): typeof wire {
  checkSpec(wire, ["from", "to", "when", "delay"], path);
  return Object.freeze({ ...wire, from: readPath(wire.from, `${path}.from`), to: readPath(wire.to, `${path}.to`) });
}

function readPaths(paths: unknown, path: string): readonly string[] {
  const list = [paths].flat().map((each) => readPath(each, path));
  if (list.length === 0) throw badDefinition(`${path} must lead somewhere.`);
  return Object.freeze(list);
}

function readPath(value: unknown, path: string): string {
  if (typeof value === "string" && value.includes(".")) return value;
  throw badDefinition(`${path} must be "part.name", not ${quote(value)}.`);
}

function frozenCopy(value: unknown): unknown {
  if (Array.isArray(value)) return Object.freeze(value.map(frozenCopy));
  return isRecord(value) ? Object.freeze(mapValues(value, frozenCopy)) : value;
}
