import { MathUtils } from "three";
import { ImprovedNoise } from "three/addons/math/ImprovedNoise.js";

const SIDE = 97;

/** A height map of a valley in a ring of mountains. */
export default function (): Record<string, Uint8Array> {
  const noise = new ImprovedNoise();
  const heights = new Uint8ClampedArray(SIDE * SIDE).map((_, index) => {
    const x = ((index % SIDE) / SIDE) * 2 - 1;
    const y = (Math.floor(index / SIDE) / SIDE) * 2 - 1;
    const bumps = [4, 9, 20].reduce((sum, scale) => sum + (4 / scale) * noise.noise(x * scale, y * scale, 0.5), 0);
    const ring = MathUtils.smoothstep(Math.hypot(x, y), 0.2, 0.9);
    return 30 + ring * 160 + bumps * (35 + ring * 70);
  });
  return { "terrain/hills.raw": new Uint8Array(heights) };
}
