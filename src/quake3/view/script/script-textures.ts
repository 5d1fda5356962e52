import {
  ClampToEdgeWrapping,
  DataTexture,
  LinearFilter,
  LinearMipmapLinearFilter,
  NearestFilter,
  RepeatWrapping,
  type Texture,
} from "three";
import { Scope } from "../../../core/scope.js";
import { checkerboard, type DecodedImage } from "../../../toolkit/graphics/images.js";
import type { ShaderSpec } from "../../formats/shader-spec.js";
import { type TextureSource, textureSource } from "../keeper.js";
import { BLANK_IMAGES } from "./blank-images.js";

/** The names of the images that a script's stages draw. */
export function scriptImageNames({ stages }: ShaderSpec): string[] {
  return [...new Set(stages.flatMap(({ source }) => (source.type === "images" ? source.names : [])))];
}

/** Makes one texture for each way in which an image is sampled. It owns those, unless a `source` does. */
export class ScriptTextures {
  readonly #images = new Map<string, DecodedImage>(BLANK_IMAGES);
  readonly #textures = new Map<DecodedImage, Map<string, Texture>>();
  readonly #pixelArt: boolean;
  readonly #missing = checkerboard();
  readonly #scope = new Scope();
  readonly #source: TextureSource;

  /** `images` is by the names that scripts use. Any other name gives a checkerboard. */
  constructor(images: ReadonlyMap<string, DecodedImage>, pixelArt = false, source?: TextureSource) {
    this.#source = source ?? textureSource(undefined, this.#scope);
    this.#pixelArt = pixelArt;
    this.add(images);
  }

  add(images: ReadonlyMap<string, DecodedImage>): void {
    for (const [name, image] of images) this.#images.set(name, image);
  }

  get(name: string, { clamp, mipmaps }: { clamp: boolean; mipmaps: boolean }): Texture {
    const image = this.#images.get(name) ?? this.#missing;
    const ways = this.#textures.get(image) ?? new Map<string, Texture>();
    const way = `${clamp} ${mipmaps}`;
    const create = (): Texture => createTexture(image, { clamp, mipmaps, pixelArt: this.#pixelArt });
    const texture = ways.get(way) ?? this.#source([image], `${way} ${this.#pixelArt}`, create);
    this.#textures.set(image, ways.set(way, texture));
    return texture;
  }

  dispose(): void {
    this.#scope.dispose();
    this.#textures.clear();
  }
}

function createTexture(
  { pixels, width, height }: DecodedImage,
  { clamp, mipmaps, pixelArt }: Record<"clamp" | "mipmaps" | "pixelArt", boolean>,
): Texture {
  const texture = new DataTexture(pixels, width, height);
  texture.wrapS = texture.wrapT = clamp ? ClampToEdgeWrapping : RepeatWrapping;
  texture.magFilter = pixelArt ? NearestFilter : LinearFilter;
  texture.minFilter = mipmaps ? LinearMipmapLinearFilter : LinearFilter;
  texture.generateMipmaps = mipmaps;
  texture.needsUpdate = true;
  return texture;
}
