/**
 * Distances and sweeps between convex solids, by Gilbert, Johnson and Keerthi's method. Traces and touches use these and
 * not Jolt, so that a client meets a body exactly as the server does without downloading the library.
 */
import { Vector3 } from "three";

/** All that lies within `radius` of the hull of `points`. One point makes a sphere, and two a capsule. */
export interface Convex {
  readonly points: readonly Vector3[];
  readonly radius: number;
}

/** In metres. A corner that brings the simplex less near than this ends the search. */
const PRECISION = 1e-11;
const TOUCHING_SQUARED = 1e-18;
/** A move that nears a solid by less than this runs along it: the rest is rounding, left by sliding. */
export const ALONG = 3e-9;
const ARRIVED = 1e-6;
const MOST_STEPS = 32;

const simplex = [new Vector3(), new Vector3(), new Vector3(), new Vector3()];
let corners = 0;
const nearest = new Vector3();
const candidate = new Vector3();
const [edge, otherEdge, faceNormal, cross] = [new Vector3(), new Vector3(), new Vector3(), new Vector3()];
const [place, direction] = [new Vector3(), new Vector3()];

/** The point that lies farthest along a direction; with a `sign` of -1, against it. */
export function farthest(points: readonly Vector3[], { x, y, z }: Vector3, sign = 1): Vector3 {
  let best = points[0];
  let most = -Infinity;
  for (let index = 0; index < points.length; index++) {
    const point = points[index];
    const reach = sign * (point.x * x + point.y * y + point.z * z);
    if (reach <= most) continue;
    most = reach;
    best = point;
  }
  return best;
}

/** The gap from `fixed` to `moved`, which is shifted by `offset`; 0 or less where they overlap. `normal` points at `moved`. */
export function distanceBetween(moved: Convex, offset: Vector3, fixed: Convex, normal: Vector3): number {
  simplex[0].copy(nearest.subVectors(moved.points[0], fixed.points[0]).add(offset));
  corners = 1;
  let squared = nearest.lengthSq();
  for (let step = 0; step < MOST_STEPS && squared > TOUCHING_SQUARED; step++) {
    const corner = simplex[corners];
    corner.subVectors(farthest(moved.points, nearest, -1), farthest(fixed.points, nearest)).add(offset);
    if (squared - nearest.dot(corner) <= PRECISION * Math.sqrt(squared)) break;
    const nearer = addCorner(squared);
    if (nearer === squared) break;
    squared = nearer;
  }
  if (squared <= TOUCHING_SQUARED) {
    normal.set(0, 0, 0);
    return 0;
  }
  const distance = Math.sqrt(squared);
  normal.copy(nearest).divideScalar(distance);
  return distance - moved.radius - fixed.radius;
}

/** Makes `nearest` the simplex's point nearest the origin, if that beats `squared`, and keeps only the corners around it. */
function addCorner(squared: number): number {
  const newest = simplex[corners];
  if (corners === 3 && holdsOrigin()) return 0;
  let best = squared;
  let [first, second] = [-1, -1];
  // -1 stands for no corner, so this visits the new corner alone, then each edge and each face that it is part of.
  for (let high = -1; high < corners; high++) {
    for (let low = -1; low < Math.max(0, high); low++) {
      if (high < 0) candidate.copy(newest);
      else if (!(low < 0 ? projectOnEdge(newest, simplex[high]) : projectOnFace(newest, simplex[high], simplex[low])))
        continue;
      if (candidate.lengthSq() >= best) continue;
      best = nearest.copy(candidate).lengthSq();
      first = low;
      second = high;
    }
  }
  corners = 0;
  if (first >= 0) simplex[corners++].copy(simplex[first]);
  if (second >= 0) simplex[corners++].copy(simplex[second]);
  simplex[corners++].copy(newest);
  return best;
}

function projectOnEdge(a: Vector3, b: Vector3): boolean {
  const part = -a.dot(edge.subVectors(b, a)) / edge.lengthSq();
  candidate.copy(a).addScaledVector(edge, part);
  return part > 0 && part < 1;
}

function projectOnFace(a: Vector3, b: Vector3, c: Vector3): boolean {
  faceNormal.crossVectors(edge.subVectors(b, a), otherEdge.subVectors(c, a));
  const area = faceNormal.lengthSq();
  candidate.copy(faceNormal).multiplyScalar(a.dot(faceNormal) / area);
  const isInside = volume(a, b, faceNormal) >= 0 && volume(b, c, faceNormal) >= 0 && volume(c, a, faceNormal) >= 0;
  return area > TOUCHING_SQUARED && isInside;
}

function holdsOrigin(): boolean {
  const [a, b, c, d] = simplex;
  const parts = [volume(b, c, d), -volume(a, c, d), volume(a, b, d), -volume(a, b, c)];
  const whole = parts[0] + parts[1] + parts[2] + parts[3];
  return Math.abs(whole) > 1e-12 && parts.every((part) => part * whole >= 0);
}

function volume(a: Vector3, b: Vector3, c: Vector3): number {
  return cross.crossVectors(a, b).dot(c);
}

/** A straight move of one solid among fixed ones. Call `begin`, then `clip` with each pair, and read the nearest hit. */
export class Sweep {
  /** Where the moved solid starts, and how far it goes. */
  readonly start = new Vector3();
  readonly travel = new Vector3();
  /** How much of the move is free; 1 if nothing is in the way. A solid that it starts in does not stop it. */
  fraction = 1;
  /** Of what it hit. */
  readonly normal = new Vector3();
  startsInside = false;
  staysInside = false;
  #gap = 0;

  /** It stops `gap` short of what it hits. */
  begin(gap: number): this {
    this.#gap = gap;
    this.fraction = 1;
    this.normal.set(0, 0, 0);
    this.startsInside = this.staysInside = false;
    return this;
  }

  /** Each step goes as far as the plane between the two allows, so it never passes through. */
  clip(moved: Convex, fixed: Convex): void {
    const { start, travel } = this;
    let fraction = 0;
    for (let step = 0; step < MOST_STEPS; step++) {
      const distance = distanceBetween(moved, place.copy(start).addScaledVector(travel, fraction), fixed, direction);
      if (distance <= 0 && step === 0) {
        this.startsInside = true;
        this.staysInside ||= distanceBetween(moved, place.add(travel), fixed, direction) <= 0;
        return;
      }
      const approach = -direction.dot(travel);
      if (approach <= ALONG) return;
      if (distance <= this.#gap + ARRIVED) break;
      fraction += (distance - this.#gap) / approach;
      if (fraction >= this.fraction) return;
    }
    if (fraction >= this.fraction) return;
    this.fraction = fraction;
    this.normal.copy(direction);
  }
}
