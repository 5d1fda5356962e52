import type { Texture } from "three";
import { Cache } from "../core/cache.js";
import type { Warning } from "../core/errors.js";
import type { Resource, Scope } from "../core/scope.js";
import type { Level } from "../quake3/level/level.js";
import type { LevelView } from "../quake3/view/level-view.js";
import { normalizePath } from "../toolkit/files/paths.js";
import type { Files } from "../toolkit/files/types.js";
import { Textures } from "../toolkit/graphics/textures.js";

// Rough shares of the loading bar.
const WEIGHTS = { small: 0.25, level: 0.5, levelView: 6, custom: 1 };

export interface AssetStoreOptions {
  files: Files;
  scope: Scope;
  headless: boolean;
  warn: (warning: Warning) => void;
  /** Adds a task to the loading bar. Call the result with the fraction of it that is done. */
  addTask: (weight: number) => (done: number) => void;
}

/** A game's caches, which all its states share. */
export class AssetStore {
  readonly options: AssetStoreOptions;
  readonly textures: Textures;
  readonly levels: Cache<Level>;

  constructor(options: AssetStoreOptions) {
    const { files, scope, headless, warn } = options;
    this.options = options;
    this.textures = scope.own(new Textures({ files, headless, onWarning: warn }));
    this.levels = scope.own(new Cache({ load: (path) => importAndLoadLevel(files, path) }));
  }
}

/** Loads for one state: each asset is shared through a cache, shown on the loading bar, and released on exit. */
export class Assets {
  readonly #store: AssetStore;
  readonly #scope: Scope;

  constructor(store: AssetStore, scope: Scope) {
    this.#store = store;
    this.#scope = scope;
  }

  /** A texture with its own offset and repeat, over the one copy of its image. No path gives the checkerboard. */
  async texture(path?: string, options?: { mipmaps?: boolean }): Promise<Texture & Disposable> {
    const handle = await this.#track(WEIGHTS.small, () => this.#store.textures.load(path, options));
    const texture = Object.assign(handle.value.clone(), { [Symbol.dispose]: (): void => texture.dispose() });
    texture.addEventListener("dispose", () => handle.dispose());
    return this.#scope.own(texture);
  }

  /** A Quake III map's collision, visibility and entities. */
  async level(path: string): Promise<Level> {
    const handle = await this.#track(WEIGHTS.level, async () => {
      const { findMap } = await import("../quake3/level/load-level.js");
      return this.#store.levels.acquire(normalizePath(await findMap(this.#store.options.files, path)));
    });
    return handle.value;
  }

  /** A level's picture, to add to a scene. Without a screen it is an empty object. */
  async levelView(level: Level): Promise<LevelView> {
    const { files, headless, warn } = this.#store.options;
    const view = await this.#track(WEIGHTS.levelView, async (onProgress) => {
      const { LevelView } = await import("../quake3/view/level-view.js");
      return LevelView.load(level, files, { onProgress, signal: this.#scope.signal, headless });
    });
    view.warnings.forEach(warn);
    return view;
  }

  /** Loads a resource of your own as an asset. `load` may report the fraction that is done. */
  custom<T extends Resource>(load: (onProgress: (fraction: number) => void) => Promise<T>): Promise<T> {
    return this.#track(WEIGHTS.custom, load);
  }

  async #track<T extends Resource>(weight: number, load: (advance: (done: number) => void) => Promise<T>): Promise<T> {
    this.#scope.signal.throwIfAborted();
    const advance = this.#store.options.addTask(weight);
    try {
      return await this.#scope.adopt(load(advance));
    } finally {
      advance(1);
    }
  }
}

/** A game with no map downloads no map code. */
async function importAndLoadLevel(files: Files, path: string): Promise<Level> {
  const { loadLevel } = await import("../quake3/level/load-level.js");
  return loadLevel(files, path);
}
