import type { Bsp, BspVertices, Triple } from "../../formats/bsp.js";
import { tessellatePatches } from "../../formats/patches.js";
import type { Receiver } from "./charts.js";

/** A receiver as triangles. Its vertices are in the world, and their lightmap coordinates are the chart's own. */
export interface Surface extends Receiver {
  vertices: Pick<BspVertices, "positions" | "normals" | "textureCoords" | "lightmapCoords">;
  firstVertex: number;
  indices: ArrayLike<number>;
  /** The vertices along each side, where it is a patch. */
  columns: number;
  rows: number;
  /** One for each vertex, where it is a polygon that is lit as part of a curve. */
  smoothNormals?: Triple[];
}

export function triangulate(bsp: Bsp, receivers: readonly Receiver[]): Surface[] {
  const { count, normals, textureCoords, colors } = bsp.vertices;
  const positions = bsp.vertices.positions.slice();
  const lightmapCoords = new Float32Array(count * 2);
  placeVertices(receivers, positions, lightmapCoords);
  const vertices = { count, positions, normals, textureCoords, lightmapCoords, colors };
  const patches = tessellatePatches({ faces: bsp.faces, vertices });
  const { indices } = bsp;
  return receivers.map(({ face, offset, inWorld, chart, firstSample }, index) => {
    const mesh = patches.get(index);
    return {
      face,
      offset,
      inWorld,
      chart,
      firstSample,
      vertices: mesh?.vertices ?? vertices,
      firstVertex: mesh ? 0 : face.firstVertex,
      indices: mesh?.indices ?? indices.subarray(face.firstIndex, face.firstIndex + face.indexCount),
      columns: mesh?.width ?? 0,
      rows: mesh?.height ?? 0,
    };
  });
}

function placeVertices(receivers: readonly Receiver[], positions: Float32Array, lightmapCoords: Float32Array): void {
  for (const { face, offset, inWorld, chart } of receivers) {
    if (chart) lightmapCoords.set(chart.coords, face.firstVertex * 2);
    if (inWorld) continue;
    for (let at = face.firstVertex * 3; at < (face.firstVertex + face.vertexCount) * 3; at++) {
      positions[at] += offset[at % 3];
    }
  }
}
