import type { Chart } from "./charts.js";
import { WALLED, WALLED_AFAR } from "./placement.js";
import { Direct, sampleCount } from "./samples.js";
import type { Surface } from "./surfaces.js";

/** Gives a colour to the samples that are covered, and keeps light from being blended under walls. */
export function mendColors(surfaces: readonly Surface[], direct: Float32Array, colors: Float32Array): void {
  for (const surface of surfaces) {
    const { chart, firstSample, face } = surface;
    const count = sampleCount(surface);
    const own = colors.subarray(firstSample * 3, (firstSample + count) * 3);
    const field = (texel: number, offset: number) => direct[(firstSample + texel) * Direct.size + offset];
    const covered: number[] = [];
    for (let texel = 0; texel < count; texel++) if (field(texel, Direct.open) === 0) covered.push(texel);
    if (covered.length === count) continue;
    if (chart && face.type === "polygon") darkenAtThinWalls(chart, own, (texel) => field(texel, Direct.walls));
    if (covered.length === 0) continue;
    if (chart) dilate(chart, own, covered);
    else fillWithMean(own, covered);
  }
}

/** The texel right of, left of, below or above another; -1 past the edge. */
function neighbour({ width, height }: Chart, texel: number, way: number): number {
  if (way === 0) return (texel + 1) % width === 0 ? -1 : texel + 1;
  if (way === 1) return texel % width === 0 ? -1 : texel - 1;
  if (way === 2) return texel + width < width * height ? texel + width : -1;
  return Math.max(-1, texel - width);
}

/** Where a face runs under a wall thinner than a texel, the lit side gives way: a dark skirting shows less than a leak. */
function darkenAtThinWalls(chart: Chart, colors: Float32Array, wallsOf: (texel: number) => number): void {
  let before: Float32Array | undefined;
  for (let texel = 0; texel < colors.length / 3; texel++) {
    const walls = wallsOf(texel);
    for (let way = 0; way < 4 && walls !== 0; way++) {
      if ((walls & (WALLED << way)) === 0) continue;
      const other = neighbour(chart, texel, way);
      if (other < 0 || (wallsOf(other) & (WALLED_AFAR << (way ^ 1))) === 0) continue;
      before ??= colors.slice();
      for (let channel = 0; channel < 3; channel++) {
        colors[texel * 3 + channel] = Math.min(colors[texel * 3 + channel], before[other * 3 + channel]);
      }
    }
  }
}

/** Spreads colour inwards, a ring at a time. A texel takes its darkest neighbour's, as it may lie between two rooms. */
function dilate(chart: Chart, colors: Float32Array, covered: readonly number[]): void {
  const unknown = new Uint8Array(colors.length / 3);
  for (const texel of covered) unknown[texel] = 1;
  const brightness = (texel: number) => colors[texel * 3] + colors[texel * 3 + 1] + colors[texel * 3 + 2];
  for (let left = covered; left.length > 0; left = left.filter((texel) => unknown[texel] === 1)) {
    const ring: number[] = [];
    for (const texel of left) {
      let darkest = -1;
      for (let way = 0; way < 4; way++) {
        const other = neighbour(chart, texel, way);
        if (other >= 0 && unknown[other] === 0 && (darkest < 0 || brightness(other) < brightness(darkest)))
          darkest = other;
      }
      if (darkest < 0) continue;
      colors.copyWithin(texel * 3, darkest * 3, darkest * 3 + 3);
      ring.push(texel);
    }
    for (const texel of ring) unknown[texel] = 0;
  }
}

function fillWithMean(colors: Float32Array, covered: readonly number[]): void {
  const mean = [0, 0, 0];
  for (const vertex of covered) colors.fill(0, vertex * 3, vertex * 3 + 3);
  for (let at = 0; at < colors.length; at++) mean[at % 3] += colors[at] / (colors.length / 3 - covered.length);
  for (const vertex of covered) colors.set(mean, vertex * 3);
}
