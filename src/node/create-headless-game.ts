import { type HeadlessGame, startHeadlessGame } from "../game/headless-game.js";
import { type CommonOptions, CONFIG_HOST } from "../game/options.js";
import { NODE_CONFIG_HOST } from "./config-host.js";
import { openFiles } from "./open-files.js";

/** What `createHeadlessGame` takes: the options of `createGame`, without a canvas. */
export type HeadlessGameOptions = CommonOptions;

/** Makes a game without a screen, and enters its first state. `files` may name folders and pk3s on disk. */
export function createHeadlessGame(options: HeadlessGameOptions): Promise<HeadlessGame> {
  return startHeadlessGame({ ...options, [CONFIG_HOST]: NODE_CONFIG_HOST }, openFiles);
}
