import { Vector3 } from "three";

/** In map units, with X east, Y north and Z up. */
export type Point = readonly [x: number, y: number, z: number];
export type Span = readonly [from: number, to: number];
export type Box = readonly [x: Span, y: Span, z: Span];

export const DIRECTIONS = {
  east: [1, 0, 0],
  west: [-1, 0, 0],
  north: [0, 1, 0],
  south: [0, -1, 0],
  up: [0, 0, 1],
  down: [0, 0, -1],
} as const satisfies Record<string, Point>;

export type Direction = keyof typeof DIRECTIONS;
export const COMPASS = ["east", "west", "north", "south"] as const;
export const ALL_SIDES = [...COMPASS, "up", "down"] as const;

export const through = (...points: Point[]) => points;
export const vector = (point: Point) => new Vector3(...point);
export const axisOf = (direction: Direction) => DIRECTIONS[direction].findIndex((part) => part !== 0);
export const around = (middle: number, size: number): Span => [middle - size / 2, middle + size / 2];

export function step(from: Point, direction: Direction, distance: number): Point {
  return vector(from).addScaledVector(vector(DIRECTIONS[direction]), distance).toArray();
}

/** The numbers from one to another, both included. */
export function every(interval: number, from: number, to: number): number[] {
  const count = Math.floor((to - from) / interval) + 1;
  return Array.from({ length: count }, (_, index) => from + index * interval);
}

export function withSpan(box: Box, axis: number, span: Span): Box {
  const [x, y, z] = box.with(axis, span);
  return [x, y, z];
}

/** The layer that lies against one side of a box: outside it, or inside if the thickness is negative. */
export function layer(box: Box, side: Direction, thickness: number): Box {
  const axis = axisOf(side);
  const sign = DIRECTIONS[side][axis];
  const face = box[axis][sign > 0 ? 1 : 0];
  return withSpan(box, axis, around(face + (sign * thickness) / 2, Math.abs(thickness)));
}

export function overlap(a: Box, b: Box): boolean {
  return a.every(([from, to], axis) => from < b[axis][1] && b[axis][0] < to);
}

/** What is left of a box when holes are cut from it. */
export function subtract(box: Box, holes: readonly Box[]): Box[] {
  return holes.reduce((pieces, hole) => pieces.flatMap((piece) => cut(piece, hole)), [box]);
}

function cut(box: Box, hole: Box): Box[] {
  if (!overlap(box, hole)) return [box];
  const pieces: Box[] = [];
  let rest = box;
  for (const [axis, [low, high]] of hole.entries()) {
    const [from, to] = rest[axis];
    if (from < low) pieces.push(withSpan(rest, axis, [from, low]));
    if (high < to) pieces.push(withSpan(rest, axis, [high, to]));
    rest = withSpan(rest, axis, [Math.max(from, low), Math.min(to, high)]);
  }
  return pieces;
}

/** Numbers as a map holds them. Rounding keeps the file the same in every engine. */
export function written(numbers: Iterable<number>): string {
  return Array.from(numbers, (number) => Number(number.toFixed(4))).join(" ");
}
