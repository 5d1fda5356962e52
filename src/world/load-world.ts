import { checkOptions } from "../core/checks.js";
import type { Warning } from "../core/errors.js";
import { loadLevel } from "../quake3/level/load-level.js";
import type { Files } from "../toolkit/files/types.js";
import { createWorld } from "./create-world.js";
import { loadWiring } from "./wiring/wiring.js";
import type { World, WorldOptions } from "./world.js";

/** `continueWorld` and `playReplay` take these too, so that a game can pass one object to all three. */
export const WORLD_OPTIONS = ["entities", "seed", "tickRate", "values", "players", "signal"] as const;

/** Reads a map by its path or name, and brings its entities to life. It needs no screen. */
export async function loadWorld(files: Files, map: string, options: WorldOptions = {}): Promise<World> {
  checkOptions(options, WORLD_OPTIONS, "loadWorld");
  const level = await loadLevel(files, map);
  const warnings: Warning[] = [];
  const wiring = await loadWiring(files, level.path, warnings);
  options.signal?.throwIfAborted();
  const world = createWorld(level, options, wiring);
  world.warnings.push(...warnings);
  return world;
}
