import type { Bounds, Triple } from "../../formats/bsp.js";
import { dot, scale } from "../../formats/triples.js";
import { axialPlane, flipPlane, type Plane } from "../plane.js";
import { boundsOf, clipPolygon, planePolygon, splitPolygon, type Polygon } from "../polygon.js";

/** Nothing thinner is cut off a cell. It is ten times the thickness of a plane, so that every cell has an inside. */
export const THINNEST = 0.01;

/** A convex piece of space. */
export interface Cell extends Bounds {
  /** Their planes face out. */
  sides: CellSide[];
  corners: Triple[];
}

interface CellSide {
  plane: Plane;
  polygon: Polygon;
}

export function boxCell({ min, max }: Bounds): Cell {
  const planes = [0, 1, 2].flatMap((axis) => [axialPlane(axis, min[axis], -1), axialPlane(axis, max[axis])]);
  return cellOf(planes.map((plane) => ({ plane, polygon: crossSection(plane, planes)! })));
}

/** The two halves and the polygon between them; nothing if the plane misses the cell or only grazes it. */
export function splitCell(cell: Cell, plane: Plane): { front: Cell; back: Cell; section: Polygon } | undefined {
  if (!reachesFront(cell.corners, plane, THINNEST) || !reachesBack(cell.corners, plane, THINNEST)) return undefined;
  const walls = cell.sides.map((side) => side.plane);
  const section = crossSection(plane, walls);
  if (!section) return undefined;

  const frontSides = [{ plane: flipPlane(plane), polygon: section.toReversed() }];
  const backSides = [{ plane, polygon: section }];
  for (const side of cell.sides) {
    const { front, back } = splitPolygon(side.polygon, plane);
    if (front) frontSides.push({ plane: side.plane, polygon: front });
    if (back) backSides.push({ plane: side.plane, polygon: back });
  }
  return { front: cellOf(frontSides), back: cellOf(backSides), section };
}

/** Whether any point is more than `margin` in front of the plane. */
export function reachesFront(points: Triple[], { normal, distance }: Plane, margin: number): boolean {
  for (const point of points) if (dot(normal, point) - distance > margin) return true;
  return false;
}

/** Whether any point is more than `margin` behind the plane. */
export function reachesBack(points: Triple[], { normal, distance }: Plane, margin: number): boolean {
  for (const point of points) if (dot(normal, point) - distance < -margin) return true;
  return false;
}

/** Whether two boxes share more than a surface. */
export function overlap(a: Bounds, b: Bounds): boolean {
  for (let axis = 0; axis < 3; axis++) if (a.min[axis] >= b.max[axis] || a.max[axis] <= b.min[axis]) return false;
  return true;
}

/** The mean of the corners, which is inside any convex shape. */
export function centreOf(corners: Triple[]): Triple {
  const sum: Triple = [0, 0, 0];
  for (const corner of corners) for (let axis = 0; axis < 3; axis++) sum[axis] += corner[axis];
  return scale(sum, 1 / corners.length);
}

/** The corners of a solid's sides, each once. */
export function cornersOf(sides: { polygon: Polygon }[]): Triple[] {
  const corners: Triple[] = [];
  for (const { polygon } of sides) {
    for (const corner of polygon) if (!hasPoint(corners, corner)) corners.push(corner);
  }
  return corners;
}

/** Two sides work out the corner that they share separately, so it differs by rounding. */
const SAME_CORNER = 1e-6;

function hasPoint(points: Triple[], point: Triple): boolean {
  for (const other of points) {
    const gap = Math.abs(other[0] - point[0]) + Math.abs(other[1] - point[1]) + Math.abs(other[2] - point[2]);
    if (gap < SAME_CORNER) return true;
  }
  return false;
}

function cellOf(sides: CellSide[]): Cell {
  const corners = cornersOf(sides);
  const { min, max } = boundsOf(corners);
  return { min, max, sides, corners };
}

function crossSection(plane: Plane, walls: Plane[]): Polygon | undefined {
  let section: Polygon | undefined = planePolygon(plane);
  for (const wall of walls) section &&= clipPolygon(section, wall);
  return section;
}
