import { checkOptions } from "../../core/checks.js";
import { restoreGraph } from "../../persistence/restore.js";
import { loadLevel } from "../../quake3/level/load-level.js";
import type { Files } from "../../toolkit/files/types.js";
import { createEmptyWorld } from "../create-world.js";
import { WORLD_OPTIONS } from "../load-world.js";
import { restoreWorldState } from "../world-state.js";
import type { World, WorldOptions } from "../world.js";
import { readDocument } from "./document.js";
import { hashMap, readSavedWorld, type SavedWorld } from "./saved-world.js";

/** The rest comes from the save. The tick rate defaults to the saved one. */
export type ContinueOptions = Pick<WorldOptions, "entities" | "tickRate" | "signal">;

/** Loads a save's map, and gives the world as it was saved. No `start` runs, and no wire fires. */
export async function continueWorld(
  files: Files,
  save: Uint8Array | ArrayBuffer,
  options: ContinueOptions = {},
): Promise<World> {
  checkOptions(options, WORLD_OPTIONS, "continueWorld");
  return restoreWorld(files, readSavedWorld(await readDocument("save", save), ""), options);
}

export async function restoreWorld(files: Files, saved: SavedWorld, options: ContinueOptions): Promise<World> {
  const { entities, tickRate = saved.graph.tickRate, signal } = options;
  const level = await loadLevel(files, saved.map);
  signal?.throwIfAborted();

  const world = createEmptyWorld(level, { entities, tickRate, seed: saved.seed });
  if (hashMap(level) !== saved.mapHash) {
    const message = `${level.path} has changed since the save, whose entities may no longer fit it.`;
    world.warnings.push({ code: "map-changed", message });
  }
  for (const warning of restoreGraph(world.manager, saved.graph).warnings) world.warnings.push(warning);
  restoreWorldState(world, saved);
  world.music = saved.music;
  return world;
}
