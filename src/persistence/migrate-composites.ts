import { type CompositeDefinition, isComposite, partTypeName, readComposite } from "../components/composite.js";
import type { Migration } from "../components/definition.js";
import type { Registry } from "../components/runtime/registry.js";
import type { SavedComponent, SavedComposite, SavedGraph, SavedRecord } from "../components/saved-graph.js";
import { LIMITS } from "../core/limits.js";
import { getOwn, mapValues, setOwn } from "../core/records.js";
import { isCurrent, migrate, newName } from "./migrate.js";

/** A composite with a part of unknown type cannot migrate yet, so it keeps the form in which to save it again. */
export const AS_SAVED = Symbol("as saved");

/** Marks a composite that no code defines, which an editor may therefore change. */
export const FROM_DATA = Symbol("from data");

export type LoadedComposite = CompositeDefinition & {
  readonly [AS_SAVED]?: SavedComposite;
  readonly [FROM_DATA]?: true;
};

type Part = SavedComposite["parts"][string];
type Renamed = Migration["renamed"];

/** Registers a save's composites, with their paths and config brought up to today's versions of their parts. */
export class CompositeMigrator {
  readonly #registry: Registry;
  /** A definition in code is newer than its copy in a save, so these are only the others. */
  readonly #fromSave = new Map<string, SavedComposite>();
  /** One saved component of each type, whose state and data `migrate` sees when it is asked about a part's config. */
  readonly #samples = new Map<string, SavedComponent>();
  readonly #statuses = new Map<string, "current" | "old" | "unknown">();

  constructor(registry: Registry, { composites, components }: SavedGraph) {
    this.#registry = registry;
    for (const composite of [...composites].reverse()) {
      if (!registry.definitions.has(composite.name)) this.#fromSave.set(composite.name, composite);
    }
    for (const component of components) this.#samples.set(component.type, component);
  }

