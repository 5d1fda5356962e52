import type { Component, Connection } from "../../components/component.js";
import { GRAPH } from "../../components/manager.js";
import type { SavedValue } from "../../components/saved-graph.js";
import type { PropertyType } from "../../components/types/property-type.js";
import { spellWireOptions } from "../../components/wire-options.js";
import { getOwn } from "../../core/records.js";
import { GuffError, messageOf } from "../../core/errors.js";
import { closestName } from "../../core/suggest.js";
import type { LiveWorld } from "../live-world.js";
import { labelComponents } from "../map/identity.js";
import type { World } from "../world.js";
import { mapReferences } from "./references.js";
import { besideMap, type KeptWire, type Wiring } from "./wiring.js";

/** The labels that a wiring file was applied by. */
export const labelsOf = new WeakMap<World["manager"], ReadonlyMap<Component, string>>();

/**
 * Gives a world that has not started the config and wires of its wiring file. `arranged` has the labels from before the
 * file moved or added anything.
 */
export function applyWiring(
  world: LiveWorld,
  wiring: Wiring,
  arranged: ReadonlyMap<Component, string> = new Map(),
): void {
  const labels = new Map([...labelComponents(world), ...arranged]);
  labelsOf.set(world.manager, labels);
  const rewiring = new Rewiring(world, labels);
  const attempt = (entry: string, apply: () => void): void => attemptEntry(world, entry, apply);

  for (const [label, values] of Object.entries(wiring.config)) {
    for (const [key, value] of Object.entries(values)) {
      attempt(`"${key}" of "${label}"`, () => rewiring.configure(label, key, value));
    }
  }
  for (const wire of wiring.disconnect) attempt(`the cut of ${describe(wire)}`, () => rewiring.disconnect(wire));
  for (const wire of wiring.connect) attempt(describe(wire), () => rewiring.connect(wire));
}

/** An entry that does not fit is a warning. */
export function attemptEntry(world: LiveWorld, entry: string, apply: () => void): void {
  try {
    apply();
  } catch (error) {
    const message = `${besideMap(world.level.path, "wiring")}: ${entry} is ignored. ${messageOf(error)}`;
    world.warnings.push({ code: "stale-wiring", message });
  }
}

function describe({ from, output, to, input }: KeptWire): string {
  return `the wire from "${from}.${output}" to "${to}.${input}"`;
}

class Rewiring {
  readonly #world: LiveWorld;
  /** By lower-case label. */
  readonly #components: Map<string, Component>;

  constructor(world: LiveWorld, labels: ReadonlyMap<Component, string>) {
    this.#world = world;
    this.#components = new Map(Array.from(labels, ([each, label]) => [label.toLowerCase(), each]));
  }

  configure(label: string, key: string, value: SavedValue): void {
    const { manager } = this.#world;
    const component = this.#find(label);
    const type = getOwn<PropertyType>(manager[GRAPH].cellOf(component).blueprint.config.fields!, key);
    const resolved = type ? mapReferences(type, value, (target) => this.#find(target as string)) : value;
    manager.reconfigure(component, { [key]: resolved });
  }

  disconnect(wire: KeptWire): void {
    const connection = this.#findWire(wire);
    if (!connection) throw stale("The map no longer has that wire.");
    this.#world.manager.disconnect(connection);
  }

  connect({ from, output, to, input, ...options }: KeptWire): void {
    this.#world.manager.connect(this.#find(from), output, this.#find(to), input as never, options as never);
  }

  #findWire(wire: KeptWire): Connection | undefined {
    const { output, input } = wire;
    const [from, to] = [this.#find(wire.from), this.#find(wire.to)];
    return this.#world.manager.connections.find((each) => {
      const joinsThem = each.from === from && each.output === output && each.to === to && each.input === input;
      return joinsThem && spellWireOptions(each) === spellWireOptions(wire);
    });
  }

  #find(label: string): Component {
    return findLabelled(this.#components, label);
  }
}

/** `components` is by lower-case label. */
export function findLabelled(components: ReadonlyMap<string, Component>, label: string): Component {
  const component = components.get(String(label).toLowerCase());
  if (component) return component;
  const nearest = closestName(label, components.keys());
  throw stale(`Nothing is named "${label}".${nearest === undefined ? "" : ` Did you mean "${nearest}"?`}`);
}

export function stale(message: string): GuffError {
  return new GuffError("stale-wiring", message);
}
