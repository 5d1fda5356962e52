import { checkWire, inputOf } from "../../components/runtime/blueprint.js";
import type { Blueprint } from "../../components/runtime/blueprint.js";
import type { Cell } from "../../components/runtime/cell.js";
import type { Graph } from "../../components/runtime/graph.js";
import { messageOf } from "../../core/errors.js";
import { closestName } from "../../core/suggest.js";
import type { EntityKeys } from "../../level/entity-keys.js";
import { configKeysOf, mapTraitsOf, parseConstant } from "./map-config.js";

/** What wiring one entity needs from the map. */
export interface WireContext {
  readonly graph: Graph;
  /** The level's. */
  readonly unit: number | undefined;
  hasName(name: string): boolean;
  /** The played ones with a `targetname`. It warns if the map has no such name. */
  targets(name: string, key: string): readonly Cell[];
  warn(code: string, problem: string): void;
  /** Hears of each key that is neither config nor a wire. */
  passOver(key: string): void;
}

/** Keys that mean the same on every entity, and so name no output. */
const RESERVED = new Set(["classname", "targetname", "target", "origin", "angle", "angles", "model", "spawnflags"]);

/** Makes the wires that an entity's keys ask for. Each that cannot be made is a warning. */
export function wireFromKeys(from: Cell, keys: EntityKeys, context: WireContext): void {
  const { blueprint } = from;
  const configKeys = configKeysOf(blueprint);
  const outputs = [...blueprint.outputs.keys()];
  const target = keys.target?.trim();
  if (target) wireTarget(from, target, configKeys.has("target"), context);

  for (const [key, text = ""] of Object.entries(keys)) {
    if (RESERVED.has(key) || configKeys.has(key)) continue;
    const output = outputs.find((name) => name.toLowerCase() === key);
    const ends = readEnds(text, context);
    if (output !== undefined) {
      for (const end of ends) {
        for (const to of context.targets(end.name, key)) connect({ from, output, to, key, ...end }, context);
      }
    } else if (ends.some(({ name, input }) => input !== undefined && context.hasName(name))) {
      const nearest = closestName(key, outputs);
      const hint = nearest === undefined ? `Its outputs: ${outputs.join(", ")}.` : `Did you mean "${nearest}"?`;
      context.warn("bad-wire", `has "${key}" "${text}", but no output "${key}". ${hint}`);
    } else {
      context.passOver(key);
    }
  }
}

/** The output that a `target` key wires. */
export function mainOutputOf(blueprint: Blueprint): string | undefined {
  return mapTraitsOf(blueprint).output ?? [...blueprint.outputs.keys()].find((name) => name !== "state");
}

/** Where config holds the target, that may be all that it is for, so a wire is made only if both ends have a slot. */
function wireTarget(from: Cell, target: string, isHeld: boolean, context: WireContext): void {
  const output = mainOutputOf(from.blueprint);
  if (output === undefined && isHeld) return;
  const end = readEnd(target, context);
  const { name } = end;
  for (const to of context.targets(name, "target")) {
    if (output === undefined) return context.warn("bad-wire", `targets "${name}", but has no output.`);
    if (!isHeld || to.blueprint.inputs.size > 0) connect({ from, output, to, key: "target", ...end }, context);
  }
}

/** Where a wire leads, as a key writes it: `score.add(5) once`. */
interface End {
  readonly name: string;
  /** Undefined for the main one. */
  readonly input: string | undefined;
  /** The text between the brackets. */
  readonly constant?: string;
  readonly once?: boolean;
}

/** Spaces and commas part the ends, but not between brackets. A bracket between single quotes is text. */
const WORDS = /[^\s,(]*\((?:'[^']*'(?=\s*\))|[^()]*)\s*\)(?![^\s,])|[^\s,]+/g;
const MOST_WORDS_IN_A_NAME = 8;

/** The words of a key. Those that together are a name, as Blender's "Front Door" is, count as one. */
function splitWords(text: string, context: WireContext): string[] {
  const words = [...text.matchAll(WORDS)];
  const joined: string[] = [];
  for (let first = 0; first < words.length;) {
    const upTo = (last: number): string => text.slice(words[first].index, words[last].index + words[last][0].length);
    const isName = (last: number): boolean => {
      const { name } = readEnd(upTo(last), context);
      return words[first].index + name.length > words[last].index && context.hasName(name);
    };
    let last = Math.min(first + MOST_WORDS_IN_A_NAME, words.length) - 1;
    while (last > first && !isName(last)) last--;
    joined.push(upTo(last));
    first = last + 1;
  }
  return joined;
}

function readEnds(text: string, context: WireContext): End[] {
  const ends: End[] = [];
  for (const word of splitWords(text, context)) {
    const isOnce = ends.length > 0 && word.toLowerCase() === "once" && !context.hasName(word);
    ends.push(isOnce ? { ...ends.pop()!, once: true } : readEnd(word, context));
  }
  return ends;
}

/** A name may hold spaces and brackets itself. */
function readEnd(text: string, context: WireContext): End {
  if (context.hasName(text)) return { name: text, input: undefined };
  const once = /\sonce$/i.test(text);
  const end = once ? text.slice(0, -"once".length).trimEnd() : text;
  const open = end.indexOf("(");
  if (open < 0 || !end.endsWith(")") || context.hasName(end)) return { ...splitEnd(end, context), once };
  return { ...splitEnd(end.slice(0, open).trimEnd(), context), constant: end.slice(open + 1, -1), once };
}

/** "door1.unlock", or a name alone. A name may hold dots itself. */
function splitEnd(end: string, context: WireContext): End {
  const dot = end.lastIndexOf(".");
  if (dot < 0 || context.hasName(end)) return { name: end, input: undefined };
  return { name: end.slice(0, dot), input: end.slice(dot + 1) };
}

interface Request extends End {
  readonly from: Cell;
  readonly output: string;
  readonly to: Cell;
  readonly key: string;
}

function connect({ from, output, to, input: written, key, name, constant, once }: Request, context: WireContext): void {
  const inputs = [...to.blueprint.inputs.keys()];
  const input =
    written === undefined
      ? (mapTraitsOf(to.blueprint).input ?? inputs[0])
      : (inputs.find((each) => each.toLowerCase() === written.toLowerCase()) ?? written);
  const problem = `cannot wire "${key}" to "${name}".`;
  if (input === undefined) return context.warn("bad-wire", `${problem} ${to.blueprint.name} has no input.`);
  try {
    const value = constant?.trim()
      ? parseConstant(inputOf(to.blueprint, input).type, constant, context.unit)
      : undefined;
    checkWire(from.blueprint, output, to.blueprint, input, { value });
    context.graph.connect({ from, output, to, input, value, once });
  } catch (error) {
    context.warn("bad-wire", `${problem} ${messageOf(error)}`);
  }
}
