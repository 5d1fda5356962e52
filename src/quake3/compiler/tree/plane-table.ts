import { axisOf, flipPlane, type Plane } from "../plane.js";

/** Normals that differ by less than one such step are alike to the 32 bits that a BSP stores. */
const NORMAL_STEPS = 2 ** 24;
/** And distances, to a quarter of the thickness that polygons give a plane. */
const DISTANCE_STEPS = 2 ** 12;

/** Numbers planes as a BSP does: each once, with its opposite at `index ^ 1`, and the one facing up an axis first. */
export class PlaneTable {
  readonly planes: Plane[] = [];
  readonly #indices = new Map<string | number, number>();

  /** The plane's number. It is added if it is new. */
  indexOf(plane: Plane): number {
    const flipped = facesDownItsAxis(plane);
    const upright = flipped ? flipPlane(plane) : plane;
    const key = keyOf(upright);
    let index = this.#indices.get(key);
    if (index === undefined) {
      index = this.planes.push(upright, flipPlane(upright)) - 2;
      this.#indices.set(key, index);
    }
    return flipped ? index + 1 : index;
  }

  /** The first of the pair that holds a plane. Planes that are alike, whichever way they face, give one object. */
  upright(plane: Plane): Plane {
    return this.planes[this.indexOf(plane) & ~1];
  }

  /** Four numbers a plane. */
  pack(): Float32Array {
    const packed = new Float32Array(this.planes.length * 4);
    for (const [index, { normal, distance }] of this.planes.entries()) {
      packed.set(normal, index * 4);
      packed[index * 4 + 3] = distance;
    }
    return packed;
  }
}

function facesDownItsAxis({ normal }: Plane): boolean {
  // Uneven weights, so that no common slope, such as 45 degrees, is left for rounding to decide.
  return normal[0] + normal[1] * Math.SQRT1_2 + normal[2] * Math.LOG10E < 0;
}

function keyOf(plane: Plane): string | number {
  const axis = axisOf(plane);
  const distance = Math.round(plane.distance * DISTANCE_STEPS);
  if (axis >= 0) return distance * 3 + axis;
  return `${plane.normal.map((part) => Math.round(part * NORMAL_STEPS)).join()},${distance}`;
}
