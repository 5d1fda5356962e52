import type { Contour } from "./contours.js";

/** Scan lines in a row of pixels. Along each, coverage is exact. */
const SCANS = 16;
const HALF = 128;

/** Rows of coverage from 0 to 255, the lowest first. */
export interface Raster {
  readonly width: number;
  readonly height: number;
  readonly pixels: Uint8Array;
}

interface Crossing {
  readonly x: number;
  readonly direction: number;
}

/** Fills contours, given in pixels, by the non-zero rule. */
export function rasterize(contours: readonly Contour[], width: number, height: number): Raster {
  const coverage = new Float32Array(width * height);
  for (const [scan, crossings] of crossingsByScan(contours, height).entries()) {
    const row = Math.floor(scan / SCANS) * width;
    let winding = 0;
    let from = 0;
    for (const { x: to, direction } of crossings.sort((first, second) => first.x - second.x)) {
      for (let column = Math.floor(from); winding !== 0 && column < to; column++) {
        coverage[row + column] += Math.min(to, column + 1) - Math.max(from, column);
      }
      winding += direction;
      from = to;
    }
  }
  const pixels = new Uint8Array(coverage.length);
  for (let index = 0; index < pixels.length; index++) pixels[index] = Math.round((coverage[index] * 255) / SCANS);
  return { width, height, pixels };
}

/** One bit a pixel. A stroke that half covers no pixel, as it straddles two, keeps the one it covers more. */
export function toOneBit({ width, height, pixels }: Raster): Raster {
  const carriesStroke = (index: number, stride: number): boolean => {
    const before = pixels[index - stride] ?? 0;
    const after = pixels[index + stride] ?? 0;
    return pixels[index] > before && pixels[index] >= after && before + pixels[index] + after >= HALF;
  };
  const isSet = (index: number): boolean =>
    pixels[index] >= HALF || carriesStroke(index, 1) || carriesStroke(index, width);
  return { width, height, pixels: pixels.map((_, index) => (isSet(index) ? 255 : 0)) };
}

function crossingsByScan(contours: readonly Contour[], height: number): Crossing[][] {
  const scans = Array.from({ length: height * SCANS }, (): Crossing[] => []);
  const firstScanFrom = (y: number): number => Math.ceil(y * SCANS - 0.5);
  for (const contour of contours) {
    for (const [index, [fromX, fromY]] of contour.entries()) {
      const [toX, toY] = contour[(index + 1) % contour.length];
      const end = firstScanFrom(Math.max(fromY, toY));
      for (let scan = firstScanFrom(Math.min(fromY, toY)); scan < end; scan++) {
        const along = ((scan + 0.5) / SCANS - fromY) / (toY - fromY);
        scans[scan].push({ x: fromX + along * (toX - fromX), direction: Math.sign(toY - fromY) });
      }
    }
  }
  return scans;
}
