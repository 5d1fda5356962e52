import {
  DataTexture,
  LinearFilter,
  LinearMipmapLinearFilter,
  NearestFilter,
  RepeatWrapping,
  SRGBColorSpace,
  Texture,
} from "three";
import { Cache, type Handle } from "../../core/cache.js";
import { GuffError, type Warning } from "../../core/errors.js";
import { normalizePath } from "../files/paths.js";
import type { Files } from "../files/types.js";
import { checkerboard, decodeForUpload, findImage, type DecodedImage } from "./images.js";

/** The checkerboard's key. No file has an empty path. */
const DEFAULT = "";

/** What a library of textures is made with. */
export interface TexturesOptions {
  readonly files: Files;
  /** Gives blank textures and decodes nothing. Missing files are still reported. */
  readonly headless?: boolean;
  /** Hears of each missing file, once. The default prints to the console. */
  readonly onWarning?: (warning: Warning) => void;
}

/** For `assets.texture`. */
export interface TextureOptions {
  /** On by default. Turn it off for a texture that is never drawn smaller than it is. */
  readonly mipmaps?: boolean;
}

/** One file's image, and the textures made of it, by whether they have mipmaps. */
interface Picture {
  readonly path: string;
  readonly image: DecodedImage | ImageBitmap;
  readonly textures: Map<boolean, Texture>;
}

/** Loads three.js textures, keeping one copy of each file for as long as it has a handle. */
export class Textures {
  readonly #options: TexturesOptions;
  readonly #pictures = new Cache<Picture>({ load: (path) => this.#decode(path), release: releasePicture });
  readonly #reported = new Set<string>();
  #disposed = false;

  constructor(options: TexturesOptions) {
    this.#options = options;
  }

  /** How many images are loaded or loading. */
  get size(): number {
    return this.#pictures.size;
  }

  /** Loads an sRGB texture. With no path, or with a warning for a missing file, it is the checkerboard. */
  async load(path?: string, { mipmaps = true }: TextureOptions = {}): Promise<Handle<Texture>> {
    const key = path === undefined ? DEFAULT : await this.#find(path);
    const handle = await this.#pictures.acquire(key);
    this.#checkOpen(key);
    const picture = handle.value;
    const texture = picture.textures.get(mipmaps) ?? createTexture(picture, mipmaps);
    picture.textures.set(mipmaps, texture);
    const dispose = (): void => handle.dispose();
    return { value: texture, dispose, [Symbol.dispose]: dispose };
  }

  /** Releases every texture, whoever holds it. */
  dispose(): void {
    this.#disposed = true;
    this.#pictures.dispose();
  }

  [Symbol.dispose](): void {
    this.dispose();
  }

  async #find(path: string): Promise<string> {
    if (typeof path !== "string") throw new GuffError("bad-path", "A texture's path must be a string.");
    const found = await findImage(this.#options.files, path);
    this.#checkOpen(path);
    if (found !== undefined) return found;

    const key = normalizePath(path);
    if (!this.#reported.has(key)) {
      this.#reported.add(key);
      const { onWarning = (warning) => console.warn(warning.message) } = this.#options;
      onWarning({ code: "missing-texture", message: `The texture "${path}" was not found; a checkerboard stands in.` });
    }
    return DEFAULT;
  }

  async #decode(path: string): Promise<Picture> {
    const { files, headless } = this.#options;
    const textures = new Map<boolean, Texture>();
    if (path === DEFAULT) return { path, textures, image: checkerboard() };
    if (headless) return { path, textures, image: { width: 1, height: 1, pixels: new Uint8Array(4).fill(255) } };
    // WebGL cannot flip a bitmap as it uploads it, so every image is flipped here.
    return { path, textures, image: await decodeForUpload(await files.read(path), path, { flipY: true }) };
  }

  #checkOpen(path: string): void {
    if (this.#disposed) throw new GuffError("disposed", `Cannot load "${path}": the textures are disposed.`);
  }
}

function createTexture({ path, image }: Picture, mipmaps: boolean): Texture {
  const texture = "pixels" in image ? new DataTexture(image.pixels, image.width, image.height) : new Texture(image);
  texture.name = path === DEFAULT ? "checkerboard" : path;
  texture.flipY = false;
  texture.colorSpace = SRGBColorSpace;
  texture.generateMipmaps = mipmaps;
  texture.minFilter = mipmaps ? LinearMipmapLinearFilter : LinearFilter;
  texture.magFilter = path === DEFAULT ? NearestFilter : LinearFilter;
  if (path === DEFAULT) texture.wrapS = texture.wrapT = RepeatWrapping;
  texture.needsUpdate = true;
  return texture;
}

/** The image is kept until now because three.js uploads it again after a lost context. */
function releasePicture({ image, textures }: Picture): void {
  for (const texture of textures.values()) texture.dispose();
  if ("close" in image) image.close();
}
