import { GRAPH } from "../../components/manager.js";
import type { Files } from "../../toolkit/files/types.js";
import { createWorld } from "../create-world.js";
import { loadWorld } from "../load-world.js";
import { type ContinueOptions, restoreWorld } from "../saves/continue-world.js";
import { check } from "../saves/document.js";
import { copyValues } from "../saves/plain-values.js";
import { captureWorld, readSavedWorld, type SavedWorld } from "../saves/saved-world.js";
import type { World, WorldOptions } from "../world.js";
import { hashWorld } from "./hash-world.js";

type Recipe = { map: string } & Required<Pick<WorldOptions, "seed" | "tickRate" | "players" | "values">>;

/** How a recorded level begins: from its map and seed, or from a save. */
export type LevelStart = { load: Recipe } | { save: SavedWorld };

/** Prefers the map and seed, where they give this very world: the replay is smaller, and tests the map's keys too. */
export function describeStart(world: World): LevelStart {
  const { level, seed, manager, players, values } = world;
  if (world.ticks === 0) {
    const { tickRate } = manager;
    const load = { map: level.path, seed, tickRate, players: players.length, values: copyValues(values) };
    const entities = [...manager[GRAPH].registry.definitions.values()];
    if (hashWorld(createWorld(level, { ...load, entities })) === hashWorld(world)) return { load };
  }
  return { save: captureWorld(world) };
}

export function readStart(level: Record<string, unknown>, place: string): LevelStart {
  if ("save" in level) return { save: readSavedWorld(check.record(level.save, `${place}.save`), `${place}.save.`) };
  const recipe = check.record(level.load, `${place}.load`);
  const load = {
    map: check.text(recipe.map, `${place}.load.map`),
    seed: check.seed(recipe.seed, `${place}.load.seed`),
    tickRate: check.number(recipe.tickRate, `${place}.load.tickRate`),
    players: check.count(recipe.players, `${place}.load.players`),
    values: check.record(recipe.values, `${place}.load.values`),
  };
  return { load };
}

export function startLevel(files: Files, start: LevelStart, options: ContinueOptions): Promise<World> {
  if ("save" in start) return restoreWorld(files, start.save, options);
  const { map, ...settings } = start.load;
  return loadWorld(files, map, { ...options, ...settings });
}
