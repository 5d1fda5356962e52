import { loadWorld } from "../game/worlds.js";
import { addBots } from "../navigation/bots.js";
import type { RoomOptions } from "../net/server/options.js";
import type { ServedGame } from "../net/server/project-game.js";
import { bakeCaches } from "../world/systems/bake.js";
import { openSources } from "./sources.js";
import { playerAmong } from "./unreachable.js";

/** The game's `onWorld`, and then bots. The first map's mesh is built now, so that they are there when a room opens. */
export async function withBots(game: ServedGame, map: string, count: number): Promise<RoomOptions["onWorld"]> {
  // They stay open for as long as the server runs.
  const files = await openSources(game.sources);
  const baked = new Map<string, Uint8Array>();
  bakeCaches.set(files, {
    read: async (path) => baked.get(path),
    write: async (path, bytes) => void baked.set(path, bytes),
  });
  const player = playerAmong(game.entities);
  using trial = await loadWorld(files, map, { entities: game.entities, values: game.values, players: 0 });
  await addBots(trial, files, { count: 0, player });
  return (world, room) => Promise.all([game.onWorld?.(world, room), addBots(world, files, { count, player })]);
}
