import type { Camera } from "three";
import type { BaseContext, PluginOf } from "../app/plugin-host.js";
import { quote } from "../core/checks.js";
import { GuffError, type Warning } from "../core/errors.js";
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
  addLoader<Path = string, Options = undefined, Asset = unknown>(
    kind: AssetKind<Asset, Path, Options>,
    loader: AssetLoader<Path, Options, NoInfer<Asset>>,
  ): void;
  on(hook: Hook, listener: (seconds: number) => void): void;
  /** The camera of the topmost state that has a scene, once there is one. */
  activeCamera(): Camera | undefined;
  /** Hands a warning to the game's `onWarning`. */
  warn(warning: Warning): void;
  /** Hands an error to the game's `onError`. */
  report(error: unknown): void;
}

declare const TYPES: unique symbol;

/** The name of a kind of asset, which carries the types of the asset, its path and its options. */
export type AssetKind<Asset = unknown, Path = string, Options = undefined> = string & {
  readonly [TYPES]?: { asset: Asset; path: Path; options: Options };
};

/** Makes the key that `addLoader` and `assets.load` take, as in `defineAssetKind<string[]>("lines")`. */
export function defineAssetKind<Asset, Path = string, Options = undefined>(
  name: string,
): AssetKind<Asset, Path, Options> {
  if (typeof name === "string" && name !== "") return name;
  throw new GuffError("bad-argument", `A kind of asset needs a name, not ${quote(name)}.`);
}

/** Teaches `assets.load` a new kind of asset. */
export interface AssetLoader<Path = string, Options = undefined, Asset = unknown> {
  /** Its share of the loading bar, where a level's images are 6. Default: 0.25. */
  readonly weight?: number;
  load(request: AssetRequest<Path, Options>): Promise<Asset>;
}

/** What an asset's loader is handed. */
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
