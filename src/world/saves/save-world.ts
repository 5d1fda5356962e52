import { liveWorld } from "../live-world.js";
import type { World } from "../world.js";
import { writeDocument } from "./document.js";
import { captureWorld } from "./saved-world.js";

/**
 * A whole world as bytes: as it is now, or from a handler, as it is once the running code has returned. While the world
 * changes level, it waits for the new one.
 */
export async function saveWorld(world: World): Promise<Uint8Array<ArrayBuffer>> {
  return writeDocument("save", await captureWhenWhole(world));
}

/** What `saveWorld` writes. */
export async function captureWhenWhole(world: World): Promise<Record<string, unknown>> {
  const live = liveWorld(world);
  if (live.ticker.isInsideTick) await Promise.resolve();
  while (live.campaign.request) await live.campaign.changing;
  live.ticker.checkBeforeSave();
  return captureWorld(world);
}
