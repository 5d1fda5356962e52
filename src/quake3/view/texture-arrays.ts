import { DataArrayTexture, LinearFilter, LinearMipmapLinearFilter, NearestFilter, RepeatWrapping } from "three";
import type { DecodedImage } from "../../toolkit/graphics/images.js";
import { MAX_LAYER_SIDE } from "../formats/surface-look.js";
import type { TextureSource } from "./keeper.js";
import { resize, texelsOf } from "./pixels.js";

/** Smaller images share layers of this side: a little memory buys fewer arrays, and so fewer draw calls. */
const MIN_LAYER_SIDE = 256;
/** Beyond this, squaring an oblong image wastes too much. */
const MAX_SQUARED_SIDE = 1024;
/** What WebGL 2 promises on every device. */
const MAX_LAYERS = 256;

/** Where an image lies. It is repeated to fill its layer, so it wraps and filters just as it would alone. */
export interface TextureLayer {
  texture: DataArrayTexture;
  layer: number;
  /** What to multiply the image's own texture coordinates by. */
  scaleU: number;
  scaleV: number;
}

/** Packs images of any size into a few texture arrays. Pixel art is magnified to crisp squares. */
export function packTextureArrays(
  images: Iterable<DecodedImage>,
  pixelArt: boolean,
  source: TextureSource,
): Map<DecodedImage, TextureLayer> {
  const bySize = new Map<string, DecodedImage[]>();
  for (const image of new Set(images)) {
    const key = layerSize(image, pixelArt).join();
    if (!bySize.has(key)) bySize.set(key, []);
    bySize.get(key)?.push(image);
  }
  const layers = new Map<DecodedImage, TextureLayer>();
  for (const sameSize of bySize.values()) {
    while (sameSize.length > 0) {
      const group = sameSize.splice(0, MAX_LAYERS);
      const texture = source(group, `array ${pixelArt}`, () => packArray(group, pixelArt));
      for (const [layer, image] of group.entries()) {
        const [width, height] = tileSize(image, pixelArt);
        layers.set(image, {
          texture,
          layer,
          scaleU: width / texture.image.width,
          scaleV: height / texture.image.height,
        });
      }
    }
  }
  return layers;
}

function packArray(images: readonly DecodedImage[], pixelArt: boolean): DataArrayTexture {
  const [width, height] = layerSize(images[0], pixelArt);
  const texels = new Uint32Array(width * height * images.length);
  const texture = new DataArrayTexture(new Uint8Array(texels.buffer), width, height, images.length);
  texture.wrapS = texture.wrapT = RepeatWrapping;
  texture.magFilter = pixelArt ? NearestFilter : LinearFilter;
  texture.minFilter = LinearMipmapLinearFilter;
  texture.generateMipmaps = true;
  texture.needsUpdate = true;

  images.forEach((image, layer) => {
    const tile = resize(image, ...tileSize(image, pixelArt));
    fill(texels.subarray(layer * width * height, (layer + 1) * width * height), width, tile);
  });
  return texture;
}

function tileSize(image: DecodedImage, pixelArt: boolean): [width: number, height: number] {
  return keepsOwnSize(image, pixelArt) ? [image.width, image.height] : [tileSide(image.width), tileSide(image.height)];
}

function fill(layer: Uint32Array, width: number, tile: DecodedImage): void {
  const texels = texelsOf(tile);
  if (tile.width === width) layer.set(texels);
  else {
    for (let y = 0; y < tile.height; y++) {
      const row = texels.subarray(y * tile.width, (y + 1) * tile.width);
      for (let x = 0; x < width; x += tile.width) layer.set(row, y * width + x);
    }
  }
  for (let filled = width * tile.height; filled < layer.length; filled *= 2) layer.copyWithin(filled, 0, filled);
}

/** Stretching pixel art to a power of two would blur it, so such an image gets a layer of its own size. */
function keepsOwnSize({ width, height }: DecodedImage, pixelArt: boolean): boolean {
  const needsStretch = width !== tileSide(width) || height !== tileSide(height);
  return pixelArt && needsStretch && Math.max(width, height) <= MAX_LAYER_SIDE;
}

function layerSize(image: DecodedImage, pixelArt: boolean): [width: number, height: number] {
  if (keepsOwnSize(image, pixelArt)) return [image.width, image.height];
  const width = tileSide(image.width);
  const height = tileSide(image.height);
  const side = Math.max(width, height, MIN_LAYER_SIDE);
  return side <= MAX_SQUARED_SIDE ? [side, side] : [width, height];
}

/** Only powers of two divide a layer evenly. */
function tileSide(side: number): number {
  return Math.min(2 ** Math.ceil(Math.log2(side)), MAX_LAYER_SIDE);
}
