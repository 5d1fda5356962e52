import type { Files } from "../../toolkit/files/types.js";
import { prepareLevel, type PrepareOptions, startWorld } from "../build-world.js";
import type { LevelRequest } from "../campaign/campaign.js";
import type { GameParts } from "../game-parts.js";
import { liveWorld } from "../live-world.js";
import { loadRestoring } from "../saves/continue-world.js";
import { check } from "../saves/document.js";
import { captureValues, readValues, restoreValues, type SavedValues } from "../saves/plain-values.js";
import { captureWorld } from "../saves/saved-world.js";
import type { World, WorldOptions } from "../world.js";
import { hashWorld } from "./hash-world.js";

type Recipe = { map: string } & Required<Pick<WorldOptions, "seed" | "tickRate" | "players">> & SavedValues;

/** `players` is how many came along. A host adds its own later. */
type Change = LevelRequest & { players: number };

/** How a recorded level begins: from its map and seed, from a save, or by a change from the level before. */
export type LevelStart = { load: Recipe } | { save: Record<string, unknown> } | { change: Change };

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
  if ("change" in level) return { change: readChange(level.change, `${place}.change`) };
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

function readChange(value: unknown, place: string): Change {
  const { map, spawn = "", fresh = false, players } = check.record(value, place);
  return {
    map: check.text(map, `${place}.map`),
    spawn: check.text(spawn, `${place}.spawn`),
    fresh: check.flag(fresh, `${place}.fresh`),
    players: check.count(players, `${place}.players`),
  };
}

/** Takes a replayed world where the recorded one went, whether a handler asked for that or a state did. */
export function followChange(world: World, { map, players, ...options }: Change): Promise<World> {
  liveWorld(world).campaign.onArrival = players === 0 ? () => {} : undefined;
  return world.changeLevel(map, options);
}

/** `place` is the level's path in its file. */
export async function startLevel(
  files: Files,
  start: Exclude<LevelStart, { change: Change }>,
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