  register(saved: SavedComposite, filter?: { composite(saved: SavedComposite): SavedComposite }): void {
    if (this.#fromSave.get(saved.name) !== saved) return;
    // Comes first, since it checks the form of the paths.
    const unchanged = definitionOf(saved);
    const status = this.#statusOf({ type: saved.name });
    if (status === "unknown") return this.#registry.add(Object.freeze({ ...unchanged, [AS_SAVED]: saved }));
    const current = status === "old" ? this.#migrate(saved) : saved;
    this.#registry.add(definitionOf(filter?.composite(current) ?? current));
  }

  /** A composite's own config holds values for its parts, so it changes as theirs does. */
  withCurrentConfig(saved: SavedComponent): SavedComponent {
    if (!this.#fromSave.has(saved.type)) return saved;
    return { ...saved, config: this.#migratePart({ type: saved.type, config: saved.config }).config };
  }

  #statusOf(part: Pick<Part, "type" | "version">, depth = 0): "current" | "old" | "unknown" {
    const { type } = part;
    const composite = this.#fromSave.get(type);
    if (!composite) {
      if (this.#registry.missing(type).length > 0) return "unknown";
      const saved = { version: this.#versionOf(part), data: this.#samples.get(type)?.data ?? {} };
      return isCurrent(saved, this.#registry.blueprintOf(type)) ? "current" : "old";
    }
    if (!this.#statuses.has(type)) {
      // This is the answer in a cycle and in too deep a nest, both of which the registry refuses.
      this.#statuses.set(type, "unknown");
      if (depth > LIMITS.compositeDepth) return "unknown";
      const inner = Object.values(composite.parts).map((each) => this.#statusOf(each, depth + 1));
      if (!inner.includes("unknown")) this.#statuses.set(type, inner.includes("old") ? "old" : "current");
    }
    return this.#statuses.get(type)!;
  }

  #versionOf({ type, version }: Pick<Part, "type" | "version">): number {
    return version ?? this.#samples.get(type)?.version ?? 1;
  }

  #migrate(saved: SavedComposite): SavedComposite {
    const migrated = mapValues(saved.parts, (part) => this.#migratePart(part));
    const follow = (what: keyof Renamed) => (path: string) => {
      const [part, name] = split(path);
      return `${part}.${newName(getOwn(migrated, part)?.renamed, what, name)}`;
    };
    return {
      ...saved,
      parts: mapValues(saved.parts, ({ type }, name) => ({ type, config: getOwn(migrated, name)!.config })),
      wires: saved.wires.map(({ from, to, when, ...rest }) => ({
        from: follow("outputs")(from),
        to: follow("inputs")(to),
        ...(when !== undefined && { when: newName(this.#renamedAtEmitter(saved, from), "states", when) }),
        ...rest,
      })),
      inputs: mapValues(saved.inputs, (paths) => paths.map(follow("inputs"))),
      outputs: mapValues(saved.outputs, follow("outputs")),
      config: mapValues(saved.config, (paths) => paths.map(follow("config"))),
    };
  }

  #migratePart(part: Part): { config: SavedRecord; renamed?: Renamed } {
    if (this.#statusOf(part) !== "old") return part;
    const composite = this.#fromSave.get(part.type);
    if (composite) return { config: this.#migrateSettings(composite, part.config) };

    const { state, data = {}, outputs = {} } = this.#samples.get(part.type) ?? {};
    const saved = { version: this.#versionOf(part), state, config: part.config, data, outputs };
    const { config, renamed } = migrate(saved, this.#registry.blueprintOf(part.type));
    // A composite sets only some keys. What was worked out from an absent one is left to its default.
    const isKept = ([key, value]: [string, unknown]) =>
      value !== undefined && (!Number.isNaN(value) || Number.isNaN(getOwn(part.config, key)));
    return { config: Object.fromEntries(Object.entries(config).filter(isKept)) as SavedRecord, renamed };
  }

  /** Passes the values of a composite's config keys through the parts that they lead to. */
  #migrateSettings(composite: SavedComposite, settings: SavedRecord): SavedRecord {
    const result = { ...settings };
    const given = Object.entries(composite.config).filter(([key]) => Object.hasOwn(settings, key));
    const leads = given.flatMap(([key, paths]) => paths.map((path) => [key, ...split(path)]));
    for (const [name, part] of Object.entries(composite.parts)) {
      const own = leads.filter(([, to]) => to === name);
      if (own.length === 0) continue;
      const before = { ...part.config };
      for (const [key, , inner] of own) setOwn(before, inner, getOwn(settings, key));
      const { config, renamed } = this.#migratePart({ ...part, config: before });
      for (const [key, , inner] of own) setOwn(result, key, getOwn(config, newName(renamed, "config", inner)));
    }
    return result;
  }

  /** A `when` wire names a state of the innermost component behind its out-slot. */
  #renamedAtEmitter(composite: SavedComposite, path: string): Renamed | undefined {
    const [name, output] = split(path);
    const part = getOwn(composite.parts, name);
    if (!part) return undefined;
    const inner = this.#fromSave.get(part.type) ?? this.#registeredComposite(part.type);
    if (!inner) return this.#migratePart(part).renamed;
    const next = output === "state" ? `${inner.state}.state` : getOwn(inner.outputs, output);
    return next === undefined ? undefined : this.#renamedAtEmitter(inner, next);
  }

  #registeredComposite(type: string): SavedComposite | undefined {
    const definition = this.#registry.definitions.get(type);
    if (!definition || !isComposite(definition)) return undefined;
    const parts = mapValues(definition.parts, (part) => ({ type: partTypeName(part), config: {} }));
    return { ...definition, parts } as SavedComposite;
  }
}

export function definitionOf(saved: SavedComposite): LoadedComposite {
  const parts = mapValues(saved.parts, ({ type, config }) => ({ type, config }));
  return readComposite({ ...saved, parts, [FROM_DATA]: true });
}

function split(path: string): [part: string, name: string] {
  const dot = path.indexOf(".");
  return [path.slice(0, dot), path.slice(dot + 1)];
}
