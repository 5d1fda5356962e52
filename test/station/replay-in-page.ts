import { hashWorld, playReplay } from "guff";
import { openFiles } from "guff/quake3";
import { entities } from "../../station/src/entities.js";

/** Runs in the game's own page, on the files that its server offers. */
export async function replayInPage(bytes: number[]) {
  const files = await openFiles([new URL("assets/", location.href)]);
  const { ticks, firstDifference, world } = await playReplay(files, new Uint8Array(bytes), { entities });
  return { ticks, firstDifference, hash: hashWorld(world) };
}
