import { LIMITS } from "../../core/limits.js";
import type { Bounds, Triple } from "../formats/bsp.js";
import { add, cross, normalize, scale, subtract } from "../formats/triples.js";
import { axisOf, type Plane } from "./plane.js";

/** A convex polygon's corners, clockwise as seen from the front of its plane. */
export type Polygon = Triple[];

/** A corner this near a plane is on it: far above the rounding of doubles, and far below any real feature. */
const ON_PLANE = 0.001;

/** A square on a plane that reaches past every map, to be clipped into shape. */
export function planePolygon({ normal, distance }: Plane): Polygon {
  const reach = LIMITS.mapExtent * 4;
  const across: Triple = Math.abs(normal[2]) < 0.7 ? [0, 0, 1] : [1, 0, 0];
  const right = scale(normalize(cross(across, normal)), reach);
  const up = cross(normal, right);
  const centre = scale(normal, distance);
  const [top, bottom] = [add(centre, up), subtract(centre, up)];
  return [subtract(top, right), add(top, right), add(bottom, right), subtract(bottom, right)];
}

/** Where a plane that lies across an axis cuts a box. */
export function boxSection({ min, max }: Bounds, plane: Plane): Polygon {
  const axis = axisOf(plane);
  const level = plane.distance * plane.normal[axis] + 0;
  const first = (axis + (plane.normal[axis] > 0 ? 2 : 1)) % 3;
  const second = 3 - axis - first;
  const corner = (alongFirst: Triple, alongSecond: Triple): Triple => {
    const point: Triple = [level, level, level];
    point[first] = alongFirst[first];
    point[second] = alongSecond[second];
    return point;
  };
  return [corner(min, min), corner(max, min), corner(max, max), corner(min, max)];
}

export const [FRONT, BACK, BOTH_SIDES] = [1, 2, 3];

/**
 * The sides of a plane on which some point is more than `margin` from it, as bits: 0 if all of them lie on it. With a
 * negative margin, a point that is so near the plane counts for both sides.
 */
export function sidesReached(points: readonly Triple[], { normal, distance }: Plane, margin: number): number {
  // Written out, since a draft is over before the engine has optimised much.
  const x = normal[0];
  const y = normal[1];
  const z = normal[2];
  let sides = 0;
  for (let index = 0; index < points.length && sides !== BOTH_SIDES; index++) {
    const point = points[index];
    const height = x * point[0] + y * point[1] + z * point[2] - distance;
    if (height > margin) sides |= FRONT;
    if (height < -margin) sides |= BACK;
  }
  return sides;
}

/** The parts on each side of a plane. An uncut polygon is given back itself; one that lies on the plane has neither. */
export function splitPolygon(polygon: Polygon, plane: Plane, epsilon = ON_PLANE): { front?: Polygon; back?: Polygon } {
  const sides = sidesReached(polygon, plane, epsilon);
  if (sides !== BOTH_SIDES) {
    return { front: sides === FRONT ? polygon : undefined, back: sides === BACK ? polygon : undefined };
  }

  const { normal, distance } = plane;
  const front: Polygon = [];
  const back: Polygon = [];
  for (let index = 0; index < polygon.length; index++) {
    const corner = polygon[index];
    const next = polygon[(index + 1) % polygon.length];
    const height = normal[0] * corner[0] + normal[1] * corner[1] + normal[2] * corner[2] - distance;
    const nextHeight = normal[0] * next[0] + normal[1] * next[1] + normal[2] * next[2] - distance;
    if (height >= -epsilon) front.push(corner);
    if (height <= epsilon) back.push(corner);
    if (Math.min(height, nextHeight) < -epsilon && Math.max(height, nextHeight) > epsilon) {
      const crossing = pointOnPlane(corner, next, height / (height - nextHeight), plane);
      front.push(crossing);
      back.push(crossing);
    }
  }
  return { front, back };
}

/** The part behind a plane, which is the inside of a brush. A polygon on the plane is kept. */
export function clipPolygon(polygon: Polygon, plane: Plane, epsilon?: number): Polygon | undefined {
  const { front, back } = splitPolygon(polygon, plane, epsilon);
  return front ? back : polygon;
}

export function polygonArea(polygon: Polygon): number {
  let doubled = 0;
  for (let index = 2; index < polygon.length; index++) {
    doubled += doubledArea(polygon[0], polygon[index - 1], polygon[index]);
  }
  return doubled / 2;
}

function doubledArea(a: Triple, b: Triple, c: Triple): number {
  const x = (b[1] - a[1]) * (c[2] - a[2]) - (b[2] - a[2]) * (c[1] - a[1]);
  const y = (b[2] - a[2]) * (c[0] - a[0]) - (b[0] - a[0]) * (c[2] - a[2]);
  const z = (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0]);
  return Math.sqrt(x * x + y * y + z * z);
}

/** With no points, `min` is above `max`. */
export function boundsOf(points: readonly Triple[]): Bounds {
  const min: Triple = [Infinity, Infinity, Infinity];
  const max: Triple = [-Infinity, -Infinity, -Infinity];
  for (let index = 0; index < points.length; index++) {
    const point = points[index];
    for (let axis = 0; axis < 3; axis++) {
      const place = point[axis];
      if (place < min[axis]) min[axis] = place;
      if (place > max[axis]) max[axis] = place;
    }
  }
  return { min, max };
}

function pointOnPlane(from: Triple, to: Triple, fraction: number, { normal, distance }: Plane): Triple {
  const point: Triple = [0, 0, 0];
  for (let axis = 0; axis < 3; axis++) {
    // Along an axis the answer is known exactly, which keeps boxes on the grid.
    if (Math.abs(normal[axis]) === 1) point[axis] = distance * normal[axis];
    else point[axis] = from[axis] + (to[axis] - from[axis]) * fraction;
  }
  return point;
}
