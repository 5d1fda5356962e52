import type { Camera } from "three";
import type { BaseContext, PluginOf } from "../app/plugin-host.js";
import type { Warning } from "../core/errors.js";
import type { Scope } from "../core/scope.js";

/** A part of a game that starts before its states and stops after them. Guff's own subsystems are plugins too. */
export type Plugin = PluginOf<PluginContext>;

/** Moments of the loop. A listener gets a tick's length or a frame's, in seconds. Frames need a screen. */
export type Hook = "beforeTick" | "afterTick" | "update" | "afterDraw";

/** What a plugin is handed when it starts. */
export interface PluginContext extends BaseContext {
  /** Whether the game has no screen. */
  readonly headless: boolean;
  /** Teaches `assets.load` a kind of asset, or replaces an earlier plugin's loader for it. */
  addLoader<Path = string, Options = undefined>(kind: string, loader: AssetLoader<Path, Options>): void;
  on(hook: Hook, listener: (seconds: number) => void): void;
  /** The camera of the topmost state that has a scene, once there is one. */
  activeCamera(): Camera | undefined;
  /** Hands a warning to the game's `onWarning`. */
  warn(warning: Warning): void;
  /** Hands an error to the game's `onError`. */
  report(error: unknown): void;
}

/** Teaches `assets.load` a new kind of asset. */
export interface AssetLoader<Path = string, Options = undefined> {
  /** Its share of the loading bar, where a level's images are 6. Default: 0.25. */
  readonly weight?: number;
  load(request: AssetRequest<Path, Options>): Promise<unknown>;
}

export interface AssetRequest<Path = string, Options = undefined> {
  readonly path: Path;
  readonly options: Options | undefined;
  /** Owns what this use takes, such as a cache's handle. It ends with the state, on failure, or when you end it. */
  readonly scope: Scope;
  readonly owner: AssetOwner;
  readonly onProgress: (fraction: number) => void;
}

/** The state that asked for an asset. */
export interface AssetOwner {
  /** Entered, and not covered. */
  readonly active: boolean;
  /** Another state lies over it. */
  readonly covered: boolean;
  /** Calls back when it is entered, covered or uncovered, for as long as `scope` lives. */
  watch(scope: Scope, listener: () => void): void;
}
