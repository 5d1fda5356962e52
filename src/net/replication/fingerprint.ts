import type { Description } from "../../components/describe.js";
import { GRAPH } from "../../components/manager.js";
import { Hasher } from "../../core/hasher.js";
import { traitsOfDefinition } from "../../world/entity-traits.js";
import { liveWorld } from "../../world/live-world.js";
import type { World } from "../../world/world.js";
import { mirroredSystems } from "./format.js";

/**
 * What a server and a client must agree on: the map's entities and solid shapes, each definition's types, states,
 * body and movement, its events and what its systems send. No handler's code counts.
 */
export function fingerprint(world: World): string {
  return `${world.level.hash}-${hashDefinitions(world)}`;
}

/** What two fingerprints disagree on first, if anything. */
export function differenceBetween(one: string, other: string): "map" | "definitions" | undefined {
  if (one === other) return undefined;
  return one.split("-")[0] === other.split("-")[0] ? "definitions" : "map";
}

function hashDefinitions(world: World): string {
  const { manager, events } = liveWorld(world);
  const hasher = new Hasher();
  const { definitions } = manager[GRAPH].registry;
  for (const description of manager.describe().sort((a, b) => (a.name < b.name ? -1 : 1))) {
    const traits = traitsOfDefinition(definitions.get(description.name)!);
    hasher.text(spell(description));
    hasher.data(traits ? (traits.body ?? true) : false);
    hasher.data({ ...traits?.movement });
  }
  for (const { name, type } of events.declared) hasher.text(JSON.stringify([name, type], withoutHelp));
  for (const [{ name }, { version }] of mirroredSystems(liveWorld(world))) hasher.data([name, version]);
  return hasher.digest();
}

/** Fields go by their order, so that counts. Help text does not. */
function spell({ name, version, config, data, states, composite }: Description): string {
  return JSON.stringify([name, version, config, data, states, composite?.parts], withoutHelp);
}

function withoutHelp(key: string, value: unknown): unknown {
  return key === "doc" && typeof value === "string" ? undefined : value;
}
