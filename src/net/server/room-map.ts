import { partsOf } from "../../game/worlds.js";
import type { Files } from "../../toolkit/files/types.js";
import { prepareLevel, startWorld } from "../../world/build-world.js";
import type { PreparedLevel } from "../../world/prepared-level.js";
import type { World, WorldOptions } from "../../world/world.js";

/** Rooms share it, so that one opens at once and stalls no other. */
export type RoomMap = PreparedLevel;

export function readRoomMap(files: Files, map: string, { entities }: Pick<WorldOptions, "entities">): Promise<RoomMap> {
  return prepareLevel(files, map, partsOf({ entities }));
}

export function createRoomWorld(map: RoomMap, { seed, tickRate, values }: WorldOptions): World {
  return startWorld(map, { seed, tickRate, values, players: 0 });
}
