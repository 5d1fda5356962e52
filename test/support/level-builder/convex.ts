import type { Plane } from "../../../src/quake3/compiler/plane.js";
import type { Bounds, Triple } from "../../../src/quake3/formats/bsp.js";
import { add, cross, dot, length, normalize, scale, subtract } from "../../../src/quake3/formats/triples.js";

/** A box, the convex hull of some points, or the space behind some planes. */
export type Shape = Bounds | { points: Triple[] } | { planes: Plane[] };

export interface Convex extends Bounds {
  /** Each with its corners, clockwise from outside. */
  faces: (Plane & { corners: Triple[] })[];
  /** As compilers order them: the bounds (-X, +X, -Y, +Y, -Z, +Z), the other faces, then bevels along the edges. */
  sides: Plane[];
}

/** Far above the rounding of doubles, and far below any real feature. */
const SAME = 1e-6;
const AXES: readonly Triple[] = [
  [1, 0, 0],
  [0, 1, 0],
  [0, 0, 1],
];

/** Tries every three corners, so it suits shapes with a handful of them. */
export function makeConvex(shape: Shape): Convex {
  const corners = cornersOf(shape).filter(
    (corner, index, all) => all.findIndex((other) => length(subtract(other, corner)) < SAME) === index,
  );
  const support = (normal: Triple): Plane => ({ normal, distance: Math.max(...corners.map((c) => dot(normal, c))) });
  const touching = (plane: Plane) => corners.filter((corner) => plane.distance - dot(plane.normal, corner) < SAME);
  /** The planes across a direction that touch the shape at all of `points`. */
  const resting = (direction: Triple, points: Triple[]): Plane[] => {
    if (length(direction) < SAME) return [];
    const planes = [support(normalize(direction)), support(normalize(scale(direction, -1)))];
    return planes.filter((plane) => points.every((point) => touching(plane).includes(point)));
  };

  const planes = triples(corners).flatMap(([a, b, c]) => resting(cross(subtract(b, a), subtract(c, a)), [a, b, c]));
  const faces = distinct(planes).map((plane) => ({ ...plane, corners: clockwise(touching(plane), plane.normal) }));

  // A box is traced by pushing the planes out, which overshoots at sharp edges unless bevels trim them.
  const edges = faces.flatMap((face) => face.corners.map((corner, at) => [corner, face.corners.at(at - 1)!]));
  const bevels = edges.flatMap(([a, b]) => AXES.flatMap((axis) => resting(cross(subtract(b, a), axis), [a, b])));
  const axial = AXES.flatMap((axis) => [support(subtract([0, 0, 0], axis)), support(axis)]);
  return { ...boundsOf(corners), faces, sides: distinct([...axial, ...planes, ...bevels]) };
}

export function boundsOf(points: readonly Triple[]): Bounds {
  const extreme = (pick: (a: number, b: number) => number) =>
    [0, 1, 2].map((axis) => points.reduce((best, point) => pick(best, point[axis]), points[0]?.[axis] ?? 0)) as Triple;
  return { min: extreme(Math.min), max: extreme(Math.max) };
}

function cornersOf(shape: Shape): Triple[] {
  if ("points" in shape) return shape.points;
  if ("planes" in shape) {
    const isInside = (point: Triple) => shape.planes.every((plane) => dot(plane.normal, point) < plane.distance + SAME);
    return triples(shape.planes).flatMap(intersection).filter(isInside);
  }
  const ends = [shape.min, shape.max];
  return ends.flatMap(([x]) => ends.flatMap(([, y]) => ends.map(([, , z]): Triple => [x, y, z])));
}

/** The point that three planes share, if there is just one. */
function intersection([a, b, c]: Plane[]): Triple[] {
  const volume = dot(a.normal, cross(b.normal, c.normal));
  if (Math.abs(volume) < SAME) return [];
  const term = (own: Plane, second: Plane, third: Plane) => scale(cross(second.normal, third.normal), own.distance);
  return [scale(add(add(term(a, b, c), term(b, c, a)), term(c, a, b)), 1 / volume)];
}

function triples<T>(items: readonly T[]): T[][] {
  const found: T[][] = [];
  for (let first = 0; first < items.length; first++) {
    for (let second = first + 1; second < items.length; second++) {
      for (const third of items.slice(second + 1)) found.push([items[first], items[second], third]);
    }
  }
  return found;
}

function distinct(planes: Plane[]): Plane[] {
  const firstLike = (plane: Plane) => planes.find((other) => length(subtract(other.normal, plane.normal)) < SAME);
  return planes.filter((plane) => firstLike(plane) === plane);
}

function clockwise(corners: Triple[], normal: Triple): Triple[] {
  const centre = scale(corners.reduce(add), 1 / corners.length);
  const start = subtract(corners[0], centre);
  const angleOf = (corner: Triple) => {
    const arm = subtract(corner, centre);
    return Math.atan2(dot(cross(arm, start), normal), dot(arm, start));
  };
  return corners.toSorted((a, b) => angleOf(a) - angleOf(b));
}
