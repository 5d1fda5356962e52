import { liveWorld } from "../live-world.js";
import type { World } from "../world.js";
import { writeDocument } from "./document.js";
import { captureWorld } from "./saved-world.js";

/** A whole world as bytes: as it is now, or from a handler, as it is once the running code has returned. */
export async function saveWorld(world: World): Promise<Uint8Array<ArrayBuffer>> {
  if (liveWorld(world).ticker.isInsideTick) await Promise.resolve();
  liveWorld(world).ticker.checkBeforeSave();
  return writeDocument("save", captureWorld(world));
}
