// The images that need no file, painted from noise and distances.
import { DataTexture, LinearFilter, LinearMipmapLinearFilter, MathUtils, type Texture } from "three";
import { Random } from "../../world/public.js";

const { smoothstep, lerp, clamp } = MathUtils;
const LATTICE = 32;

/** Gives a shade and an opacity for a point from -1 to 1, `radius` from the middle. `age` runs over a flip-book. */
type Painter = (x: number, y: number, radius: number, age: number) => [shade: number, opacity: number];

/** `frames` is the number along each side of a flip-book. */
const IMAGES: Record<string, { size: number; frames?: number; paint: Painter }> = {
  glow: { size: 64, paint: (_x, _y, radius) => [1, Math.max(0, 1 - radius) ** 2] },
  drop: { size: 32, paint: (_x, _y, radius) => [1, 1 - smoothstep(radius, 0.4, 0.95)] },
  ring: {
    size: 128,
    paint(x, y, radius) {
      const band = smoothstep(radius, 0.65, 0.9) ** 2 * (1 - smoothstep(radius, 0.9, 0.98));
      return [1, band * (0.3 + clouds(x * 4, y * 4))];
    },
  },
  smoke: {
    size: 96,
    paint(x, y, radius) {
      const billow = clouds(x * 2.2, y * 2.2);
      const body = 1 - smoothstep(radius + (0.5 - billow) * 0.9, 0.1, 0.9);
      return [0.35 + billow, body * (1 - smoothstep(radius, 0.75, 1))];
    },
  },
  flame: {
    size: 64,
    frames: 4,
    paint(x, y, radius, age) {
      const swirl = clouds(x * 1.5 + 9, y * 1.5 - age * 2);
      const heat = clouds(x * 2.4 + swirl * 2, y * 2.4 - age * 1.5) * 1.5 - radius * 0.95 - age * 0.25;
      return [0.25 + heat * 1.5, smoothstep(heat, 0, 0.4) * (1 - smoothstep(radius, 0.75, 0.97))];
    },
  },
  hole: {
    size: 64,
    paint(x, y, radius) {
      const ragged = radius + (clouds(x * 4, y * 4) - 0.5) * 0.5;
      const opacity = Math.max(1 - smoothstep(ragged, 0.35, 0.45), 0.6 * (1 - smoothstep(ragged, 0.4, 0.85)));
      return [0.03 * smoothstep(ragged, 0.3, 0.45), opacity];
    },
  },
  scorch: {
    size: 128,
    paint(x, y, radius) {
      const rays = clouds((x / radius) * 4, (y / radius) * 4) - 0.5;
      const ragged = radius * (1 + rays) + (clouds(x * 5, y * 5) - 0.5) * 0.3;
      return [0.004, 0.92 * (1 - smoothstep(ragged, 0.2, 0.85)) * (1 - smoothstep(radius, 0.85, 1))];
    },
  },
};

const painted = new Map<string, Uint8Array>();
const random = new Random("clouds");
const heights = Float32Array.from({ length: LATTICE * LATTICE }, () => random.next());

/** How many frames a built-in image has along each side. */
export function framesOf(name: string | undefined): number {
  return IMAGES[name ?? ""]?.frames ?? 1;
}

/** Undefined for a name that is not built in. */
export function paintImage(name: string): Texture | undefined {
  if (!Object.hasOwn(IMAGES, name)) return undefined;
  const { size, frames = 1, paint } = IMAGES[name];
  const side = size * frames;
  if (!painted.has(name)) painted.set(name, paintPixels(size, frames, paint));
  const texture = new DataTexture(painted.get(name), side, side);
  texture.magFilter = LinearFilter;
  texture.minFilter = LinearMipmapLinearFilter;
  texture.generateMipmaps = true;
  texture.needsUpdate = true;
  return texture;
}

function paintPixels(size: number, frames: number, paint: Painter): Uint8Array {
  const side = size * frames;
  const pixels = new Uint8Array(side * side * 4);
  for (let row = 0; row < side; row++) {
    for (let column = 0; column < side; column++) {
      const x = (((column % size) + 0.5) / size) * 2 - 1;
      const y = (((row % size) + 0.5) / size) * 2 - 1;
      // Rows of pixels go upwards, and rows of frames downwards.
      const frame = (frames - 1 - Math.floor(row / size)) * frames + Math.floor(column / size);
      const [shade, opacity] = paint(x, y, Math.hypot(x, y), frame / frames ** 2);
      const at = (row * side + column) * 4;
      pixels.fill(clamp(shade, 0, 1) * 255, at, at + 3);
      pixels[at + 3] = clamp(opacity, 0, 1) * 255;
    }
  }
  return pixels;
}

/** From 0 to 1, with detail at three sizes. */
function clouds(x: number, y: number): number {
  return (noise(x, y) * 4 + noise(x * 2.1 + 5, y * 2.1) * 2 + noise(x * 4.3, y * 4.3 + 7)) / 7;
}

function noise(x: number, y: number): number {
  const column = Math.floor(x);
  const row = Math.floor(y);
  const across = smoothstep(x - column, 0, 1);
  const below = lerp(heightAt(column, row), heightAt(column + 1, row), across);
  const above = lerp(heightAt(column, row + 1), heightAt(column + 1, row + 1), across);
  return lerp(below, above, smoothstep(y - row, 0, 1));
}

function heightAt(column: number, row: number): number {
  return heights[(row & (LATTICE - 1)) * LATTICE + (column & (LATTICE - 1))];
}
