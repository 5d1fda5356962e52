// A model's brushes and patches as plain geometry in metres, for physics, navigation and decals.
import { Plane, type Vector3 } from "three";
import type { ConvexHull, TriangleMesh } from "../../level/level.js";
import { toWorld, UNIT, UNITS_PER_METRE } from "../../level/map-units.js";
import { clipPolygon, planePolygon, type Polygon } from "../compiler/polygon.js";
import type { Bsp, BspModel, Triple } from "../formats/bsp.js";
import type { PatchMesh } from "../formats/patches.js";

/** In metres. Corners this near are one. */
const SAME_CORNER = UNIT / 64;

interface Side {
  readonly plane: Plane;
  /** Counter-clockwise from outside. */
  readonly corners: Vector3[];
  readonly surfaceFlags: number;
}

interface Solid {
  readonly sides: Side[];
  readonly contents: number;
}

export interface ModelSource {
  readonly bsp: Bsp;
  readonly model: BspModel;
  readonly patches: ReadonlyMap<number, PatchMesh>;
}

export function hullsOf(source: ModelSource, mask: number): ConvexHull[] {
  return solidsOf(source, mask).map(({ sides, contents }) => ({
    vertices: distinct(sides.flatMap(({ corners }) => corners)),
    planes: sides.map(({ plane }) => plane),
    contents,
  }));
}

export function trianglesOf(source: ModelSource, mask: number, withBrushes: boolean): TriangleMesh {
  const [positions, indices, contents, surfaceFlags]: number[][] = [[], [], [], []];
  const add = (points: readonly Vector3[], corners: readonly number[], content: number, flags: number): void => {
    const first = positions.length / 3;
    for (const { x, y, z } of points) positions.push(x, y, z);
    for (const corner of corners) indices.push(first + corner);
    for (let count = corners.length / 3; count > 0; count--) {
      contents.push(content);
      surfaceFlags.push(flags);
    }
  };

  for (const solid of withBrushes ? solidsOf(source, mask) : []) {
    for (const side of solid.sides) add(side.corners, fanOf(side.corners.length), solid.contents, side.surfaceFlags);
  }
  const { bsp, model, patches } = source;
  for (let face = model.firstFace; face < model.firstFace + model.faceCount; face++) {
    const patch = patches.get(face);
    const shader = bsp.shaders[bsp.faces[face].shader];
    if (!patch || (shader.contents & mask) === 0) continue;
    // A patch's triangles are clockwise.
    add(pointsOf(patch), [...patch.indices].reverse(), shader.contents, shader.surfaceFlags);
  }
  return {
    positions: Float32Array.from(positions),
    indices: Uint32Array.from(indices),
    contents: Int32Array.from(contents),
    surfaceFlags: Int32Array.from(surfaceFlags),
  };
}

function solidsOf({ bsp, model }: ModelSource, mask: number): Solid[] {
  const solids: Solid[] = [];
  for (const { shader, firstSide, sideCount } of bsp.brushes.slice(
    model.firstBrush,
    model.firstBrush + model.brushCount,
  )) {
    const { contents } = bsp.shaders[shader];
    if ((contents & mask) === 0) continue;
    const sides = sidesOf(bsp, firstSide, sideCount);
    if (sides.length >= 4) solids.push({ sides, contents });
  }
  return solids;
}

/** Each plane, cut by all the others. Bevels, which only touch an edge, are left with no area and go. */
function sidesOf(bsp: Bsp, first: number, count: number): Side[] {
  const planes = Array.from({ length: count }, (_, side) => {
    const [x, y, z, distance] = bsp.planes.subarray(bsp.brushSides[(first + side) * 2] * 4);
    return { normal: [x, y, z] as Triple, distance };
  });
  const sides: Side[] = [];
  for (const [index, plane] of planes.entries()) {
    let polygon: Polygon | undefined = planePolygon(plane);
    for (const other of planes) if (polygon && other !== plane) polygon = clipPolygon(polygon, other);
    const corners = distinct(polygon?.map((corner) => toWorld(...corner)).reverse() ?? []);
    const normal = toWorld(...plane.normal).multiplyScalar(UNITS_PER_METRE);
    if (corners.length < 3 || sides.some((side) => side.plane.normal.equals(normal))) continue;
    const surfaceFlags = bsp.shaders[bsp.brushSides[(first + index) * 2 + 1]]?.surfaceFlags ?? 0;
    sides.push({ plane: new Plane(normal, 0 - plane.distance * UNIT), corners, surfaceFlags });
  }
  return sides;
}

function distinct(points: readonly Vector3[]): Vector3[] {
  const kept: Vector3[] = [];
  for (const point of points) if (!kept.some((other) => other.distanceTo(point) < SAME_CORNER)) kept.push(point);
  return kept;
}

function fanOf(corners: number): number[] {
  return Array.from({ length: corners - 2 }, (_, index) => [0, index + 1, index + 2]).flat();
}

function pointsOf({ vertices: { count, positions } }: PatchMesh): Vector3[] {
  return Array.from({ length: count }, (_, at) =>
    toWorld(positions[at * 3], positions[at * 3 + 1], positions[at * 3 + 2]),
  );
}
