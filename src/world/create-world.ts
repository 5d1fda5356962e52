import type { Definition } from "../components/definition.js";
import { quote } from "../core/checks.js";
import { GuffError } from "../core/errors.js";
import type { Level } from "../level/level.js";
import { stock } from "../stock/index.js";
import { Player } from "../stock/player.js";
import { traitsOfDefinition } from "./define-entity.js";
import { LiveWorld } from "./live-world.js";
import { populate } from "./map/populate.js";
import { Marker } from "./map/unplayed.js";
import type { Wiring } from "./wiring/wiring.js";
import type { WorldOptions } from "./world.js";

const MOST_PLAYERS = 1024;

/** A world that knows its definitions, and holds nothing yet: what a save is loaded into. */
export function createEmptyWorld(level: Level, options: WorldOptions = {}): LiveWorld {
  const { entities = [] } = options;
  if (!Array.isArray(entities)) {
    throw new GuffError("bad-argument", `entities must be a list of definitions, not ${quote(entities)}.`);
  }
  const world = new LiveWorld(level, options);
  const own: readonly Definition[] = entities;
  const replaced = new Set(own.map((definition) => definition?.name?.toLowerCase()));
  for (const definition of new Set<Definition>([Player, Marker, ...Object.values<Definition>(stock)])) {
    if (!replaced.has(definition.name.toLowerCase())) world.manager.register(definition);
  }
  for (const definition of own) world.manager.register(definition);

  const player = own.find(({ name }) => name === "player");
  if (player && !traitsOfDefinition(player)) {
    throw new GuffError("bad-definition", 'A "player" needs a place: make it with defineEntity.');
  }
  return world;
}

/** A world with its level's entities and its players, all started. */
export function createWorld(level: Level, options: WorldOptions = {}, wiring?: Wiring): LiveWorld {
  const { players = 1 } = options;
  if (!Number.isInteger(players) || players < 0 || players > MOST_PLAYERS) {
    throw new GuffError("bad-argument", `players must be a whole number up to ${MOST_PLAYERS}, not ${quote(players)}.`);
  }
  const world = createEmptyWorld(level, options);
  populate(world, players, wiring);
  return world;
}
