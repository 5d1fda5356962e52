import { checkOptions } from "../../core/checks.js";
import { lazyCode } from "../../core/lazy-code.js";
import type { Files } from "../../toolkit/files/types.js";
import { WORLD_OPTIONS } from "../load-world.js";
import type { World, WorldOptions } from "../world.js";
import { readDocument } from "./document.js";

/** The rest comes from the save. The tick rate defaults to the saved one. */
export type ContinueOptions = Pick<WorldOptions, "entities" | "tickRate" | "signal">;

/**
 * Loads a save's map, and gives the world as it was saved. No `start` runs, and no wire fires. If the game has been
 * updated since, the world is the new map's, with all that the player had changed.
 */
export async function continueWorld(
  files: Files,
  save: Uint8Array | ArrayBuffer,
  options: ContinueOptions = {},
): Promise<World> {
  checkOptions(options, WORLD_OPTIONS, "continueWorld");
  const [document, { restoreWorld }] = await Promise.all([readDocument("save", save), loadRestoring()]);
  return restoreWorld(files, document, options);
}

/** Only a game that continues a save downloads this. */
export function loadRestoring(): Promise<typeof import("./restore-world.js")> {
  return lazyCode("continuing a save", import("./restore-world.js"));
}
