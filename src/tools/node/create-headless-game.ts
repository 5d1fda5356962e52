import { type HeadlessGame, startHeadlessGame } from "../../game/headless-game.js";
import type { CommonOptions } from "../../game/options.js";
import { openFiles } from "./open-files.js";

export type HeadlessGameOptions = CommonOptions;

/** Makes a game without a screen, and enters its first state. `files` may name folders and pk3s on disk. */
export function createHeadlessGame(options: HeadlessGameOptions): Promise<HeadlessGame> {
  return startHeadlessGame(options, openFiles);
}
