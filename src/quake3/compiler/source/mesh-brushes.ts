import { cross, dot, normalize, subtract, tripleAt } from "../../formats/triples.js";
import { flipPlane, type Plane } from "../plane.js";
import type { SourceBrush, SourceMesh, SourceSide } from "../source.js";
import { brushShape, planeThrough } from "./brush-shape.js";

/** Traces are swept, so nothing passes through this little, and it hardly sticks out at a sharp edge. */
const THICKNESS = 1;

/** A thin detail brush behind each triangle. */
export function meshBrushes(
  { positions, indices }: SourceMesh,
  filling: Pick<SourceBrush, "line" | "material" | "contents">,
): SourceBrush[] {
  const brushes: SourceBrush[] = [];
  const textureRows: SourceSide["textureRows"] = [
    [0, 0, 0, 0],
    [0, 0, 0, 0],
  ];
  for (let first = 0; first < indices.length; first += 3) {
    const corners = Array.from(indices.subarray(first, first + 3), (vertex) => tripleAt(positions, vertex));
    const front = planeThrough(corners);
    if (!front) continue;
    const back = flipPlane({ normal: front.normal, distance: front.distance - THICKNESS });
    const walls = corners.map((corner, index): Plane => {
      const normal = normalize(cross(front.normal, subtract(corners[(index + 1) % 3], corner)));
      return { normal, distance: dot(normal, corner) };
    });
    const shape = brushShape([front, back, ...walls]);
    if ("fault" in shape || shape.sides.length < 5) continue;
    const sides = shape.sides.map(({ plane, polygon }) => ({
      plane,
      polygon,
      material: filling.material,
      textureRows,
    }));
    brushes.push({ ...filling, min: shape.min, max: shape.max, detail: true, sides });
  }
  return brushes;
}
