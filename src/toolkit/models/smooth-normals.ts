import { Triangle, Vector3 } from "three";

/** Sets of groups that meet at a point are compared in pairs. Real meshes have a handful. */
const MOST_SETS_AT_A_POINT = 64;

/** The summed normals of the faces around a point, by their set of smoothing groups. */
type Fan = Map<number, Vector3>;

/** A normal for each corner. Faces that share a point and a smoothing group are blended; one in no group is flat. */
export function smoothNormals(
  positions: Float32Array,
  indices: Uint16Array | Uint32Array,
  smoothing: Uint32Array,
): Float32Array {
  const fans = fansByPosition(positions);
  const normals = new Float32Array(indices.length * 3);
  const points = [new Vector3(), new Vector3(), new Vector3()];
  const [normal, toNext, toLast] = [new Vector3(), new Vector3(), new Vector3()];

  for (const [face, groups] of smoothing.entries()) {
    points.forEach((point, corner) => point.fromArray(positions, indices[face * 3 + corner] * 3));
    const hasArea = Triangle.getNormal(points[0], points[1], points[2], normal).lengthSq() > 0;
    if (!hasArea) normal.set(0, 0, 1);
    for (const [corner, point] of points.entries()) {
      normal.toArray(normals, (face * 3 + corner) * 3);
      if (groups === 0 || !hasArea) continue;
      // Weighted by angle, so that the way a quad was split does not show.
      toNext.subVectors(points[(corner + 1) % 3], point);
      toLast.subVectors(points[(corner + 2) % 3], point);
      const fan = fans[indices[face * 3 + corner]];
      if (!fan.has(groups) && fan.size < MOST_SETS_AT_A_POINT) fan.set(groups, new Vector3());
      fan.get(groups)?.addScaledVector(normal, toNext.angleTo(toLast));
    }
  }

  for (const [corner, vertex] of indices.entries()) {
    const groups = smoothing[Math.floor(corner / 3)];
    normal.set(0, 0, 0);
    for (const [others, sum] of fans[vertex]) if (others & groups) normal.add(sum);
    if (normal.lengthSq() > 0) normal.normalize().toArray(normals, corner * 3);
  }
  return normals;
}

/** A file repeats a vertex along a texture's seam, and the seam must not show in the shading. */
function fansByPosition(positions: Float32Array): Fan[] {
  const known = new Map<string, Fan>();
  return Array.from({ length: positions.length / 3 }, (_, vertex) => {
    const key = positions.subarray(vertex * 3, vertex * 3 + 3).join();
    const fan: Fan = known.get(key) ?? new Map();
    known.set(key, fan);
    return fan;
  });
}
