import { type PropertyKind, type PropertyType, typeName } from "../../components/types/property-type.js";

export { typeName };

const HUES: Partial<Record<PropertyKind, number>> = {
  boolean: 350,
  integer: 165,
  float: 135,
  double: 105,
  character: 210,
  string: 240,
  enum: 320,
  vec3: 285,
  ref: 25,
};

/** Between those of the built-in types. */
const STRUCT_HUES = [55, 75, 190, 40, 265, 5];
const TITLE_HUES = [25, 60, 140, 170, 200, 240, 270, 305, 345];

function pick(choices: readonly number[], name: string): number {
  let hash = 0;
  for (const character of name) hash = (Math.imul(hash, 31) + character.codePointAt(0)!) >>> 0;
  return choices[hash % choices.length];
}

/** The CSS colour of a type's slots and wires. A list has that of its items; a signal is grey. */
export function typeColour(type: PropertyType | undefined): string {
  if (type === undefined || type.kind === "signal") return "oklch(var(--slot-light) 0.01 260)";
  if (type.of) return typeColour(type.of);
  return `oklch(var(--slot-light) 0.15 ${HUES[type.kind] ?? pick(STRUCT_HUES, typeName(type))})`;
}

/** The CSS colour of a definition's title bar. A family, such as `func_door` and `func_plat`, shares one. */
export function titleColour(definition: string): string {
  return `oklch(var(--title-light) 0.085 ${pick(TITLE_HUES, definition.split("_")[0])})`;
}
