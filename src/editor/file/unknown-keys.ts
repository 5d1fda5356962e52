import { type ComponentManager, GRAPH } from "../../components/manager.js";
import type { SavedGraph, SavedRecord, SavedValue } from "../../components/saved-graph.js";
import type { PropertyType } from "../../components/types/property-type.js";
import { getOwn, isRecord, setOwn } from "../../core/records.js";
import { migrate } from "../../persistence/migrate.js";
import type { Misfit } from "../misfit.js";

type Path = readonly (string | number)[];

export interface UnknownValue {
  readonly id: number;
  /** From the component's config to the struct that held the key. */
  readonly path: Path;
  readonly value: SavedValue;
}

/**
 * A config key that a graph has and its definition lacks, as after a rename in code. Loading leaves such values out,
 * so the editor carries them along until the user moves or drops them.
 */
export interface UnknownKey {
  /** The type, and the structs that lead to the key: "Lamp.shade". */
  readonly owner: string;
  readonly key: string;
  /** The keys that the definition has in its place. */
  readonly choices: readonly string[];
  readonly values: UnknownValue[];
}

/** `manager` holds the graph as it was loaded. The keys of `misfits` are being kept already. */
export function findUnknownKeys(
  { components, pending }: SavedGraph,
  manager: ComponentManager,
  misfits: readonly Misfit[],
): UnknownKey[] {
  const keptValues = misfits.flatMap(({ composite, kept }) => (kept.kind === "value" && !composite ? [kept] : []));
  const setAside = new Set(keptValues.map(({ node, name }) => `${node}.${name}`));
  const found = new Map<string, UnknownKey>();

  function search(type: PropertyType, value: unknown, id: number, owner: string, path: Path): void {
    const { of, fields } = type;
    if (of && Array.isArray(value)) value.forEach((item, index) => search(of, item, id, owner, [...path, index]));
    if (!fields || !isRecord(value)) return;
    for (const [key, inner] of Object.entries(value)) {
      const name = `${owner}.${key}`;
      const field = getOwn(fields, key);
      if (field) search(field, inner, id, name, [...path, key]);
      else if (inner !== undefined) {
        if (!found.has(name)) found.set(name, { owner, key, choices: Object.keys(fields), values: [] });
        found.get(name)!.values.push({ id, path, value: inner as SavedValue });
      }
    }
  }

  const messages = new Map(components.map(({ id }) => [id, [] as SavedGraph["pending"]]));
  for (const event of pending) if (event.input !== undefined) messages.get(event.component)?.push({ ...event });
  for (const saved of components) {
    const cell = manager[GRAPH].cells.get(saved.id);
    if (!cell || cell.saved || cell.parent) continue;
    const { config } = migrate(saved, cell.blueprint, messages.get(saved.id));
    const loaded = Object.entries(config).filter(([key]) => !setAside.has(`${saved.id}.${key}`));
    search(cell.blueprint.config, Object.fromEntries(loaded), saved.id, saved.type, []);
  }
  return [...found.values()];
}

/** The graph with the values put back, in those of its components that still have a place for them. */
export function withUnknownKeys(graph: SavedGraph, keys: readonly UnknownKey[]): SavedGraph {
  if (keys.length === 0) return graph;
  const components = new Map(graph.components.map((component) => [component.id, component]));
  for (const { key, values } of keys) {
    for (const { id, path, value } of values) {
      const component = components.get(id);
      if (component) components.set(id, { ...component, config: withValue(component.config, path, key, value) });
    }
  }
  return { ...graph, components: [...components.values()] };
}

/** A copy of a config, with a key set in the struct at `path` if there is still one. */
export function withValue(config: SavedRecord, path: Path, key: string, value: SavedValue): SavedRecord {
  const copy = structuredClone(config);
  let holder: unknown = copy;
  for (const step of path) holder = getOwn((holder ?? undefined) as SavedRecord | undefined, String(step));
  if (isRecord(holder)) setOwn(holder, key, value);
  return copy;
}
