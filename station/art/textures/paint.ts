import { encode as encodePng } from "fast-png";
import jpeg from "jpeg-js";
import { MathUtils } from "three";
import { Noise } from "./noise.js";

export type Rgb = readonly [number, number, number];

export interface Texel {
  readonly color: Rgb;
  /** In pixels. Slopes are shaded as if lit from the top left. */
  readonly relief?: number;
  readonly alpha?: number;
}

/** Gives the texel at `u` across and `v` down, both from 0 to 1. */
export type Painter = (u: number, v: number, noise: Noise) => Texel;

export function rgb(hex: number): Rgb {
  return [hex >> 16, (hex >> 8) & 255, hex & 255];
}

export function mix(from: Rgb, to: Rgb, amount: number): Rgb {
  const channel = (index: number) => MathUtils.lerp(from[index], to[index], MathUtils.clamp(amount, 0, 1));
  return [channel(0), channel(1), channel(2)];
}

export function shade([red, green, blue]: Rgb, factor: number): Rgb {
  return [red * factor, green * factor, blue * factor];
}

/** Eases from 0 where `value` is `from` to 1 where it is `to`, which may be the lesser. */
export function ramp(value: number, from: number, to: number): number {
  return MathUtils.smoothstep((value - from) / (to - from), 0, 1);
}

export function fraction(value: number): number {
  return value - Math.floor(value);
}

/** The distance to the nearest of `count` evenly spaced lines, the first of them at 0. */
export function toLine(value: number, count = 1): number {
  return Math.abs(value * count - Math.round(value * count)) / count;
}

/** A rivet's profile: 1 at its centre and 0 from `radius` on. */
export function dome(x: number, y: number, radius: number): number {
  return Math.sqrt(Math.max(0, 1 - (x * x + y * y) / radius ** 2));
}

/** Paints a PNG or a JPEG, as its name says. The name also seeds the noise. */
export function paint(file: string, width: number, height: number, painter: Painter): Uint8Array {
  const noise = new Noise(file);
  const texels: Texel[] = [];
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) texels.push(painter((x + 0.5) / width, (y + 0.5) / height, noise));
  }

  const reliefAt = (x: number, y: number) =>
    texels[((y + height) % height) * width + ((x + width) % width)].relief ?? 0;
  const data = new Uint8ClampedArray(width * height * 4);
  for (const [index, { color, alpha = 1 }] of texels.entries()) {
    const x = index % width;
    const y = Math.floor(index / width);
    const slope = reliefAt(x, y + 1) - reliefAt(x, y - 1) + 0.5 * (reliefAt(x + 1, y) - reliefAt(x - 1, y));
    const around = (reliefAt(x + 3, y) + reliefAt(x - 3, y) + reliefAt(x, y + 3) + reliefAt(x, y - 3)) / 4;
    const hollow = Math.max(0, around - reliefAt(x, y));
    const light = 1 + 0.42 * Math.tanh(slope * 0.35) - 0.3 * Math.tanh(hollow * 0.4);
    data.set([...shade(color, light), alpha * 255], index * 4);
  }
  return file.endsWith(".png") ? encodePng({ width, height, data }) : jpeg.encode({ width, height, data }, 88).data;
}
