import type { Triple } from "../../formats/bsp.js";
import { cross, normalize } from "../../formats/triples.js";

const GOLDEN_ANGLE = Math.PI * (3 - Math.sqrt(5));

/** Even directions around +Z, three numbers each: a hemisphere weighted by the cosine, or a whole sphere. */
export function spiral(count: number, shape: "hemisphere" | "sphere"): Float64Array {
  const directions = new Float64Array(count * 3);
  for (let index = 0; index < count; index++) {
    const share = (index + 0.5) / count;
    const z = shape === "sphere" ? 1 - 2 * share : Math.sqrt(1 - share);
    const radius = Math.sqrt(1 - z * z);
    directions.set([radius * Math.cos(index * GOLDEN_ANGLE), radius * Math.sin(index * GOLDEN_ANGLE), z], index * 3);
  }
  return directions;
}

/** Two directions square to a normal and to each other, turned about it by `turn` of a circle. */
export function frameOf(normal: Triple, turn: number): [Triple, Triple] {
  const first = normalize(cross(Math.abs(normal[2]) < 0.9 ? [0, 0, 1] : [1, 0, 0], normal));
  const second = cross(normal, first);
  const cosine = Math.cos(turn * 2 * Math.PI);
  const sine = Math.sin(turn * 2 * Math.PI);
  for (let axis = 0; axis < 3; axis++) first[axis] = first[axis] * cosine + second[axis] * sine;
  return [first, cross(normal, first)];
}

/** From 0 to 1, by place alone: every thread, and each of two faces that share a texel, draws the same number. */
export function noiseAt(point: Triple): number {
  let hash = 0;
  for (let axis = 0; axis < 3; axis++) {
    // The offset keeps the steps of the rounding away from the round numbers where samples lie.
    hash = Math.imul(hash ^ Math.floor(point[axis] / 4 + 0.37), 0x9e3779b1);
    hash ^= hash >>> 15;
  }
  return (Math.imul(hash, 0x85ebca6b) >>> 0) / 2 ** 32;
}
