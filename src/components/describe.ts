import { isComposite } from "./composite.js";
import type { SavedComposite } from "./saved-graph.js";
import { type Blueprint, emitterOf } from "./runtime/blueprint.js";
import { compositeData, type Registry } from "./runtime/registry.js";
import type { Slot } from "./runtime/slot.js";
import type { Fields } from "./types/property-type.js";

/** A definition as JSON: all that an editor needs. NaN and the infinities are spelt as strings. */
export interface Description {
  name: string;
  doc?: string;
  version: number;
  config: Fields;
  data: Fields;
  states: string[];
  inputs: Fields;
  /** With the slot "state". */
  outputs: Fields;
  /** For each out-slot, the states that a `when` wire from it may name. */
  triggers: Record<string, string[]>;
  timers: string[];
  composite?: SavedComposite;
}

/** A composite whose parts are not all registered is left out, since its slots have no types yet. */
export function describeAll(registry: Registry): Description[] {
  const complete = [...registry.definitions.values()].filter(({ name }) => registry.missing(name).length === 0);
  const descriptions = complete.map((definition) => ({
    ...describeBlueprint(registry.blueprintOf(definition.name)),
    composite: isComposite(definition) ? compositeData(definition) : undefined,
  }));
  const spell = (_: string, value: unknown): unknown =>
    typeof value === "number" && !Number.isFinite(value) ? String(value) : value;
  return JSON.parse(JSON.stringify(descriptions, spell)) as Description[];
}

function describeBlueprint(blueprint: Blueprint): Description {
  const { name, doc, version, outputs } = blueprint;
  const triggers = [...outputs.keys()].map((output) => [output, [...emitterOf(blueprint, output).states.keys()]]);
  return {
    name,
    doc,
    version,
    config: blueprint.config.fields!,
    data: blueprint.data.type.fields!,
    states: [...blueprint.states.keys()],
    inputs: typesOf(blueprint.inputs),
    outputs: typesOf(outputs),
    triggers: Object.fromEntries(triggers),
    timers: [...blueprint.timers.keys()],
  };
}

function typesOf(slots: ReadonlyMap<string, Slot>): Fields {
  return Object.fromEntries(Array.from(slots, ([name, slot]) => [name, slot.type]));
}
