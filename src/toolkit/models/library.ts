import { Texture } from "three";
import { GuffError, type Warning } from "../../core/errors.js";
import type { Scope } from "../../core/scope.js";
import { normalizePath } from "../files/paths.js";
import { checkerboard } from "../graphics/images.js";
import { dress, type Wardrobe } from "./dress.js";
import { checkFrameClips } from "./frame-poser.js";
import { type GltfImage, loadGltfImage, textureOf } from "./gltf-image.js";
import { type Look, Model, type ModelOptions, type ModelSource } from "./model.js";
import { materialsOf, meshesOf } from "./parts.js";
import { readShape } from "./read-shape.js";
import { ScopedCache } from "./scoped-cache.js";
import type { Shape } from "./shape.js";

export interface LibraryOptions extends Wardrobe {
  readonly headless: boolean;
  readonly onWarning: (warning: Warning) => void;
}

export interface ModelRequest extends Pick<ModelSource, "path" | "enrol"> {
  readonly options: ModelOptions | undefined;
  /** Holds the shared parts. */
  readonly scope: Scope;
}

/** Keeps one copy of each model file, and one set of textures for each of its skins. */
export class ModelLibrary {
  readonly #options: LibraryOptions;
  readonly #shapes = new ScopedCache<Shape>();
  readonly #looks = new ScopedCache<Look>();

  constructor(options: LibraryOptions) {
    this.#options = options;
  }

  async load({ path, options, scope, enrol }: ModelRequest): Promise<Model> {
    const { skin, clips } = options ?? {};
    if (typeof path !== "string" || typeof (skin ?? "") !== "string") {
      throw new GuffError("bad-path", "The paths of a model and its skin must be strings.");
    }
    const key = JSON.stringify([normalizePath(path), skin && normalizePath(skin)]);
    const look = await this.#looks.acquire(key, scope, (owner) => this.#loadLook(path, skin, owner));
    if (look.shape.format !== "md3" && (skin ?? clips)) {
      throw new GuffError("bad-argument", `"skin" and "clips" are for MD3 models, and ${path} is not one.`);
    }
    if (clips) checkFrameClips(clips, look.shape.frameCount, path);
    return new Model({ path, look, clips, enrol });
  }

  dispose(): void {
    this.#looks.dispose();
    this.#shapes.dispose();
  }

  async #loadLook(path: string, skin: string | undefined, scope: Scope): Promise<Look> {
    const shape = await this.#shapes.acquire(normalizePath(path), scope, (owner) => this.#loadShape(path, owner));
    return { shape, outfits: await dress(shape, { ...this.#options, path, skin, scope }) };
  }

  async #loadShape(path: string, scope: Scope): Promise<Shape> {
    const { files } = this.#options;
    const shape = await readShape({ files, path, loadImage: (image) => this.#loadImage(image, scope) });
    for (const { geometry } of meshesOf(shape.root)) scope.own(geometry);
    for (const material of materialsOf(shape.root)) {
      for (const value of Object.values(material)) if (value instanceof Texture) scope.own(value);
    }
    return shape;
  }

  async #loadImage(source: GltfImage, scope: Scope): Promise<Texture> {
    const { files, headless, onWarning } = this.#options;
    if (source.path !== undefined && !(await files.exists(source.path))) {
      const message = `The texture "${source.path}" was not found; a checkerboard stands in.`;
      onWarning({ code: "missing-texture", message });
      return textureOf(checkerboard());
    }
    return loadGltfImage(source, scope, headless);
  }
}
