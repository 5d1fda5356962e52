import type { Bounds, Triple } from "../../formats/bsp.js";
import { dot, scale } from "../../formats/triples.js";
import { axialPlane, axisOf, flipPlane, type Plane } from "../plane.js";
import {
  BOTH_SIDES,
  boundsOf,
  boxSection,
  clipPolygon,
  planePolygon,
  sidesReached,
  splitPolygon,
  type Polygon,
} from "../polygon.js";

/** Nothing thinner is cut off a cell. It is ten times the thickness of a plane, so that every cell has an inside. */
export const THINNEST = 0.01;

/** A convex piece of space. */
export interface Cell extends Bounds {
  /** Their planes face out. */
  sides: CellSide[];
  corners: Triple[];
  /** Whether it fills its bounds. Most do, and are quicker to cut. */
  isBox: boolean;
}

interface CellSide {
  plane: Plane;
  polygon: Polygon;
}

export function boxCell(box: Bounds): Cell {
  const { min, max } = box;
  const sides: CellSide[] = [];
  for (let axis = 0; axis < 3; axis++) {
    for (const plane of [axialPlane(axis, min[axis], -1), axialPlane(axis, max[axis])]) {
      sides.push({ plane, polygon: boxSection(box, plane) });
    }
  }
  return { min, max, sides, corners: sides[0].polygon.concat(sides[1].polygon), isBox: true };
}

/** The two halves and the polygon between them; nothing if the plane misses the cell or only grazes it. */
export function splitCell(cell: Cell, plane: Plane): { front: Cell; back: Cell; section: Polygon } | undefined {
  if (sidesReached(cell.corners, plane, THINNEST) !== BOTH_SIDES) return undefined;
  const isBox = cell.isBox && axisOf(plane) >= 0;
  const section = isBox ? boxSection(cell, plane) : crossSection(plane, cell);
  if (!section) return undefined;

  const frontSides = [{ plane: flipPlane(plane), polygon: section.toReversed() }];
  const backSides = [{ plane, polygon: section }];
  for (const side of cell.sides) {
    const { front, back } = splitPolygon(side.polygon, plane);
    if (front) frontSides.push({ plane: side.plane, polygon: front });
    if (back) backSides.push({ plane: side.plane, polygon: back });
  }
  const front = cellOf(frontSides, isBox ? withCornersOf(cell, section, plane, 1) : undefined);
  const back = cellOf(backSides, isBox ? withCornersOf(cell, section, plane, -1) : undefined);
  return { front, back, section };
}

/** Whether two boxes share more than a surface. */
export function overlap(a: Bounds, b: Bounds): boolean {
  for (let axis = 0; axis < 3; axis++) if (a.min[axis] >= b.max[axis] || a.max[axis] <= b.min[axis]) return false;
  return true;
}

/** The mean of the corners, which is inside any convex shape. */
export function centreOf(corners: Triple[]): Triple {
  const sum: Triple = [0, 0, 0];
  for (let index = 0; index < corners.length; index++) {
    for (let axis = 0; axis < 3; axis++) sum[axis] += corners[index][axis];
  }
  return scale(sum, 1 / corners.length);
}

/** The corners of a solid's sides, each once. */
export function cornersOf(sides: { polygon: Polygon }[]): Triple[] {
  const corners: Triple[] = [];
  for (let side = 0; side < sides.length; side++) {
    const { polygon } = sides[side];
    for (let at = 0; at < polygon.length; at++) if (!hasPoint(corners, polygon[at])) corners.push(polygon[at]);
  }
  return corners;
}

/** Two sides work out the corner that they share separately, so it differs by rounding. */
const SAME_CORNER = 1e-6;

function hasPoint(points: Triple[], point: Triple): boolean {
  for (let index = 0; index < points.length; index++) {
    const other = points[index];
    const gap = Math.abs(other[0] - point[0]) + Math.abs(other[1] - point[1]) + Math.abs(other[2] - point[2]);
    if (gap < SAME_CORNER) return true;
  }
  return false;
}

/** A section's corners, and those of a cell on one `side` of its plane: 1 in front, -1 behind. */
function withCornersOf({ corners }: Cell, section: Polygon, { normal, distance }: Plane, side: number): Triple[] {
  return section.concat(corners.filter((corner) => (dot(normal, corner) - distance) * side > 0));
}

function cellOf(sides: CellSide[], boxCorners: Triple[] | undefined): Cell {
  const corners = boxCorners ?? cornersOf(sides);
  const { min, max } = boundsOf(corners);
  return { min, max, sides, corners, isBox: boxCorners !== undefined };
}

function crossSection(plane: Plane, { sides, min, max }: Cell): Polygon | undefined {
  let section: Polygon | undefined = planePolygon(plane);
  for (let index = 0; section && index < sides.length; index++) section = clipPolygon(section, sides[index].plane);
  // A side that was too small to keep may have been all that closed a thin wedge.
  for (let axis = 0; section && axis < 3; axis++) {
    section = clipPolygon(section, axialPlane(axis, min[axis] - THINNEST, -1));
    section &&= clipPolygon(section, axialPlane(axis, max[axis] + THINNEST));
  }
  return section;
}
