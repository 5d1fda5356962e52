import { LIMITS } from "../../core/limits.js";
import { allocateVertices } from "./bsp-layout.js";
import type { Bsp, BspFace, BspVertices } from "./bsp.js";
import { choosePatchDetail, MOST_HALVINGS, type PatchSpans, type Span } from "./patch-detail.js";

/** A Bézier patch as a grid of `width` by `height` vertices, row after row. */
export interface PatchMesh {
  width: number;
  height: number;
  vertices: BspVertices;
  /** Two triangles a cell, clockwise from the front. Those at the tip of a cone have no area. */
  indices: Uint32Array;
}

/** A row or column of the mesh: the first of the three control points that shape it, and their weights. */
interface GridLine {
  first: number;
  weights: [number, number, number];
}

/** Turns every patch, drawn or not, into triangles that meet their neighbours without cracks. Keyed by face index. */
export function tessellatePatches(bsp: Pick<Bsp, "faces" | "vertices">): Map<number, PatchMesh> {
  const faceIndices = [...bsp.faces.keys()].filter((index) => bsp.faces[index].type === "patch");
  const patches = faceIndices.map((index) => bsp.faces[index]);
  const detail = choosePatchDetail(patches, bsp.vertices.positions);

  // A level with too many curves gets coarser ones. With no halving at all it fits, as its control points did.
  let ceiling = MOST_HALVINGS;
  while (ceiling > 0 && countVertices(detail, ceiling) > LIMITS.patchVertices) ceiling--;

  const meshes = new Map<number, PatchMesh>();
  for (const [at, { columns, rows }] of detail.entries()) {
    const mesh = evaluate(patches[at], bsp.vertices, gridLines(columns, ceiling), gridLines(rows, ceiling));
    meshes.set(faceIndices[at], mesh);
  }
  return meshes;
}

function stepsOf(span: Span, ceiling: number): number {
  return 1 << Math.min(span.halvings, ceiling);
}

function countVertices(detail: readonly PatchSpans[], ceiling: number): number {
  const countLines = (spans: Span[]) => spans.reduce((lines, span) => lines + stepsOf(span, ceiling), 1);
  return detail.reduce((total, { columns, rows }) => total + countLines(columns) * countLines(rows), 0);
}

/** Steps are powers of two, so the weights are exact, and neighbours compute the same points from either end. */
function gridLines(spans: readonly Span[], ceiling: number): GridLine[] {
  const lines: GridLine[] = [{ first: 0, weights: [1, 0, 0] }];
  for (const [index, span] of spans.entries()) {
    const steps = stepsOf(span, ceiling);
    for (let step = 1; step <= steps; step++) {
      const t = step / steps;
      lines.push({ first: index * 2, weights: [(1 - t) * (1 - t), 2 * t * (1 - t), t * t] });
    }
  }
  return lines;
}

function evaluate(face: BspFace, controls: BspVertices, columns: GridLine[], rows: GridLine[]): PatchMesh {
  const vertices = allocateVertices(columns.length * rows.length);
  const blend = (source: ArrayLike<number>, target: Float32Array | Uint8ClampedArray, size: number) => {
    const rowStride = face.patchWidth * size;
    let written = 0;
    for (const row of rows) {
      for (const { first, weights } of columns) {
        const corner = (face.firstVertex + first) * size + row.first * rowStride;
        for (let component = 0; component < size; component++) {
          let sum = 0;
          for (let line = 0, at = corner + component; line < 3; line++, at += rowStride) {
            const along = weights[0] * source[at] + weights[2] * source[at + 2 * size] + weights[1] * source[at + size];
            sum += row.weights[line] * along;
          }
          target[written++] = sum;
        }
      }
    }
  };
  blend(controls.positions, vertices.positions, 3);
  blend(controls.textureCoords, vertices.textureCoords, 2);
  blend(controls.lightmapCoords, vertices.lightmapCoords, 2);
  blend(controls.normals, vertices.normals, 3);
  blend(controls.colors, new Uint8ClampedArray(vertices.colors.buffer), 4);
  normalizeAll(vertices.normals);
  return { width: columns.length, height: rows.length, vertices, indices: gridIndices(columns.length, rows.length) };
}

function normalizeAll(normals: Float32Array): void {
  for (let at = 0; at < normals.length; at += 3) {
    const [x, y, z] = [normals[at], normals[at + 1], normals[at + 2]];
    const length = Math.sqrt(x * x + y * y + z * z) || 1;
    for (let axis = 0; axis < 3; axis++) normals[at + axis] /= length;
  }
}

function gridIndices(width: number, height: number): Uint32Array {
  const indices = new Uint32Array((width - 1) * (height - 1) * 6);
  let at = 0;
  for (let row = 0; row < height - 1; row++) {
    for (let corner = row * width; corner < (row + 1) * width - 1; corner++) {
      indices[at++] = corner;
      indices[at++] = corner + width;
      indices[at++] = corner + 1;
      indices[at++] = corner + 1;
      indices[at++] = corner + width;
      indices[at++] = corner + width + 1;
    }
  }
  return indices;
}
