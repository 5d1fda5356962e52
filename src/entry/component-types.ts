// The types that components' signatures name. Both `guff` and `guff/components` export them.
export type { DataOf, InputsFor, MutableValue, OutputsOf, Payload } from "../components/component.js";
export type { SameType, ShapeFits, WireOptions } from "../components/component.js";
export type { CheckedParts, CompositePart, ExposedTypes, FieldsOf, OneOrMore } from "../components/composite.js";
export type { OnlyKeys, PartConfig, PartPath, PartSide, SignatureOf } from "../components/composite.js";
export type { TypeAt } from "../components/composite.js";
export type {
  ComponentBehaviour,
  Declarations,
  MixedFields,
  MixedSignature,
  MixedTimers,
} from "../components/definition.js";
export type { NoFields, SignatureFrom } from "../components/definition.js";
export type { ConfigOf, ManagerOptions } from "../components/manager.js";
export type { Fields, PropertyKind, ShapeOf } from "../components/types/property-type.js";
export type { DocOptions, FieldOptions, NumberOptions, TypeOptions } from "../components/types/t.js";
