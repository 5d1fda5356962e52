import { tripleAt } from "../../formats/triples.js";
import type { SourceMesh } from "../source.js";
import type { ModelContext } from "./brush-pieces.js";
import { batchTriangles, type Surface, type Vertex } from "./surface.js";

/** The faces of one model's `misc_model`s. */
export function meshSurfaces(meshes: readonly SourceMesh[], { materials, leaves }: ModelContext): Surface[] {
  const surfaces: Surface[] = [];
  for (const mesh of meshes) {
    if (!materials[mesh.material].drawn) continue;
    for (const { vertices, indices } of batchTriangles("mesh", verticesOf(mesh), [...mesh.indices])) {
      const touched = new Set<number>();
      for (let at = 0; leaves && at < indices.length; at += 3) {
        const corners = indices.slice(at, at + 3).map((index) => vertices[index].position);
        leaves.addTouched(corners, touched);
      }
      if (leaves && touched.size === 0) continue;
      surfaces.push({ type: "mesh", material: mesh.material, fog: -1, vertices, indices, leaves: touched });
    }
  }
  return surfaces;
}

function verticesOf({ positions, normals, textureCoords, colors }: SourceMesh): Vertex[] {
  return Array.from({ length: positions.length / 3 }, (_, index) => ({
    position: tripleAt(positions, index),
    normal: tripleAt(normals, index),
    textureCoords: [textureCoords[index * 2], textureCoords[index * 2 + 1]],
    ...(colors && { color: [...colors.subarray(index * 4, index * 4 + 4)] }),
  }));
}
