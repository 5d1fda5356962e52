declare const VALUE: unique symbol;

/** The key of a reference's test. It is a symbol, so a type's JSON leaves it out. */
export const ONLY: unique symbol = Symbol("only");

/** Which function of `t` made a property type. */
export type PropertyKind =
  | "boolean"
  | "integer"
  | "float"
  | "double"
  | "character"
  | "string"
  | "enum"
  | "vec3"
  | "ref"
  | "signal"
  | "vector"
  | "struct";

/** An immutable description of a value. It is plain data, so it is its own JSON. */
export interface PropertyType<Value = unknown, Shape extends string = string> {
  readonly kind: PropertyKind;
  readonly default: Value;
  readonly doc?: string;
  /** Whose clients are sent a field of this type. Without it, everyone's. */
  readonly visibility?: "owner" | "server";
  readonly min?: number;
  readonly max?: number;
  /** It is a double that, as an in-slot, takes wires of integers and floats too. */
  readonly anyNumber?: true;
  /** An enum's choices. */
  readonly values?: readonly string[];
  /** A vector's items. */
  readonly of?: PropertyType;
  /** A struct's name and fields. */
  readonly name?: string;
  readonly fields?: Fields;
  /** @internal What a reference may hold, where that is not any component. */
  readonly [ONLY]?: { readonly what: string; accepts(component: object): boolean };
  /** Never set: it lets the compiler tell a float from a double. */
  readonly [VALUE]?: Shape;
}

/** Property types by name, such as a definition's config. */
export type Fields = Readonly<Record<string, PropertyType>>;

/** The TypeScript type of a property type's values. */
export type ValueOf<Type> = Type extends PropertyType<infer Value> ? Value : never;
/** What the compiler compares to tell whether two slots connect. */
export type ShapeOf<Type> = Type extends PropertyType<unknown, infer Shape> ? Shape : never;
/** The TypeScript type of a record of property types, such as a config. */
export type ValuesOf<F> = { readonly [Name in keyof F]: ValueOf<F[Name]> };

/** A plain point or direction. A three.js vector is one too. */
export interface Vec3 {
  readonly x: number;
  readonly y: number;
  readonly z: number;
}

/** A type as errors spell it: "float", "vector of Flow". */
export function typeName(type: PropertyType): string {
  if (type.kind === "vector") return `vector of ${typeName(type.of!)}`;
  if (type.kind === "enum") return `enum of ${type.values!.join(", ")}`;
  return type.name ?? type.kind;
}

/** Whether a type, or any type inside it, passes a test. */
export function someType(type: PropertyType, test: (type: PropertyType) => boolean): boolean {
  const inner = type.of ? [type.of] : Object.values(type.fields ?? {});
  return test(type) || inner.some((each) => someType(each, test));
}

export function holdsRefs(type: PropertyType): boolean {
  return someType(type, ({ kind }) => kind === "ref");
}
