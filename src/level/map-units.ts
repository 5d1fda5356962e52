import { Box3, Vector3 } from "three";
import { parseTriple } from "./entity-keys.js";

/** A box in a map file's own space. */
export interface MapBounds {
  min: [x: number, y: number, z: number];
  max: [x: number, y: number, z: number];
}

/** A power of two, so that converting loses nothing. */
export const UNITS_PER_METRE = 32;

/** One map unit, in metres. */
export const UNIT = 1 / UNITS_PER_METRE;

// Axes flip by `0 - value`, because `-value` turns 0 into -0, which prints and hashes differently.

/** A point of a map file (Z up, 32 units to the metre) in three.js's space (Y up, metres). */
export function toWorld(x: number, y: number, z: number, target = new Vector3()): Vector3 {
  return target.set(x * UNIT, z * UNIT, 0 - y * UNIT);
}

/** Undoes `toWorld`. */
export function toMap(point: Readonly<Vector3>, target = new Vector3()): Vector3 {
  return target.set(point.x * UNITS_PER_METRE, 0 - point.z * UNITS_PER_METRE, point.y * UNITS_PER_METRE);
}

/** A box of a map file in three.js's space. Converting its two corners would turn it inside out. */
export function boxToWorld({ min, max }: MapBounds, target = new Box3()): Box3 {
  toWorld(min[0], max[1], min[2], target.min);
  toWorld(max[0], min[1], max[2], target.max);
  return target;
}

/** Undoes `boxToWorld`. */
export function boxToMap(box: Box3): MapBounds {
  const low = toMap(box.min);
  const high = toMap(box.max);
  return { min: [low.x, high.y, low.z], max: [high.x, low.y, high.z] };
}

/** A key's point, such as an `origin`, in three.js's space. `unit` is the level's. */
export function parsePoint(value: string | undefined, unit = UNIT): Vector3 {
  return toWorld(...parseTriple(value)).multiplyScalar(unit / UNIT);
}
