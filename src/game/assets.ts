import type { Texture } from "three";
import type { Resource, Scope } from "../core/scope.js";
import type { BspLevel } from "../quake3/level/level.js";
import type { LevelView, LevelViewOptions } from "../quake3/view/level-view.js";
import type { Music, Playlist, PlaylistOptions, Sound } from "../toolkit/audio/types.js";
import type { TextureOptions } from "../toolkit/graphics/textures.js";
import type { Model, ModelOptions } from "../toolkit/models/model.js";
import type { Font } from "../toolkit/text/font.js";
import type { AssetKind, AssetLoader, AssetOwner } from "./plugin.js";

const DEFAULT_WEIGHT = 0.25;

export interface AssetsOptions {
  scope: Scope;
  owner: AssetOwner;
  loaderOf: (kind: string) => AssetLoader<unknown, unknown>;
  /** Adds a task to the loading bar. Call the result with the fraction of it that is done. */
  addTask: (weight: number) => (done: number) => void;
}

/** Loads for one state: each asset is shared through a cache, shown on the loading bar, and released on exit. */
export class Assets {
  readonly #options: AssetsOptions;

  /** @internal */
  constructor(options: AssetsOptions) {
    this.#options = options;
  }

  /** A texture with its own offset and repeat, over the one copy of its image. No path gives the checkerboard. */
  texture(path?: string, options?: TextureOptions): Promise<Texture & Disposable> {
    return this.load("texture", path, options);
  }

  /** An instance of a glTF, OBJ, MD3, 3DS or ASE model, which shares its geometry and textures with the others. */
  model(path: string, options?: ModelOptions): Promise<Model> {
    return this.load("model", path, options);
  }

  /** A TrueType or WOFF font. No path gives the default one. */
  font(path?: string): Promise<Font> {
    return this.load("font", path);
  }

  /** A short sound, decoded whole. */
  sound(path: string): Promise<Sound> {
    return this.load("sound", path);
  }

  /** A long sound, streamed. */
  music(path: string): Promise<Music> {
    return this.load("music", path);
  }

  /** Streamed tracks that fade into one another. */
  playlist(paths: readonly string[], options?: PlaylistOptions): Promise<Playlist> {
    return this.load("playlist", paths, options);
  }

  /** A Quake III map's collision, visibility and entities. */
  level(path: string): Promise<BspLevel> {
    return this.load("level", path);
  }

  /** A level's picture, to add to a scene. Without a screen it is an empty object. */
  levelView(level: BspLevel, options?: Pick<LevelViewOptions, "worldOnly" | "flares" | "effects">): Promise<LevelView> {
    return this.load("levelView", level, options);
  }

  /** Loads an asset of a kind that a plugin has added. */
  async load<Asset, Path = unknown, Options = unknown>(
    kind: AssetKind<Asset, Path, Options>,
    path?: NoInfer<Path>,
    options?: NoInfer<Options>,
  ): Promise<Asset> {
    return (await this.#run(kind, this.#options.loaderOf(kind), path, options)) as Asset;
  }

  /** Loads a resource of your own as an asset. `load` may report the fraction that is done. */
  async custom<T extends Resource>(load: (onProgress: (fraction: number) => void) => Promise<T>): Promise<T> {
    return (await this.#run("custom", {
      weight: 1,
      load: ({ scope, onProgress }) => scope.adopt(load(onProgress)),
    })) as T;
  }

  async #run(kind: string, loader: AssetLoader<unknown, unknown>, path?: unknown, options?: unknown): Promise<unknown> {
    const { scope: stateScope, owner, addTask } = this.#options;
    stateScope.signal.throwIfAborted();
    const scope = stateScope.child();
    scope.label = typeof path === "string" ? `${kind} ${path}` : kind;
    const onProgress = addTask(loader.weight ?? DEFAULT_WEIGHT);
    try {
      const asset = await loader.load({ path, options, scope, owner, onProgress });
      scope.signal.throwIfAborted();
      return asset;
    } catch (error) {
      scope.dispose();
      throw error;
    } finally {
      onProgress(1);
    }
  }
}
