import { lazyCode } from "../../core/lazy-code.js";
import type { Files } from "../../toolkit/files/types.js";
import type { GameParts } from "../game-parts.js";
import type { World, WorldOptions } from "../world.js";
import { readDocument } from "./document.js";
import { noteContinued } from "./save-slot.js";

/** For `continueWorld`. The rest comes from the save, and the tick rate defaults to the saved one. */
export type ContinueOptions = Pick<WorldOptions, "entities" | "levelKinds" | "tickRate" | "signal" | "onProgress">;

export async function openSave(
  files: Files,
  save: Uint8Array | ArrayBuffer,
  parts: GameParts,
  options: ContinueOptions,
): Promise<World> {
  const [document, { restoreWorld }] = await Promise.all([readDocument("save", save), loadRestoring()]);
  const world = await restoreWorld(files, document, parts, options);
  noteContinued();
  return world;
}

/** Only a game that continues a save downloads this. */
export function loadRestoring(): Promise<typeof import("./restore-world.js")> {
  return lazyCode("continuing a save", import("./restore-world.js"));
}
