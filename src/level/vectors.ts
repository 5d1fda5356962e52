// For the plain `Vector3`s of loops that run for every entity. three.js's own methods are handed so many kinds of object
// by the rest of a game that the engine stops inlining their fields, and allocates for each number that they read.
import type { Vector3 } from "three";

export function copyVector(from: Readonly<Vector3>, to: Vector3): void {
  to.x = from.x;
  to.y = from.y;
  to.z = from.z;
}

export function addVectors(one: Readonly<Vector3>, other: Readonly<Vector3>, sum: Vector3): Vector3 {
  sum.x = one.x + other.x;
  sum.y = one.y + other.y;
  sum.z = one.z + other.z;
  return sum;
}

export function isSameVector(one: Readonly<Vector3>, other: Readonly<Vector3>): boolean {
  return one.x === other.x && one.y === other.y && one.z === other.z;
}
