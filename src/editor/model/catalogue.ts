import { ComponentManager, GRAPH } from "../../components/manager.js";
import { toSaved } from "../../persistence/capture.js";
import type { SavedRecord } from "../../components/saved-graph.js";
import { type Blueprint, checkSeconds, checkWire, readConfig } from "../../components/runtime/blueprint.js";
import type { GraphWire } from "../session.js";
import { redefinitions } from "./composite-data.js";
import { type Draft, sameData, type Sheet } from "./draft.js";

/** An empty manager that knows the same types. */
export function emptyTwin(manager: ComponentManager): ComponentManager {
  const { services, registry } = manager[GRAPH];
  const twin = new ComponentManager({ tickRate: manager.tickRate, services });
  twin[GRAPH].registry.definitions = new Map(registry.definitions);
  return twin;
}

/** The types as a draft would have them. Edits are checked here, so that one which is refused has touched nothing. */
export class Catalogue {
  /** The composites that differ from the manager's, and all that hold them. */
  readonly stale: ReadonlySet<string>;
  readonly #manager: ComponentManager;

  constructor(manager: ComponentManager, present: Draft, next: Draft) {
    const changes = redefinitions(present, next);
    this.#manager = changes.size > 0 ? emptyTwin(manager) : manager;
    this.stale = this.#manager[GRAPH].registry.redefine(changes);
  }

  isTaken(name: string): boolean {
    return this.#manager[GRAPH].registry.definitions.has(name);
  }

  canMake(type: string): boolean {
    return this.#manager[GRAPH].registry.missing(type).length === 0;
  }

  blueprintOf(type: string): Blueprint {
    return this.#manager[GRAPH].registry.blueprintOf(type);
  }

  /** Checks a config, and gives it whole. `isNode` tells the keys that a reference may be. */
  readConfig(type: string, config: SavedRecord, isNode: (key: string) => boolean): SavedRecord {
    const blueprint = this.blueprintOf(type);
    const ref = (key: unknown): unknown => (typeof key === "string" && isNode(key) ? { id: key } : undefined);
    const checked = readConfig(blueprint, config, { ref });
    // A part may have a narrower range than the key that leads to it.
    this.#manager[GRAPH].prepareConfig(blueprint, readConfig(blueprint, config, { ref: () => null }));
    return toSaved(blueprint.config, checked) as SavedRecord;
  }

  /** Checks a part's config, and gives the keys that differ from the defaults. */
  readPartConfig(type: string, config: SavedRecord): SavedRecord {
    const whole = this.readConfig(type, config, () => false);
    return this.withoutDefaults(type, whole);
  }

  withoutDefaults(type: string, config: SavedRecord): SavedRecord {
    const defaults = new Map(Object.entries(this.readConfig(type, {}, () => false)));
    return Object.fromEntries(Object.entries(config).filter(([key, value]) => !sameData(value, defaults.get(key))));
  }

  checkWire({ nodes }: Sheet, wire: Omit<GraphWire, "key">): void {
    const [from, to] = [nodes.get(wire.from)!, nodes.get(wire.to)!];
    if (from.placeholder || to.placeholder) checkSeconds(wire.delay ?? 0, "A wire's delay");
    else checkWire(this.blueprintOf(from.type), wire.output, this.blueprintOf(to.type), wire.input, wire);
  }

  /** Throws unless the manager could take all that differs in the next draft. */
  check(present: Draft, next: Draft): void {
    for (const name of this.stale) if (next.composites.has(name)) this.blueprintOf(name);
    const isStale = (key: string): boolean => this.stale.has(next.nodes.get(key)!.type);
    for (const [key, node] of next.nodes) {
      if (isStale(key) && !node.placeholder) this.readConfig(node.type, node.config, () => true);
    }
    for (const [key, wire] of next.wires) {
      if (present.wires.get(key) !== wire || isStale(wire.from) || isStale(wire.to)) this.checkWire(next, wire);
    }
  }
}
