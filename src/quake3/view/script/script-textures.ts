import {
  ClampToEdgeWrapping,
  DataTexture,
  LinearFilter,
  LinearMipmapLinearFilter,
  NearestFilter,
  RepeatWrapping,
  type Texture,
} from "three";
import { checkerboard, type DecodedImage } from "../../../toolkit/graphics/images.js";
import type { ShaderSpec } from "../../formats/shader-spec.js";

/** The names of the images that a script's stages draw. */
export function scriptImageNames({ stages }: ShaderSpec): string[] {
  return [...new Set(stages.flatMap(({ source }) => (source.type === "images" ? source.names : [])))];
}

/** Makes one texture for each way in which an image is sampled, and owns it. */
export class ScriptTextures {
  readonly #images: ReadonlyMap<string, DecodedImage>;
  readonly #textures = new Map<DecodedImage, Map<string, Texture>>();
  readonly #pixelArt: boolean;
  readonly #missing = checkerboard();

  /** `images` is by the names that scripts use. Any other name gives a checkerboard. */
  constructor(images: ReadonlyMap<string, DecodedImage>, pixelArt = false) {
    this.#images = images;
    this.#pixelArt = pixelArt;
  }

  get(name: string, { clamp, mipmaps }: { clamp: boolean; mipmaps: boolean }): Texture {
    const image = this.#images.get(name) ?? this.#missing;
    const ways = this.#textures.get(image) ?? new Map<string, Texture>();
    const way = `${clamp} ${mipmaps}`;
    const texture = ways.get(way) ?? createTexture(image, { clamp, mipmaps, pixelArt: this.#pixelArt });
    this.#textures.set(image, ways.set(way, texture));
    return texture;
  }

  dispose(): void {
    for (const ways of this.#textures.values()) for (const texture of ways.values()) texture.dispose();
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
