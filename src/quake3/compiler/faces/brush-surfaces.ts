import type { Triple } from "../../formats/bsp.js";
import type { Polygon } from "../polygon.js";
import type { SourceBrush, SourceSide } from "../source.js";
import type { BrushMemory } from "./brush-memory.js";
import { type ModelContext, type Piece, piecesOf } from "./brush-pieces.js";
import { batchTriangles, type Surface, type Vertex } from "./surface.js";
import { mendTJunctions } from "./t-junctions.js";
import { triangulate } from "./triangulate.js";

/** The drawn faces of one model's brushes. Only the world may have a `memory`. */
export function brushSurfaces(brushes: readonly SourceBrush[], context: ModelContext, memory?: BrushMemory): Surface[] {
  const byBrush =
    memory?.piecesOfAll(brushes, context) ?? brushes.map((brush, index) => piecesOf(brush, index, context));
  const isSprite = context.materials.map(({ sprite }) => sprite);
  // `flatMap` would be shorter, but takes many times as long.
  const fixed: { side: SourceSide; piece: Piece }[] = [];
  const sprites: typeof fixed = [];
  for (let brush = 0; brush < brushes.length; brush++) {
    for (const piece of byBrush[brush]) {
      const side = brushes[brush].sides[piece.side];
      (isSprite[side.material] ? sprites : fixed).push({ side, piece });
    }
  }
  const polygons = mendTJunctions(fixed.map(({ piece }) => piece.polygon));
  const surfaces: Surface[] = [];
  fixed.forEach(({ side, piece }, index) => addSurfaces(side, piece, polygons[index], surfaces));
  for (const { side, piece } of sprites) addSurfaces(side, piece, piece.polygon, surfaces);
  return surfaces;
}

function addSurfaces(side: SourceSide, { fog, leaves }: Piece, polygon: Polygon, surfaces: Surface[]): void {
  const { material, plane, textureRows } = side;
  const { normal } = plane;
  const corners: Vertex[] = [];
  for (const position of polygon) {
    const textureCoords: Vertex["textureCoords"] = [
      project(textureRows[0], position),
      project(textureRows[1], position),
    ];
    corners.push({ position, normal, textureCoords });
  }
  for (const { vertices, indices } of batchTriangles("polygon", corners, triangulate(polygon, normal))) {
    surfaces.push({ type: "polygon", material, fog, leaves, fields: { normal }, vertices, indices });
  }
}

function project(row: readonly number[], point: Triple): number {
  return row[0] * point[0] + row[1] * point[1] + row[2] * point[2] + row[3];
}
