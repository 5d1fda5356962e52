import type { Warning } from "../../core/errors.js";
import type { Level } from "../../level/level.js";
import { loadLevel } from "../../quake3/level/load-level.js";
import type { Files } from "../../toolkit/files/types.js";
import { createWorld } from "../../world/create-world.js";
import { loadWiring, type Wiring } from "../../world/wiring/wiring.js";
import type { World, WorldOptions } from "../../world/world.js";

/** A map that has been read. Rooms share it, so that one opens at once and stalls no other. */
export interface RoomMap {
  readonly level: Level;
  readonly wiring: Wiring | undefined;
  readonly warnings: readonly Warning[];
}

export async function readRoomMap(files: Files, map: string): Promise<RoomMap> {
  const level = await loadLevel(files, map);
  const warnings: Warning[] = [];
  return { level, wiring: await loadWiring(files, level.path, warnings), warnings };
}

export function createRoomWorld(map: RoomMap, { entities, seed, tickRate, values }: WorldOptions): World {
  const options = { entities, seed, tickRate, values: structuredClone(values), players: 0 };
  const world = createWorld(map.level, options, map.wiring);
  world.warnings.push(...map.warnings);
  return world;
}
