import type { Openings } from "./openings.js";

/**
 * Anything thinner than this, in map units, lets no sight through. On a grid many sight lines only graze a row of
 * corners, and rounding must not open those up. It is well above that rounding, and well below a 32-bit float's step.
 */
export const HAIR = 1e-6;

/** A convex polygon that is cut down in place, without allocating. */
export class Outline {
  /** Three numbers a corner. */
  points: Float64Array;
  count = 0;
  #spare: Float64Array;
  readonly #heights: Float64Array;
  readonly #openings: Openings;

  constructor(openings: Openings) {
    // Each cut adds one corner at most. The rest is for polygons that rounding has left not quite convex.
    const capacity = 2 * (openings.mostCorners + openings.mostDirections + 1);
    this.points = new Float64Array(capacity * 3);
    this.#spare = new Float64Array(capacity * 3);
    this.#heights = new Float64Array(capacity);
    this.#openings = openings;
  }

  /** Becomes the whole of an opening. */
  load(opening: number): void {
    const { firstCorner, corners } = this.#openings;
    const { points } = this;
    const first = firstCorner[opening] * 3;
    this.count = firstCorner[opening + 1] - firstCorner[opening];
    for (let at = 0; at < this.count * 3; at++) points[at] = corners[first + at];
  }

  /** Keeps what is on one side of a plane: 1 for its front, -1 for its back. Says whether anything was lost. */
  keep(planes: Float64Array, plane: number, side: number): boolean {
    const { points, count } = this;
    const heights = this.#heights;
    const x = planes[plane * 4];
    const y = planes[plane * 4 + 1];
    const z = planes[plane * 4 + 2];
    const distance = planes[plane * 4 + 3];
    let inside = 0;
    let outside = 0;
    for (let corner = 0; corner < count; corner++) {
      const at = corner * 3;
      const height = side * (x * points[at] + y * points[at + 1] + z * points[at + 2] - distance);
      heights[corner] = height;
      inside |= +(height > HAIR);
      outside |= +(height < -HAIR);
    }
    if (!inside) this.count = 0;
    else if (outside && count * 2 <= heights.length) this.#cut();
    else return false;
    return true;
  }

  #cut(): void {
    const { points, count } = this;
    const heights = this.#heights;
    const kept = this.#spare;
    let end = 0;
    for (let corner = 0, last = count - 1; corner < count; last = corner++) {
      const height = heights[corner];
      const lastHeight = heights[last];
      const at = corner * 3;
      if (height > HAIR ? lastHeight < -HAIR : height < -HAIR && lastHeight > HAIR) {
        const fraction = height / (height - lastHeight);
        for (let axis = 0; axis < 3; axis++) {
          kept[end++] = points[at + axis] + (points[last * 3 + axis] - points[at + axis]) * fraction;
        }
      }
      if (height < -HAIR) continue;
      kept[end++] = points[at];
      kept[end++] = points[at + 1];
      kept[end++] = points[at + 2];
    }
    this.#spare = points;
    this.points = kept;
    this.count = end / 3;
  }
}
