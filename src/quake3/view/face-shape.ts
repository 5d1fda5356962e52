import type { BspFace, BspVertices } from "../formats/bsp.js";
import type { BspLevel } from "../level/level.js";

/** A face of any type as triangles, in map units. */
export interface FaceShape {
  vertices: BspVertices;
  firstVertex: number;
  vertexCount: number;
  /** Counted from `firstVertex`, clockwise from the front. */
  indices: ArrayLike<number>;
}

export function faceShape({ bsp, patches }: BspLevel, index: number): FaceShape {
  const face = bsp.faces[index];
  if (face.type === "billboard") return billboardShape(face);
  const patch = patches.get(index);
  if (patch) {
    return { vertices: patch.vertices, firstVertex: 0, vertexCount: patch.vertices.count, indices: patch.indices };
  }
  const indexCount = face.type === "patch" ? 0 : face.indexCount - (face.indexCount % 3);
  const indices = bsp.indices.subarray(face.firstIndex, face.firstIndex + indexCount);
  return { vertices: bsp.vertices, firstVertex: face.firstVertex, vertexCount: face.vertexCount, indices };
}

/** Four vertices in one place. The vertex shader spreads them by their normals, which here are the corners. */
function billboardShape({ lightmapOrigin: origin }: BspFace): FaceShape {
  const vertices: BspVertices = {
    count: 4,
    positions: new Float32Array([...origin, ...origin, ...origin, ...origin]),
    textureCoords: new Float32Array([0, 1, 0, 0, 1, 0, 1, 1]),
    lightmapCoords: new Float32Array(8),
    normals: new Float32Array([-1, 0, -1, -1, 0, 1, 1, 0, 1, 1, 0, -1]),
    colors: new Uint8Array(16),
  };
  return { vertices, firstVertex: 0, vertexCount: 4, indices: [0, 1, 2, 0, 2, 3] };
}
