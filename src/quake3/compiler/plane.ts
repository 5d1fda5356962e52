import type { Triple } from "../formats/bsp.js";
import { subtract } from "../formats/triples.js";

/** The points `p` with `normal · p = distance`. The normal has length 1, and is exact along an axis. */
export interface Plane {
  normal: Triple;
  distance: number;
}

export function flipPlane({ normal, distance }: Plane): Plane {
  // Subtracting from zero never gives -0.
  return { normal: subtract([0, 0, 0], normal), distance: 0 - distance };
}

/** The plane across an axis at `position`, facing up it or, with a `sign` of -1, down it. */
export function axialPlane(axis: number, position: number, sign = 1): Plane {
  const plane: Plane = { normal: [0, 0, 0], distance: position * sign + 0 };
  plane.normal[axis] = sign;
  return plane;
}

/** The axis that a plane lies across; -1 for a slanted one. */
export function axisOf({ normal }: Plane): number {
  if (Math.abs(normal[0]) === 1) return 0;
  if (Math.abs(normal[1]) === 1) return 1;
  return Math.abs(normal[2]) === 1 ? 2 : -1;
}
