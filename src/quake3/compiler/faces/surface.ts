import type { BspFace, Triple } from "../../formats/bsp.js";

/** A face before it has its place in the file's arrays. */
export interface Surface {
  type: BspFace["type"];
  material: number;
  fog: number;
  vertices: Vertex[];
  indices: number[];
  /** The open leaves that it can be seen from. None in a sub-model. */
  leaves: Iterable<number>;
  /** What only its type has. */
  fields?: Partial<BspFace>;
}

export interface Vertex {
  position: Triple;
  textureCoords: [s: number, t: number];
  normal: Triple;
  /** RGBA from 0 to 1. The colour tints the light that the vertex gets. White if absent. */
  color?: readonly number[];
}

/** The most that a face has in OpenArena's maps, which is what its engine is known to draw. */
const MOST_VERTICES = { polygon: 64, mesh: 571 };
const MOST_INDICES = 3093;

/** Deals triangles out to as many faces as the original engine needs. */
export function batchTriangles(
  type: keyof typeof MOST_VERTICES,
  vertices: Vertex[],
  indices: number[],
): Pick<Surface, "vertices" | "indices">[] {
  if (indices.length === 0) return [];
  if (vertices.length <= MOST_VERTICES[type] && indices.length <= MOST_INDICES) return [{ vertices, indices }];

  const batches: Pick<Surface, "vertices" | "indices">[] = [];
  const places = new Map<number, number>();
  for (let at = 0; at < indices.length; at += 3) {
    let batch = batches.at(-1);
    if (!batch || batch.vertices.length + 3 > MOST_VERTICES[type] || batch.indices.length + 3 > MOST_INDICES) {
      batch = { vertices: [], indices: [] };
      batches.push(batch);
      places.clear();
    }
    for (const index of indices.slice(at, at + 3)) {
      const place = places.get(index) ?? batch.vertices.push(vertices[index]) - 1;
      places.set(index, place);
      batch.indices.push(place);
    }
  }
  return batches;
}
