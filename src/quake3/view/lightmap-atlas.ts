import { DataTexture, LinearFilter } from "three";
import { GuffError } from "../../core/errors.js";
import type { DecodedImage } from "../../toolkit/graphics/images.js";
import { LIGHTMAP_SIDE } from "../formats/bsp-layout.js";
import { overbrightScale } from "../formats/overbright.js";
import { resize } from "./pixels.js";

/** Repeated edge texels around each lightmap: one for filtering, one for multisampling, which reads past an edge. */
const GUTTER = 2;
/** The largest texture that nearly every device takes. Lightmaps that need more are halved until they fit. */
const MAX_ATLAS_SIDE = 8192;

/** Where a lightmap lies in the atlas, in texture coordinates. */
export interface AtlasTile {
  u: number;
  v: number;
  width: number;
  height: number;
}

export interface LightmapAtlas {
  texture: DataTexture;
  /** By lightmap index. */
  tiles: Map<number, AtlasTile>;
  /** Full light, for faces without a lightmap: so they share a draw call with those that have one. */
  white: AtlasTile;
  /** Replaces one lightmap. */
  repaint(index: number, image: DecodedImage): void;
}

interface Layout {
  width: number;
  height: number;
  corners: { x: number; y: number }[];
}

export function buildLightmapAtlas(lightmaps: ReadonlyMap<number, DecodedImage>, mapPath: string): LightmapAtlas {
  let images = [...lightmaps.values(), { width: 1, height: 1, pixels: new Uint8Array(4).fill(255) }];
  let layout = shelve(images);
  while (Math.max(layout.width, layout.height) > MAX_ATLAS_SIDE) {
    if (images.every((image) => image.width * image.height === 1)) {
      throw new GuffError("limit-exceeded", `${mapPath} has more lightmaps than one texture can hold.`);
    }
    images = images.map((image) => resize(image, Math.ceil(image.width / 2), Math.ceil(image.height / 2)));
    layout = shelve(images);
  }

  const { width, height, corners } = layout;
  const atlas = { width, height, pixels: new Uint8Array(width * height * 4) };
  const tiles = images.map((image, index) => {
    const { x, y } = corners[index];
    paint(atlas, image, x, y);
    return { u: x / width, v: y / height, width: image.width / width, height: image.height / height };
  });

  const texture = new DataTexture(atlas.pixels, width, height);
  texture.minFilter = texture.magFilter = LinearFilter;
  texture.needsUpdate = true;
  const byIndex = new Map([...lightmaps.keys()].map((key, index) => [key, tiles[index]]));
  return { texture, tiles: byIndex, white: tiles[lightmaps.size], repaint: repainter(atlas, texture, byIndex) };
}

function repainter(atlas: DecodedImage, texture: DataTexture, tiles: Map<number, AtlasTile>): LightmapAtlas["repaint"] {
  return (index, image) => {
    const tile = tiles.get(index);
    if (!tile) return;
    const [x, width] = [tile.u, tile.width].map((share) => Math.round(share * atlas.width));
    const [y, height] = [tile.v, tile.height].map((share) => Math.round(share * atlas.height));
    paint(atlas, resize(image, width, height), x, y);
    // All of it is sent: after a lost context, three.js would fill only the ranges that it was given.
    texture.needsUpdate = true;
  };
}

/** One of a level's own lightmaps, as an image. It fills `pixels`, if those are given. */
export function lightmapImage(rgb: Uint8Array, pixels = new Uint8Array(LIGHTMAP_SIDE ** 2 * 4)): DecodedImage {
  for (let from = 0, to = 0; to < pixels.length; from += 3, to += 4) {
    pixels[to] = rgb[from];
    pixels[to + 1] = rgb[from + 1];
    pixels[to + 2] = rgb[from + 2];
  }
  return { width: LIGHTMAP_SIDE, height: LIGHTMAP_SIDE, pixels };
}

/** Lays the images out in rows, about as wide as they are high. */
function shelve(images: readonly DecodedImage[]): Layout {
  const area = images.reduce((sum, image) => sum + (image.width + 2 * GUTTER) * (image.height + 2 * GUTTER), 0);
  const layout: Layout = { width: 0, height: 0, corners: [] };
  let x = 0;
  let y = 0;
  for (const image of images) {
    if (x >= Math.sqrt(area)) [x, y] = [0, layout.height];
    layout.corners.push({ x: x + GUTTER, y: y + GUTTER });
    x += image.width + 2 * GUTTER;
    layout.width = Math.max(layout.width, x);
    layout.height = Math.max(layout.height, y + image.height + 2 * GUTTER);
  }
  return layout;
}

function paint(atlas: DecodedImage, image: DecodedImage, left: number, top: number): void {
  const { width, height, pixels } = image;
  const target = atlas.pixels;
  for (let y = -GUTTER; y < height + GUTTER; y++) {
    const row = Math.min(Math.max(y, 0), height - 1) * width;
    let to = ((top + y) * atlas.width + left - GUTTER) * 4;
    for (let x = -GUTTER; x < width + GUTTER; x++, to += 4) {
      const from = (row + Math.min(Math.max(x, 0), width - 1)) * 4;
      const scale = overbrightScale(pixels[from], pixels[from + 1], pixels[from + 2]);
      target[to] = pixels[from] * scale + 0.5;
      target[to + 1] = pixels[from + 1] * scale + 0.5;
      target[to + 2] = pixels[from + 2] * scale + 0.5;
      target[to + 3] = 255;
    }
  }
}
