import { type Box3, type Camera, Frustum, Matrix4, type Sphere, type Vector3Like } from "three";

/**
 * "inside" and "outside" are certain. "crossing" is the rest: as in any test by planes, that includes a shape just
 * beyond an edge of the frustum, which no single plane shuts out.
 */
export type Containment = "inside" | "outside" | "crossing";

/** What a camera sees from where it is now, in world space. */
export function frustumOf(camera: Camera, result = new Frustum()): Frustum {
  camera.updateWorldMatrix(true, false);
  const matrix = new Matrix4().multiplyMatrices(camera.projectionMatrix, camera.matrixWorldInverse);
  return result.setFromProjectionMatrix(matrix, camera.coordinateSystem, camera.reversedDepth);
}

/** Where a sphere lies. An empty one is outside. */
export function sphereInFrustum(frustum: Frustum, sphere: Sphere): Containment {
  if (sphere.isEmpty()) return "outside";
  let result: Containment = "inside";
  for (const plane of frustum.planes) {
    const depth = plane.distanceToPoint(sphere.center);
    if (depth < -sphere.radius) return "outside";
    if (!(depth >= sphere.radius)) result = "crossing";
  }
  return result;
}

/** Where an axis-aligned box lies. An empty one is outside. */
export function boxInFrustum(frustum: Frustum, box: Box3): Containment {
  if (box.isEmpty()) return "outside";
  const { min, max } = box;
  let result: Containment = "inside";
  for (const { normal, constant } of frustum.planes) {
    const { x, y, z } = normal;
    const deepest = most(x, min.x, max.x) + most(y, min.y, max.y) + most(z, min.z, max.z) + constant;
    const shallowest = most(x, max.x, min.x) + most(y, max.y, min.y) + most(z, max.z, min.z) + constant;
    if (deepest < 0) return "outside";
    if (!(shallowest >= 0)) result = "crossing";
  }
  return result;
}

/** Where an axis-aligned cube lies, whose edges are `size` long. One of negative size is outside. */
export function cubeInFrustum(frustum: Frustum, center: Vector3Like, size: number): Containment {
  if (size < 0) return "outside";
  let result: Containment = "inside";
  for (const { normal, constant } of frustum.planes) {
    const depth = normal.dot(center) + constant;
    const reach = (size / 2) * (Math.abs(normal.x) + Math.abs(normal.y) + Math.abs(normal.z));
    if (depth < -reach) return "outside";
    if (!(depth >= reach)) result = "crossing";
  }
  return result;
}

function most(slope: number, low: number, high: number): number {
  return slope * (slope > 0 ? high : low);
}
