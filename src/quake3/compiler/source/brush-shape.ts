import { LIMITS } from "../../../core/limits.js";
import type { Bounds, Triple } from "../../formats/bsp.js";
import { cross, dot, length, subtract } from "../../formats/triples.js";
import { axisOf, type Plane } from "../plane.js";
import { boundsOf, boxSection, clipPolygon, planePolygon, type Polygon } from "../polygon.js";
import type { Recall } from "../recall.js";

/** Points that span less area than this are in a line, but for rounding. */
const LEAST_SPAN = 1e-9;
/** Editors keep points in 32-bit floats, which tilts a level plane by about this much. */
const TILT = 1e-5;
/** Turning a brush leaves it up to this far off the grid, and such a gap between walls would be a leak. */
const OFF_GRID = 0.01;
/** What clipping a huge square down to a face loses in doubles, with room to spare. */
const CORNER_ROUNDING = 1e-6;
const NO_VOLUME = "its sides enclose no volume";

export interface BrushShape extends Bounds {
  /** `index` is the plane's place among those given. Planes that do not touch the solid are left out. */
  sides: { index: number; plane: Plane; polygon: Polygon }[];
  /** Planes left out because they repeat an earlier one. */
  repeats: number;
}

export interface FoundShape {
  shape: BrushShape | { fault: string };
  /** Whether the three points of some face are in a line. */
  hasPointsInLine: boolean;
}

/** The solid that faces enclose, each given by three points. With a `memory`, the same points give the very same result. */
export function shapeOfFaces(faces: readonly { points: readonly Triple[] }[], memory?: Recall<FoundShape>): FoundShape {
  const find = (): FoundShape => {
    const planes = faces.map(({ points }) => planeThrough(points));
    return { shape: brushShape(planes), hasPointsInLine: planes.includes(undefined) };
  };
  if (!memory) return find();
  const numbers: number[] = [];
  for (const { points } of faces) for (const point of points) numbers.push(point[0], point[1], point[2]);
  return memory.get(hashOf(numbers), numbers, find);
}

function hashOf(numbers: readonly number[]): number {
  let hash = 0;
  for (let index = 0; index < numbers.length; index++) {
    hash = Math.imul(hash ^ (numbers[index] * 1024), 0x9e3779b1);
    hash ^= hash >>> 15;
  }
  return hash;
}

/** The plane through three points that are clockwise from its front, unless they are in a line. */
export function planeThrough(points: readonly Triple[]): Plane | undefined {
  const second = points[1];
  const across = cross(subtract(points[0], second), subtract(points[2], second));
  const span = length(across);
  if (!(span > LEAST_SPAN && span < Infinity)) return undefined;
  // Adding zero turns -0 into 0.
  const normal: Triple = [across[0] / span + 0, across[1] / span + 0, across[2] / span + 0];
  for (let axis = 0; axis < 3; axis++) {
    if (Math.abs(normal[(axis + 1) % 3]) > TILT || Math.abs(normal[(axis + 2) % 3]) > TILT) continue;
    const exact: Triple = [0, 0, 0];
    exact[axis] = Math.sign(normal[axis]);
    return { normal: exact, distance: snap(dot(exact, second), OFF_GRID) };
  }
  return { normal, distance: dot(normal, second) + 0 };
}

/** The solid behind all the planes, or why there is none. */
export function brushShape(planes: readonly (Plane | undefined)[]): BrushShape | { fault: string } {
  const distinct: { index: number; plane: Plane }[] = [];
  let repeats = 0;
  for (let index = 0; index < planes.length; index++) {
    const plane = planes[index];
    if (!plane) continue;
    if (distinct.some((other) => samePlane(other.plane, plane))) repeats++;
    else distinct.push({ index, plane });
  }
  if (distinct.length < 4) return { fault: "it has fewer than four sides" };

  const box = axialBox(distinct);
  if (box.min.some((low, axis) => box.max[axis] - low < OFF_GRID)) return { fault: NO_VOLUME };
  const sides: BrushShape["sides"] = [];
  const corners: Triple[] = [];
  for (const { index, plane } of distinct) {
    const polygon = sidePolygon(plane, distinct, box);
    if (!polygon) continue;
    sides.push({ index, plane, polygon });
    for (const corner of polygon) corners.push(corner);
  }
  const { min, max } = boundsOf(corners);
  if (!(Math.max(-min[0], -min[1], -min[2], max[0], max[1], max[2]) <= LIMITS.mapExtent)) {
    return { fault: `it is open on one side, or reaches beyond ${LIMITS.mapExtent} units` };
  }
  if (sides.length < 4) return { fault: NO_VOLUME };
  return { min, max, sides, repeats };
}

/** The box that a brush's axial planes bound, which reaches past the map where it has none. */
function axialBox(all: readonly { plane: Plane }[]): Bounds {
  const reach = LIMITS.mapExtent * 2;
  const box: Bounds = { min: [-reach, -reach, -reach], max: [reach, reach, reach] };
  for (const { plane } of all) {
    const axis = axisOf(plane);
    if (axis < 0) continue;
    if (plane.normal[axis] > 0) box.max[axis] = Math.min(box.max[axis], plane.distance);
    else box.min[axis] = Math.max(box.min[axis], 0 - plane.distance);
  }
  return box;
}

/** Most sides are axial, and start as a side of the box, which saves four cuts each. */
function sidePolygon(plane: Plane, all: readonly { plane: Plane }[], box: Bounds): Polygon | undefined {
  const isAxial = axisOf(plane) >= 0;
  const uncut = isAxial ? boxSide(box, plane) : planePolygon(plane);
  let polygon = uncut;
  for (let index = 0; polygon && index < all.length; index++) {
    const other = all[index].plane;
    if (other === plane || (isAxial && axisOf(other) >= 0)) continue;
    polygon = clipPolygon(polygon, other);
  }
  if (polygon === uncut) return polygon;
  return polygon?.map((corner) => [
    snap(corner[0], CORNER_ROUNDING),
    snap(corner[1], CORNER_ROUNDING),
    snap(corner[2], CORNER_ROUNDING),
  ]);
}

function boxSide(box: Bounds, plane: Plane): Polygon | undefined {
  const axis = axisOf(plane);
  const level = plane.normal[axis] > 0 ? box.max[axis] : box.min[axis];
  return level === plane.distance * plane.normal[axis] ? boxSection(box, plane) : undefined;
}

function samePlane(a: Plane, b: Plane): boolean {
  return Math.abs(a.distance - b.distance) < OFF_GRID && length(subtract(a.normal, b.normal)) < TILT;
}

function snap(value: number, reach: number): number {
  const whole = Math.round(value) + 0;
  return Math.abs(value - whole) < reach ? whole : value;
}
