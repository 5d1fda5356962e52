// Geometry as Jolt's shapes. Nothing in Jolt's heap is collected, so each function here frees all that it does not give.
import type Jolt from "jolt-physics/types";
import { Quaternion, Vector3 } from "three";
import type { TriangleMesh } from "../../world/public.js";
import type { Convex } from "../shapes/convex.js";
import type { Geometry } from "../shapes/geometry.js";

type Library = typeof Jolt;

/** In metres. Jolt is faster with corners that are rounded, and this little does not show. */
const ROUNDING = 0.015;
/** Building a mesh takes many times the memory that it keeps, so a large one is made in parts of this size. */
const MESH_TRIANGLES = 32_768;
const UP = new Vector3(0, 1, 0);

/** The caller releases the shape. Undefined where nothing in the geometry is solid. */
export function buildShape(jolt: Library, { form, pieces, mesh, bounds }: Geometry): Jolt.Shape | undefined {
  const middle = bounds.getCenter(new Vector3());
  if (form === "box") {
    const half = bounds.getSize(new Vector3()).divideScalar(2);
    const extent = new jolt.Vec3(half.x, half.y, half.z);
    const box = new jolt.BoxShapeSettings(extent, Math.min(ROUNDING, ...half.divideScalar(2)));
    jolt.destroy(extent);
    return combine(jolt, [create(jolt, box)], middle);
  }
  if (form === "round") {
    const [{ points, radius }] = pieces;
    if (points.length === 1) return combine(jolt, [create(jolt, new jolt.SphereShapeSettings(radius))], middle);
    const axis = points[1].clone().sub(points[0]);
    const capsule = create(jolt, new jolt.CapsuleShapeSettings(axis.length() / 2, radius));
    return combine(jolt, [capsule], middle, new Quaternion().setFromUnitVectors(UP, axis.normalize()));
  }
  // Rounded walls would have a groove at each seam.
  const parts = pieces.map((piece) => createHull(jolt, piece, mesh ? 0 : ROUNDING));
  if (mesh) parts.push(...createMeshes(jolt, mesh));
  return combine(jolt, parts);
}

/** Takes the settings. Undefined if Jolt refuses them, as it does a hull with no volume. */
function create(jolt: Library, settings: Jolt.ShapeSettings): Jolt.Shape | undefined {
  const result = settings.Create();
  const shape = result.IsValid() ? result.Get() : undefined;
  shape?.AddRef();
  result.Clear();
  jolt.destroy(settings);
  return shape;
}

/** Takes the parts. Jolt makes a compound of one part that part itself. */
function combine(
  jolt: Library,
  parts: readonly (Jolt.Shape | undefined)[],
  { x, y, z } = new Vector3(),
  turn = new Quaternion(),
): Jolt.Shape | undefined {
  const settings = new jolt.StaticCompoundShapeSettings();
  const [position, rotation] = [new jolt.Vec3(x, y, z), new jolt.Quat(turn.x, turn.y, turn.z, turn.w)];
  for (const part of parts) {
    if (part) settings.AddShapeShape(position, rotation, part, 0);
    part?.Release();
  }
  jolt.destroy(position);
  jolt.destroy(rotation);
  return create(jolt, settings);
}

function createHull(jolt: Library, { points }: Convex, rounding: number): Jolt.Shape | undefined {
  const settings = new jolt.ConvexHullShapeSettings();
  settings.mMaxConvexRadius = rounding;
  const vector = new jolt.Vec3();
  for (const { x, y, z } of points) {
    vector.Set(x, y, z);
    settings.mPoints.push_back(vector);
  }
  jolt.destroy(vector);
  return create(jolt, settings);
}

/** Jolt's triangles stop only what comes from the front, so each part of a mesh is made twice, once turned over. */
function createMeshes(jolt: Library, { positions, indices }: TriangleMesh): (Jolt.Shape | undefined)[] {
  const shapes = [];
  for (let first = 0; first < indices.length; first += 3 * MESH_TRIANGLES) {
    const part = weld(positions, indices.subarray(first, first + 3 * MESH_TRIANGLES));
    shapes.push(createMesh(jolt, part.points, part.corners), createMesh(jolt, part.points, part.corners.toReversed()));
  }
  return shapes;
}

/** Jolt smooths the edge between two triangles only if they share its vertices. */
function weld(positions: Float32Array, indices: Uint32Array): { points: Float32Array[]; corners: Uint32Array } {
  const points: Float32Array[] = [];
  const byPlace = new Map<string, number>();
  const byIndex = new Map<number, number>();
  const corners = indices.map((index) => {
    if (!byIndex.has(index)) {
      const point = positions.subarray(3 * index, 3 * index + 3);
      const place = point.join();
      if (!byPlace.has(place)) byPlace.set(place, points.push(point) - 1);
      byIndex.set(index, byPlace.get(place)!);
    }
    return byIndex.get(index)!;
  });
  return { points, corners };
}

function createMesh(jolt: Library, points: readonly Float32Array[], corners: Uint32Array): Jolt.Shape | undefined {
  const settings = new jolt.MeshShapeSettings();
  const { mTriangleVertices: vertices, mIndexedTriangles: triangles } = settings;
  const vertex = new jolt.Float3(0, 0, 0);
  for (const point of points) {
    [vertex.x, vertex.y, vertex.z] = point;
    vertices.push_back(vertex);
  }
  const triangle = new jolt.IndexedTriangle(0, 0, 0, 0);
  for (let first = 0; first < corners.length; first += 3) {
    for (let corner = 0; corner < 3; corner++) triangle.set_mIdx(corner, corners[first + corner]);
    triangles.push_back(triangle);
  }
  jolt.destroy(vertex);
  jolt.destroy(triangle);
  settings.Sanitize();
  return create(jolt, settings);
}
