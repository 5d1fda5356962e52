import { quote } from "../../core/checks.js";
import { GuffError } from "../../core/errors.js";
import { LIMITS } from "../../core/limits.js";
import { describeChoices } from "../../core/suggest.js";
import { type CompositeDefinition, isComposite, partTypeName } from "../composite.js";
import type { ComponentDefinition, Definition } from "../definition.js";
import { badDefinition } from "../types/options.js";
import { getOwn, isRecord, mapValues } from "../../core/records.js";
import { TypeTable } from "../types/type-table.js";
import { type Blueprint, compileComponent, type Compiler, type Config, readConfig } from "./blueprint.js";
import { compileComposite, nestsTooDeep, NO_REFS } from "./composite-blueprint.js";

/** Another definition under a new name, with other defaults for its config. */
export interface PresetDefinition extends Definition {
  readonly base: Definition;
  readonly preset: unknown;
}

/** A manager's prototypes, by name. A composite may name parts that are registered after it. */
export class Registry implements Compiler {
  readonly types = new TypeTable();
  readonly context: Compiler["context"];
  definitions = new Map<string, Definition>();

  #blueprints = new Map<string, Blueprint>();
  readonly #stateNumbers = new Map<string, number>();

  constructor(context: Compiler["context"]) {
    this.context = context;
  }

  readonly stateNumber = (name: string): number => {
    if (!this.#stateNumbers.has(name)) this.#stateNumbers.set(name, this.#stateNumbers.size);
    return this.#stateNumbers.get(name)!;
  };

  /** Runs `work`, and forgets all that it registered if it throws. */
  atomically<T>(work: () => T): T {
    const [definitions, blueprints] = [new Map(this.definitions), new Map(this.#blueprints)];
    const restoreTypes = this.types.checkpoint();
    try {
      return work();
    } catch (error) {
      [this.definitions, this.#blueprints] = [definitions, blueprints];
      restoreTypes();
      throw error;
    }
  }

  /** Registers a definition and those that it holds, or else nothing. */
  register(definition: Definition): void {
    if (this.definitions.get(definition?.name) !== definition || !definition)
      this.atomically(() => this.add(definition));
  }

  add(definition: Definition): void {
    if (!isRecord(definition) || !Object.isFrozen(definition) || typeof definition.name !== "string") {
      throw badDefinition(`Expected what defineComponent or defineComposite gives, not ${quote(definition)}.`);
    }
    const { name } = definition;
    const known = this.definitions.get(name);
    if (known === definition) return;
    if (known && !sameComposite(known, definition)) {
      throw new GuffError("duplicate-type", `Another definition named "${name}" is registered already.`);
    }

    this.definitions.set(name, definition);
    for (const held of typesIn(definition)) {
      if (typeof held === "string") continue;
      if (held.name === name) throw containsItself([name, name]);
      this.add(held);
    }
    if (this.missing(name).length === 0) this.blueprintOf(name);
  }

  /**
   * Replaces composites, or drops those given as undefined, unchecked. Gives the types that changed: these, and all that
   * hold them. Their components keep the old blueprints, so the caller must make them anew.
   */
  redefine(changes: ReadonlyMap<string, Definition | undefined>): Set<string> {
    for (const [name, definition] of changes) {
      if (definition) this.definitions.set(name, definition);
      else this.definitions.delete(name);
    }
    const stale = new Set(changes.keys());
    for (const name of stale) {
      this.#blueprints.delete(name);
      for (const holder of this.definitions.values()) {
        const holds = typesIn(holder).some((held) => (typeof held === "string" ? held : held.name) === name);
        if (holds) stale.add(holder.name);
      }
    }
    return stale;
  }

  blueprintOf(type: Definition | string): Blueprint {
    if (typeof type !== "string") this.register(type);
    const name = typeof type === "string" ? type : type.name;
    return this.#blueprints.get(name) ?? this.#compile(name);
  }

  /** The unregistered types that a type needs, itself included. Throws if it contains itself. */
  missing(name: string): string[] {
    const missing: string[] = [];
    const walked = new Set<string>();
    const walk = (type: string, path: readonly string[]): void => {
      if (path.includes(type)) throw containsItself([...path.slice(path.indexOf(type)), type]);
      if (path.length > LIMITS.compositeDepth) throw nestsTooDeep(name);
      if (walked.has(type) || this.#blueprints.has(type)) return;
      walked.add(type);
      const definition = this.definitions.get(type);
      if (!definition) missing.push(type);
      else for (const held of typesIn(definition)) walk(typeof held === "string" ? held : held.name, [...path, type]);
    };
    walk(name, []);
    return missing;
  }

  #compile(name: string): Blueprint {
    const [missing] = this.missing(name);
    if (missing !== undefined) {
      const problem = missing === name ? `No type "${name}" is` : `${name} holds a "${missing}", which is not`;
      throw new GuffError(
        "unknown-type",
        `${problem} registered. ${describeChoices(missing, this.definitions.keys())}`,
      );
    }
    const blueprint = this.#compileDefinition(this.definitions.get(name)!);
    this.#blueprints.set(name, blueprint);
    return blueprint;
  }

  #compileDefinition(definition: Definition): Blueprint {
    if (isComposite(definition)) return compileComposite(definition, this);
    if (!isPreset(definition)) return compileComponent(definition as ComponentDefinition, this);

    const base = this.blueprintOf(definition.base);
    const preset: Config = readConfig(base, definition.preset, NO_REFS, `${definition.name}.config`);
    const fields = mapValues(base.config.fields!, (type, key) =>
      Object.freeze({ ...type, default: getOwn(preset, key) }),
    );
    return { ...base, name: definition.name, config: { ...base.config, fields, default: preset } };
  }
}

function isPreset(definition: Definition): definition is PresetDefinition {
  return "base" in definition;
}

export function typesIn(definition: Definition): (Definition | string)[] {
  if (isComposite(definition)) return Object.values(definition.parts).map((part) => part.type);
  return isPreset(definition) ? [definition.base] : [];
}

/** A composite as plain data, with its parts by name. */
export function compositeData(definition: CompositeDefinition): CompositeDefinition {
  const parts = mapValues(definition.parts, (part) => ({ type: partTypeName(part), config: part.config }));
  return { ...definition, parts };
}

/** A composite that came with a save is the same as the one in code that it was saved from. */
function sameComposite(known: Definition, offered: Definition): boolean {
  const sortKeys = (_: string, value: unknown): unknown =>
    isRecord(value) ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1))) : value;
  const text = (definition: CompositeDefinition): string => JSON.stringify(compositeData(definition), sortKeys);
  return isComposite(known) && isComposite(offered) && text(known) === text(offered);
}

function containsItself(path: string[]): GuffError {
  return new GuffError("composite-cycle", `${path[0]} contains itself: ${path.join(" > ")}.`);
}
