import type { Warning } from "../core/errors.js";
import { loadLevel } from "../quake3/level/load-level.js";
import type { Files } from "../toolkit/files/types.js";
import { createWorld } from "./create-world.js";
import { loadWiring } from "./wiring/wiring.js";
import type { World, WorldOptions } from "./world.js";

/** Reads a map by its path or name, and brings its entities to life. It needs no screen. */
export async function loadWorld(files: Files, map: string, options: WorldOptions = {}): Promise<World> {
  const level = await loadLevel(files, map);
  const warnings: Warning[] = [];
  const wiring = await loadWiring(files, level.path, warnings);
  options.signal?.throwIfAborted();
  const world = createWorld(level, options, wiring);
  world.warnings.push(...warnings);
  return world;
}
