import { DataArrayTexture, LinearFilter, LinearMipmapLinearFilter } from "three";
import type { DecodedImage } from "../../../toolkit/graphics/images.js";
import type { ImageReader } from "../image-reader.js";
import { resize } from "../pixels.js";

/** The endings of the images that lie towards the map's +X, -X, +Y, -Y, +Z and -Z. */
const SIDES = ["_rt", "_lf", "_bk", "_ft", "_up", "_dn"];
/** The largest texture that every WebGL 2 device takes. */
const LARGEST_SIDE = 2048;
/** Many scripts, such as ce1m7's, put these words for the clouds' extent where a box's name belongs. */
const NO_BOX = /^(full|half)$/i;

/** The sides' directions in three.js's axes: the axis, and the sign along it. */
export const SIDE_DIRECTIONS = [
  [0, 1],
  [0, -1],
  [2, -1],
  [2, 1],
  [1, 1],
  [1, -1],
] as const;

/** A sky's six images. One that is missing is drawn black. Several sides may have the same image. */
export type SkyBoxImages = (DecodedImage | undefined)[];

/** Undefined if there is no image at all. Sides that are not `wanted` show the first that is. */
export async function readSkyBox(
  reader: ImageReader,
  name: string,
  wanted = [...SIDES.keys()],
): Promise<SkyBoxImages | undefined> {
  if (NO_BOX.test(name)) return undefined;
  const paths = await Promise.all(SIDES.map((side) => reader.find([name + side])));
  const missing = SIDES.filter((_, side) => paths[side] === undefined);
  if (missing.length > 0) reader.warn("missing-texture", `The sky box "${name}" has no ${missing.join(", ")} image.`);
  const shown = paths.map((path, side) => (wanted.includes(side) ? path : paths[wanted[0]]));
  const images = await Promise.all(shown.map(async (path) => (path === undefined ? undefined : reader.read(path))));
  return images.some((image) => image !== undefined) ? images : undefined;
}

/** The values of the uniforms of `SKY_BOX_CHUNK`. */
export interface SkyBox {
  skyBox: DataArrayTexture;
  /** Each side's layer, in three bits. */
  skyLayers: number;
}

export function createSkyBox(sides: SkyBoxImages): SkyBox {
  const images = [...new Set(sides)];
  const lengths = images.flatMap((image) => (image ? [image.width, image.height] : []));
  const side = Math.min(Math.max(1, ...lengths), LARGEST_SIDE);
  const layerBytes = side * side * 4;
  const pixels = new Uint8Array(layerBytes * images.length);
  for (const [layer, image] of images.entries()) {
    if (image) pixels.set(resize(image, side, side).pixels, layer * layerBytes);
  }
  const texture = new DataArrayTexture(pixels, side, side, images.length);
  texture.name = "sky box";
  texture.magFilter = LinearFilter;
  texture.minFilter = LinearMipmapLinearFilter;
  texture.generateMipmaps = true;
  texture.needsUpdate = true;
  const skyLayers = sides.reduce((bits, image, index) => bits | (images.indexOf(image) << (index * 3)), 0);
  return { skyBox: texture, skyLayers };
}
