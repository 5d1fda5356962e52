import type { Triple } from "../../formats/bsp.js";
import { add, scale } from "../../formats/triples.js";
import { axialPlane, axisOf } from "../plane.js";
import { boundsOf, type Polygon } from "../polygon.js";
import type { SourceBrush, SourceSide } from "../source.js";
import type { Fogs } from "./fog.js";
import type { LeafFinder } from "./leaf-finder.js";
import { outline, type Region, regionBounds, splitRegion } from "./region.js";
import { batchTriangles, type Surface, type Vertex } from "./surface.js";
import { mendTJunctions } from "./t-junctions.js";
import type { Traits } from "./traits.js";
import { triangulate } from "./triangulate.js";
import type { VisibleSides } from "./visible-sides.js";

/** With its border, a face this long just fits a lightmap of 128 texels at 16 units each. */
const LONGEST_LIT = 1900;
const LIT_GRID = 1792;

/** Larger faces get a coarser grid than their script asks for, so that an ocean stays drawable. */
const MOST_GRID_CELLS = 64;

/** Slopes that nearly agree leave leaves thinner than this between them (oacmpdm5). The room beyond lists the face too. */
const SLIVER = 0.125;

/** What the faces of one model are made with. */
export interface ModelContext {
  materials: readonly Traits[];
  visible: VisibleSides;
  /** Only the world has these two. */
  leaves?: LeafFinder;
  fogs?: Fogs;
}

interface Piece {
  side: SourceSide;
  region: Region;
  fog: number;
}

/** The drawn faces of one model's brushes. */
export function brushSurfaces(brushes: readonly SourceBrush[], context: ModelContext): Surface[] {
  // `flatMap` would be shorter, but takes many times as long.
  const fixed: Piece[] = [];
  const sprites: Piece[] = [];
  for (let brush = 0; brush < brushes.length; brush++) {
    for (const side of brushes[brush].sides) {
      addPieces(brush, side, context, context.materials[side.material].sprite ? sprites : fixed);
    }
  }
  const polygons = mendTJunctions(fixed.map(({ region, side }) => outline(region, side.plane.normal)));
  const surfaces: Surface[] = [];
  for (let index = 0; index < fixed.length; index++) addSurfaces(fixed[index], polygons[index], context, surfaces);
  for (const piece of sprites) addSurfaces(piece, piece.side.polygon, context, surfaces);
  return surfaces;
}

function addPieces(brush: number, side: SourceSide, { materials, visible, fogs }: ModelContext, pieces: Piece[]): void {
  const material = materials[side.material];
  if (!material.drawn) return;
  for (const whole of visible.regionsOf(brush, side)) {
    if (material.sprite) {
      pieces.push({ side, region: whole, fog: -1 });
      continue;
    }
    const parts = fogs?.records.length
      ? fogs.divide(whole, side, boundsOf(side.polygon))
      : [{ region: whole, fog: -1 }];
    for (const { region, fog } of parts) {
      for (const part of cutToSize(region, material)) pieces.push({ side, region: part, fog });
    }
  }
}

/** Cuts a region until each part fits a lightmap, and has as many vertices as its waves need. */
function cutToSize(whole: Region, { lightmapped, gridSize }: Traits): Region[] {
  const { min, max } = regionBounds(whole);
  let regions = [whole];
  for (let axis = 0; axis < 3; axis++) {
    const extent = max[axis] - min[axis];
    let step = gridSize ?? Infinity;
    while (extent / step > MOST_GRID_CELLS) step *= 2;
    // Lines at round numbers are shared with the neighbours, which then need no mending.
    if (lightmapped && extent > LONGEST_LIT) step = Math.min(step, LIT_GRID);
    if (step === Infinity) continue;
    regions = regions.flatMap((region) => {
      const strips = [];
      for (let line = Math.floor(min[axis] / step) + 1; line * step < max[axis]; line++) {
        const { front, back } = splitRegion(region, axialPlane(axis, line * step));
        strips.push(back);
        region = front;
      }
      return [...strips, region].filter((strip) => strip.length > 0);
    });
  }
  return regions;
}

function addSurfaces({ side, region, fog }: Piece, polygon: Polygon, context: ModelContext, surfaces: Surface[]): void {
  const { material, plane, textureRows } = side;
  const { normal } = plane;
  const leaves = leavesOf(region, side, context);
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

function leavesOf(region: Region, { material, plane }: SourceSide, { materials, leaves }: ModelContext): Set<number> {
  const found = new Set<number>();
  if (!leaves) return found;
  const { normal } = plane;
  const addLeaves = (fragments: Region): void => {
    for (const { leaf } of fragments) found.add(leaf);
  };
  addLeaves(region);
  for (const { polygon } of region) {
    if (materials[material].seenFromBehind) addLeaves(leaves.fragmentsOf(polygon, scale(normal, -1)));
    if (axisOf(plane) >= 0) continue;
    const lifted = polygon.map((corner) => add(corner, scale(normal, SLIVER)));
    addLeaves(leaves.fragmentsOf(lifted, normal));
  }
  return found;
}
