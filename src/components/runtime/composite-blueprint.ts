import { GuffError } from "../../core/errors.js";
import { LIMITS } from "../../core/limits.js";
import type { CompositeDefinition } from "../composite.js";
import { type ComponentDefinition, defineComponent } from "../definition.js";
import { holdsRefs, type PropertyType, typeName } from "../types/property-type.js";
import { getOwn, mapValues } from "../../core/records.js";
import { recordType } from "../types/t.js";
import type { Blueprint, Compiler, CompositePlan, Config } from "./blueprint.js";
import { checkWire, compileComponent, failUnknown, inputOf, outputOf, readConfig } from "./blueprint.js";
import { within } from "./within.js";
import { type Inner, Slot } from "./slot.js";

/** A definition outlives any one graph, so its config can name no component. */
export const NO_REFS = { ref: (): undefined => undefined };

export function compileComposite(definition: CompositeDefinition, compiler: Compiler): Blueprint {
  return new CompositeCompiler(definition, compiler).compile();
}

class CompositeCompiler {
  readonly #definition: CompositeDefinition;
  readonly #compiler: Compiler;
  readonly #parts: CompositePlan["parts"];

  constructor(definition: CompositeDefinition, compiler: Compiler) {
    this.#definition = definition;
    this.#compiler = compiler;
    const parts = Object.entries(definition.parts).map(([name, part]) => {
      const blueprint = compiler.blueprintOf(part.type);
      const config = readConfig(blueprint, part.config, NO_REFS, `${definition.name}.parts.${name}.config`);
      return [name, { blueprint, config }] as const;
    });
    this.#parts = new Map(parts);
  }

  compile(): Blueprint {
    const { name, doc, state: face, outputs } = this.#definition;
    const shell = compileComponent(defineComponent({ name, doc }) as ComponentDefinition, this.#compiler);
    const config = this.#config();
    const stateSlot: Record<string, string> = face === undefined ? {} : { state: `${face}.state` };
    return {
      ...shell,
      config,
      configHoldsRefs: holdsRefs(config),
      inputs: this.#slots("inputs", this.#definition.inputs),
      outputs: new Map([...shell.outputs, ...this.#slots("outputs", { ...outputs, ...stateSlot })]),
      states: face === undefined ? shell.states : this.#part(face).blueprint.states,
      composite: this.#plan(),
    };
  }

  #plan(): CompositePlan {
    const { name, config, state: face } = this.#definition;
    let size = 1;
    let depth = 1;
    for (const { blueprint } of this.#parts.values()) {
      size += blueprint.composite?.size ?? 1;
      depth = Math.max(depth, 1 + (blueprint.composite?.depth ?? 0));
    }

    const wires = this.#definition.wires.map((wire, index) => {
      const [from, to] = [split(wire.from), split(wire.to)];
      size += within(`${name}.wires[${index}]`, () => {
        return checkWire(this.#part(from.part).blueprint, from.name, this.#part(to.part).blueprint, to.name, wire)
          .reach;
      });
      return { ...wire, from, to };
    });

    this.#checkSize(size);
    if (depth > LIMITS.compositeDepth) throw nestsTooDeep(name);
    const settings = Object.entries(config).map(([key, paths]) => [key, paths.map(split)] as const);
    return { parts: this.#parts, wires, config: new Map(settings), face, size, depth };
  }

  #slots(side: "inputs" | "outputs", exposed: Readonly<Record<string, string | readonly string[]>>): Map<string, Slot> {
    const find = side === "inputs" ? inputOf : outputOf;
    const slots = Object.entries(exposed).map(([name, paths]) => {
      const path = `${this.#definition.name}.${side}.${name}`;
      const inner = [paths].flat().map(split);
      const ends = within(path, () => inner.map((end) => find(this.#part(end.part).blueprint, end.name)));
      const type = this.#commonType(
        ends.map((end) => end.type),
        path,
      );
      const reach = ends.reduce((sum, end) => sum + end.reach, 0);
      this.#checkSize(reach);
      return [name, new Slot({ name, path, type, shape: ends[0].shape, inner, reach })] as const;
    });
    return new Map(slots);
  }

  #config(): PropertyType<Config> {
    const { name, config } = this.#definition;
    const fields = mapValues(config, (paths, key) => {
      const path = `${name}.config.${key}`;
      return this.#commonType(
        within(path, () => paths.map((each) => this.#setting(split(each)))),
        path,
      );
    });
    return recordType(`${name}'s config`, fields) as PropertyType<Config>;
  }

  /** The type of a part's config key, with the value that this composite gives it as its default. */
  #setting({ part, name }: Inner): PropertyType {
    const { blueprint, config } = this.#part(part);
    const fields = new Map(Object.entries(blueprint.config.fields!));
    const type = fields.get(name) ?? failUnknown("unknown-field", blueprint, "config key", name, fields);
    return Object.freeze({ ...type, default: getOwn(config, name) });
  }

  #commonType([first, ...rest]: PropertyType[], path: string): PropertyType {
    const { types } = this.#compiler;
    const odd = rest.find((type) => types.intern(type) !== types.intern(first));
    if (odd) throw new GuffError("type-mismatch", `${path} leads to both ${typeName(first)} and ${typeName(odd)}.`);
    return first;
  }

  #part(name: string): { blueprint: Blueprint; config: Config } {
    return this.#parts.get(name) ?? failUnknown("unknown-part", this.#definition, "part", name, this.#parts);
  }

  #checkSize(size: number): void {
    if (size <= LIMITS.compositeParts) return;
    const { name } = this.#definition;
    throw new GuffError("composite-too-large", `${name} unfolds to over ${LIMITS.compositeParts} parts and wires.`);
  }
}

export function nestsTooDeep(name: string): GuffError {
  return new GuffError("composite-too-large", `${name} nests composites over ${LIMITS.compositeDepth} deep.`);
}

function split(path: string): Inner {
  const dot = path.indexOf(".");
  return { part: path.slice(0, dot), name: path.slice(dot + 1) };
}
