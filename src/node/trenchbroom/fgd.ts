import type { Definition } from "../../components/definition.js";
import type { Description } from "../../components/describe.js";
import { ComponentManager } from "../../components/manager.js";
import { typeName } from "../../components/types/property-type.js";
import { GuffError } from "../../core/errors.js";
import { boxToMap } from "../../level/map-units.js";
import { stock } from "../../stock/index.js";
import { type EntityTraits, traitsOfDefinition } from "../../world/entity-traits.js";
import { COMPILER_CLASSES } from "./compiler-classes.js";
import { entityModel } from "./display-model.js";
import { configKeys, keyLine, quoted } from "./fgd-keys.js";

export const FGD_HEADER = '// Written by "guff fgd". Edit the definitions, not this file.';
const MARKER = { min: [-8, -8, -8], max: [8, 8, 8] };
const DEFAULT_COLOR = [255, 128, 64];

/** The entity definitions for a level editor: the compiler's, the stock ones, and a game's own. */
export function writeFgd(entities: readonly Definition[]): string {
  const definitions = new Map([...Object.values(stock), ...entities].map((each) => [each.name, each]));
  const manager = new ComponentManager();
  for (const definition of definitions.values()) manager.register(definition);
  // The player is not placed: it comes from a spawn.
  definitions.delete("player");
  // The compiler's class has the stock light's keys among its own.
  if (definitions.get("light") === stock.light) definitions.delete("light");

  const classes = new Map(Object.entries(COMPILER_CLASSES));
  for (const description of manager.describe()) {
    const definition = definitions.get(description.name);
    if (definition) classes.set(description.name, classOf(description, traitsOfDefinition(definition) ?? {}));
  }
  return `${FGD_HEADER}\n\n${[...classes.values()].join("\n\n")}\n`;
}

function classOf(description: Description, traits: EntityTraits): string {
  const { name } = description;
  if (!/^[\w.-]+$/.test(name)) {
    throw new GuffError("bad-classname", `A level editor cannot list "${name}": use letters, digits and _ alone.`);
  }
  const { body, map = {} } = traits;
  const isBrush = body !== undefined && "brush" in body;
  const { min, max } = body && "box" in body ? boxToMap(body.box) : MARKER;
  const model = isBrush ? undefined : entityModel(traits, description.config);
  const head = [
    isBrush ? "@SolidClass" : `@PointClass size(${min.map(Math.floor).join(" ")}, ${max.map(Math.ceil).join(" ")})`,
    `color(${(map.color ?? DEFAULT_COLOR).join(" ")})`,
    ...(model ? [model] : []),
  ];

  const keys = new Map([["targetname", keyLine("targetname", "target_source", "The name that wires know it by")]]);
  if (!isBrush) keys.set("angle", keyLine("angle", "float", "The way it faces, in degrees: 0 is east, 90 north"));
  for (const [key, line] of [...outputKeys(description, traits), ...configKeys(description.config, map)]) {
    keys.set(key.toLowerCase(), line);
  }
  const lines = [...keys.values()].map((line) => `  ${line}\n`).join("");
  return `${head.join(" ")} = ${name} : ${quoted(helpOf(description, traits))}\n[\n${lines}]`;
}

/** An editor draws a line from each `target_destination` to the entity that it names. */
function outputKeys({ outputs }: Description, { map }: EntityTraits): [string, string][] {
  const names = Object.keys(outputs).filter((name) => name !== "state");
  const main = map?.output ?? names.at(0);
  const keys = names.map((name): [string, string] => {
    const { doc } = outputs[name];
    const help = `Output (${typeName(outputs[name])})${doc ? `: ${doc}` : ""}. Give NAME or NAME.INPUT`;
    return [name, keyLine(name, "target_destination", help)];
  });
  if (main === undefined) return keys;
  return [["target", keyLine("target", "target_destination", `The entity that gets its output ${main}`)], ...keys];
}

function helpOf({ doc = "", inputs }: Description, { map }: EntityTraits): string {
  const names = Object.keys(inputs);
  const main = map?.input ?? names[0];
  const listed = names.map((name) => {
    const { doc: help } = inputs[name];
    return `${name} (${name === main ? "main, " : ""}${typeName(inputs[name])})${help ? `: ${help}` : ""}`;
  });
  return listed.length > 0 ? `${doc} Inputs: ${listed.join("; ")}.`.trim() : doc;
}
