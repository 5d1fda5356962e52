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
  const positions = bsp.vertices.positions.slice();
  const lightmapCoords = new Float32Array(bsp.vertices.count * 2);
  for (const { face, offset, chart } of receivers) {
    if (chart) lightmapCoords.set(chart.coords, face.firstVertex * 2);
    for (let at = face.firstVertex * 3; at < (face.firstVertex + face.vertexCount) * 3; at++) {
      positions[at] = bsp.vertices.positions[at] + offset[at % 3];
    }
  }
  const vertices = { ...bsp.vertices, positions, lightmapCoords };
  const patches = tessellatePatches({ faces: bsp.faces, vertices });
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
      indices: mesh?.indices ?? bsp.indices.subarray(face.firstIndex, face.firstIndex + face.indexCount),
      columns: mesh?.width ?? 0,
      rows: mesh?.height ?? 0,
    };
  });
}
