import type { Files } from "../../toolkit/files/types.js";
import { prepareLevel, type PrepareOptions, startWorld } from "../build-world.js";
import type { GameParts } from "../game-parts.js";
import { liveWorld } from "../live-world.js";
import { loadRestoring } from "../saves/continue-world.js";
import { check } from "../saves/document.js";
import { captureValues, readValues, restoreValues, type SavedValues } from "../saves/plain-values.js";
import { captureWorld } from "../saves/saved-world.js";
import type { World, WorldOptions } from "../world.js";
import { hashWorld } from "./hash-world.js";

type Recipe = { map: string } & Required<Pick<WorldOptions, "seed" | "tickRate" | "players">> & SavedValues;

/** How a recorded level begins: from its map and seed, or from a save. */
export type LevelStart = { load: Recipe } | { save: Record<string, unknown> };

/** Prefers the map and seed, where they give this very world: the replay is smaller, and tests the map's keys too. */
export function describeStart(world: World): LevelStart {
  const { level, seed, manager, players, values } = world;
  if (world.ticks === 0) {
    const { tickRate } = manager;
    const load = { map: level.path, seed, tickRate, players: players.length, ...captureValues(values) };
    const again = startWorld(liveWorld(world).prepared, { seed, tickRate, players: players.length, values });
    const isSame = hashWorld(again) === hashWorld(world);
    again.dispose();
    if (isSame) return { load };
  }
  return { save: captureWorld(world) };
}

export function readStart(level: Record<string, unknown>, place: string): LevelStart {
  if ("save" in level) return { save: check.record(level.save, `${place}.save`) };
  const recipe = check.record(level.load, `${place}.load`);
  const load = {
    map: check.text(recipe.map, `${place}.load.map`),
    seed: check.seed(recipe.seed, `${place}.load.seed`),
    tickRate: check.number(recipe.tickRate, `${place}.load.tickRate`),
    players: check.count(recipe.players, `${place}.load.players`),
    ...readValues(recipe, `${place}.load.`),
  };
  return { load };
}

/** `place` is the level's path in its file. */
export async function startLevel(
  files: Files,
  start: LevelStart,
  place: string,
  parts: GameParts,
  options: PrepareOptions,
): Promise<World> {
  if ("save" in start) {
    const { restoreWorld } = await loadRestoring();
    return restoreWorld(files, start.save, parts, { ...options, inReplayAt: `${place}.save.` });
  }
  const { map, seed, tickRate, players } = start.load;
  const prepared = await prepareLevel(files, map, parts, options);
  return startWorld(prepared, { seed, tickRate, players, values: restoreValues(start.load) });
}
