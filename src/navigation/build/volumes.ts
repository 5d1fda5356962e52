/**
 * A level's solids, each grown by the body's box. The body then counts as a point: it fits wherever its position is in no
 * volume. That is exact for a box, where shrinking the floor by a radius would lose narrow doors and ledges.
 */
import { Box3, Vector3 } from "three";
import type { ConvexHull, LevelModel } from "../../world/public.js";

/** What being inside a volume, or on top of it, means. */
export type Role = "solid" | "gate" | "deck" | "forbidden" | "water";

/** A convex set of positions. */
export interface Volume {
  readonly role: Role;
  readonly model: number;
  readonly bounds: Box3;
  /** Four numbers for each plane that is not along the axes: a normal, and the most that a point inside has along it. */
  readonly planes: number[];
}

export interface Growth {
  readonly role: Role;
  readonly model: number;
  /** Where the shape stands. */
  readonly position: Vector3;
  /** The body, around its position. */
  readonly box: Box3;
}

const AXES = [new Vector3(1, 0, 0), new Vector3(0, 1, 0), new Vector3(0, 0, 1)];
/** In metres. A corner this near to a plane is on it. */
const ON_PLANE = 0.002;

/** Grows all of a shape that has any of the `Contents` in `mask`. */
export function volumesOf(shape: LevelModel, mask: number, growth: Growth): Volume[] {
  const volumes = shape.hulls(mask).map((hull) => {
    const normals = hull.planes.map(({ normal }) => normal);
    return grow(hull.vertices, normals, edgesOf(hull), growth);
  });
  const { positions, indices } = shape.triangles(mask, { hulls: false });
  for (let first = 0; first < indices.length; first += 3) {
    const [a, b, c] = [0, 1, 2].map((corner) => new Vector3().fromArray(positions, indices[first + corner] * 3));
    const normal = b.clone().sub(a).cross(c.clone().sub(a)).normalize();
    if (normal.lengthSq() === 0) continue;
    const edges: Edge[] = [
      [a, b],
      [b, c],
      [c, a],
    ];
    volumes.push(grow([a, b, c], [normal, normal.clone().negate()], edges, growth));
  }
  return volumes;
}

type Edge = readonly [Vector3, Vector3];

/** Those beside a slanted face. The others need no planes of their own. */
function edgesOf({ planes, vertices }: ConvexHull): Edge[] {
  if (planes.every(({ normal }) => isAxial(normal))) return [];
  const faces = planes.map((plane) => vertices.filter((corner) => Math.abs(plane.distanceToPoint(corner)) < ON_PLANE));
  return faces.flatMap((face, index) =>
    faces.slice(0, index).flatMap((other): Edge[] => {
      const shared = face.filter((corner) => other.includes(corner));
      return shared.length >= 2 ? [[shared[0], shared[1]]] : [];
    }),
  );
}

/** The sum of a convex shape and a box has the faces of both, and one for each edge of the shape and axis of the box. */
function grow(
  corners: readonly Vector3[],
  normals: readonly Vector3[],
  edges: readonly Edge[],
  growth: Growth,
): Volume {
  const { role, model, position, box } = growth;
  const planes: number[] = [];
  const farthest = (normal: Vector3): number =>
    corners.reduce((most, corner) => Math.max(most, normal.dot(corner)), -Infinity);
  const add = (normal: Vector3): void => {
    if (isAxial(normal)) return;
    const { x, y, z } = normal;
    const { min, max } = box;
    const body = x * (x > 0 ? min.x : max.x) + y * (y > 0 ? min.y : max.y) + z * (z > 0 ? min.z : max.z);
    planes.push(x, y, z, farthest(normal) + normal.dot(position) - body);
  };

  normals.forEach(add);
  const normal = new Vector3();
  for (const [from, to] of edges) {
    for (const axis of AXES) {
      normal.subVectors(to, from).cross(axis);
      if (normal.lengthSq() < ON_PLANE * ON_PLANE) continue;
      if (farthest(normal.normalize()) - normal.dot(from) < ON_PLANE) add(normal);
      if (farthest(normal.negate()) - normal.dot(from) < ON_PLANE) add(normal);
    }
  }
  const bounds = new Box3().setFromPoints([...corners]).translate(position);
  bounds.min.sub(box.max);
  bounds.max.sub(box.min);
  return { role, model, bounds, planes };
}

function isAxial({ x, y, z }: Vector3): boolean {
  return Math.max(Math.abs(x), Math.abs(y), Math.abs(z)) > 1 - 1e-9;
}
