import type { LoopOptions } from "../app/loop.js";
import type { Warning } from "../core/errors.js";
import type { ConfigHost } from "../toolkit/config/config-host.js";
import type { ConfigInput } from "../toolkit/config/config.js";
import type { Files, FileSource } from "../toolkit/files/types.js";
import type { Bindings } from "../toolkit/input/bindings.js";
import type { Plugin } from "./plugin.js";
import type { States } from "./state.js";

/** @internal */
export const CONFIG_HOST = Symbol("config host");

/** What a game takes, with or without a screen. */
export interface CommonOptions extends LoopOptions {
  states: States;
  /** The state to start in. Default: the first one listed. */
  first?: string;
  /** Handed to the first state's `onLoad` and `onEnter`. */
  args?: unknown;
  /** Sources, which the game opens and closes, or open files, which stay yours. */
  files?: Files | readonly FileSource[];
  /** The path of a Lua file among `files` (in Node, also on disk), or the settings themselves. */
  config?: string | ConfigInput;
  /** @internal Node has its own way to find and run a config. */
  [CONFIG_HOST]?: ConfigHost;
  plugins?: readonly Plugin[];
  seed?: number | string;
  /** Actions to add to the default ones, or to replace. */
  bindings?: Bindings;
  /** Takes failed loads, and whatever a state throws. */
  onError?: (error: unknown) => void;
  /** Takes what is wrong but not fatal, such as a missing texture. Default: the console. */
  onWarning?: (warning: Warning) => void;
  /** Takes the place of the loading bar. Each load reports 0 first and 1 last. */
  onProgress?: (fraction: number) => void;
}

/** A headless game takes `canvas` too, so that a test can pass the options that its page does. */
export const GAME_OPTIONS = [
  "states",
  "first",
  "args",
  "files",
  "config",
  "plugins",
  "seed",
  "bindings",
  "canvas",
  "tickRate",
  "maxTicksPerFrame",
  "onError",
  "onWarning",
  "onProgress",
] as const;
