// What must be known or made of a mesh before it can be a volume: whether it is closed or convex, its hull, its depth.
import { Plane, Triangle, Vector3 } from "three";
import { ConvexHull } from "three/addons/math/ConvexHull.js";

/** Triangles, counter-clockwise as seen from outside. */
export interface Geometry {
  /** Three numbers a vertex. */
  readonly positions: Float32Array;
  readonly indices: Uint32Array;
}

/** As a part of a mesh's size: a corner this near to a plane is on it. */
const ON_PLANE = 1e-5;

export function readTriangle({ positions, indices }: Geometry, index: number, target: Triangle): Triangle {
  readPoint(positions, indices[index * 3] * 3, target.a);
  readPoint(positions, indices[index * 3 + 1] * 3, target.b);
  readPoint(positions, indices[index * 3 + 2] * 3, target.c);
  return target;
}

/** `fromArray` meets every kind of array in a game, which makes it slow and has it allocate. */
function readPoint(positions: Float32Array, at: number, target: Vector3): void {
  target.x = positions[at];
  target.y = positions[at + 1];
  target.z = positions[at + 2];
}

/** Which corner of a triangle comes first by position. Compression may turn triangles, which must not change a run. */
export function firstCorner({ positions, indices }: Geometry, at: number): number {
  let first = 0;
  for (let corner = 1; corner < 3; corner++) {
    const one = indices[at + corner] * 3;
    const other = indices[at + first] * 3;
    const order =
      positions[one] - positions[other] ||
      positions[one + 1] - positions[other + 1] ||
      positions[one + 2] - positions[other + 2];
    if (order < 0) first = corner;
  }
  return first;
}

/** One mesh of several, with one vertex for each position, and without the triangles that have two corners in one. */
export function weld(parts: readonly Geometry[]): Geometry {
  const ids = new Map<string, number>();
  const positions: number[] = [];
  const indices: number[] = [];
  for (const part of parts) {
    const idOf = (vertex: number): number => {
      const point = part.positions.subarray(vertex * 3, vertex * 3 + 3);
      const key = point.join();
      if (!ids.has(key)) ids.set(key, positions.push(...point) / 3 - 1);
      return ids.get(key)!;
    };
    for (let at = 0; at < part.indices.length; at += 3) {
      const first = firstCorner(part, at);
      const [a, b, c] = [0, 1, 2].map((corner) => idOf(part.indices[at + ((first + corner) % 3)]));
      if (a !== b && b !== c && c !== a) indices.push(a, b, c);
    }
  }
  return { positions: Float32Array.from(positions), indices: Uint32Array.from(indices) };
}

/** The edges of a welded mesh that no other triangle runs back along. A closed mesh has none. */
export function findOpenEdges({ positions, indices }: Geometry): [from: number, to: number][] {
  const count = positions.length / 3;
  const balances = new Map<number, number>();
  for (let at = 0; at < indices.length; at++) {
    const from = indices[at];
    const to = indices[at % 3 === 2 ? at - 2 : at + 1];
    const key = Math.min(from, to) * count + Math.max(from, to);
    balances.set(key, (balances.get(key) ?? 0) + (from < to ? 1 : -1));
  }
  return [...balances].flatMap(([key, balance]): [number, number][] => {
    const [low, high] = [Math.floor(key / count), key % count];
    if (balance === 0) return [];
    return [balance > 0 ? [low, high] : [high, low]];
  });
}

/** For a welded mesh that is closed and convex, which way its triangles face. It takes triangles times vertices. */
export function findConvexFacing(geometry: Geometry): "out" | "in" | undefined {
  const points = pointsOf(geometry);
  if (points.length < 4 || findOpenEdges(geometry).length > 0) return undefined;
  const tolerance = sizeOf(points) * ON_PLANE;
  const [triangle, plane] = [new Triangle(), new Plane()];
  let [hasFront, hasBack] = [false, false];
  for (let index = 0; index < geometry.indices.length / 3; index++) {
    if (readTriangle(geometry, index, triangle).getArea() < tolerance * tolerance) continue;
    triangle.getPlane(plane);
    for (const point of points) {
      const distance = plane.distanceToPoint(point);
      hasFront ||= distance > tolerance;
      hasBack ||= distance < -tolerance;
    }
    if (hasFront && hasBack) return undefined;
  }
  if (hasFront) return "in";
  return hasBack ? "out" : undefined;
}

/** The convex hull of a welded mesh. A flat one has none. */
export function convexHullOf(geometry: Geometry): Geometry | undefined {
  const points = pointsOf(geometry);
  const triangle = new Triangle();
  const largest = new Triangle();
  for (let index = 0; index < geometry.indices.length / 3; index++) {
    if (readTriangle(geometry, index, triangle).getArea() > largest.getArea()) largest.copy(triangle);
  }
  if (largest.getArea() === 0) return undefined;
  const plane = largest.getPlane(new Plane());
  const tolerance = sizeOf(points) * ON_PLANE;
  if (points.every((point) => Math.abs(plane.distanceToPoint(point)) <= tolerance)) return undefined;

  const corners = new ConvexHull()
    .setFromPoints(points)
    .faces.flatMap(({ edge }) => [edge, edge.next, edge.prev].flatMap((each) => each.head().point.toArray()));
  const indices = Uint32Array.from({ length: corners.length / 3 }, (_, index) => index);
  return weld([{ positions: Float32Array.from(corners), indices }]);
}

/** Closes a welded surface with upright walls and a level floor at the height `bottom`. */
export function extrudeDown(geometry: Geometry, bottom: number): Geometry {
  const count = geometry.positions.length / 3;
  const positions = new Float32Array(count * 6);
  positions.set(geometry.positions);
  positions.set(geometry.positions, count * 3);
  for (let vertex = count; vertex < 2 * count; vertex++) positions[vertex * 3 + 1] = bottom;
  const floor = geometry.indices.toReversed().map((vertex) => vertex + count);
  const walls = findOpenEdges(geometry).flatMap(([from, to]) => [to, from, from + count, to, from + count, to + count]);
  return { positions, indices: Uint32Array.from([...geometry.indices, ...floor, ...walls]) };
}

export function turnInsideOut({ positions, indices }: Geometry): Geometry {
  return { positions, indices: indices.toReversed() };
}

function pointsOf({ positions }: Geometry): Vector3[] {
  return Array.from({ length: positions.length / 3 }, (_, index) => new Vector3().fromArray(positions, index * 3));
}

function sizeOf(points: readonly Vector3[]): number {
  return points.reduce((most, point) => Math.max(most, point.distanceTo(points[0])), 0);
}
