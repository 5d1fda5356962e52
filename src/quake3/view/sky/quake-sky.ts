import type { DecodedImage } from "../../../toolkit/graphics/images.js";
import { QUAKE_SKY } from "../../formats/surface-look.js";

/** Quake's skies are two squares side by side: clouds on the left, and what lies beyond them on the right. */
export function isQuakeSky(name: string, { width, height }: DecodedImage): boolean {
  return QUAKE_SKY.test(name) && width === height * 2;
}

/** One square, of the clouds over their background. Where the clouds are black or clear, the background shows. */
export function joinSkyLayers({ height: side, pixels: both }: DecodedImage): DecodedImage {
  const pixels = new Uint8Array(side * side * 4);
  for (let y = 0; y < side; y++) {
    for (let x = 0; x < side; x++) {
      const cloud = (y * side * 2 + x) * 4;
      const isGap = both[cloud + 3] === 0 || both[cloud] + both[cloud + 1] + both[cloud + 2] === 0;
      const from = isGap ? cloud + side * 4 : cloud;
      pixels.set(both.subarray(from, from + 4), (y * side + x) * 4);
    }
  }
  return { width: side, height: side, pixels };
}
