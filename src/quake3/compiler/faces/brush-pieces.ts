import { add, scale } from "../../formats/triples.js";
import { axialPlane, axisOf } from "../plane.js";
import { boundsOf, type Polygon } from "../polygon.js";
import type { SourceBrush, SourceSide } from "../source.js";
import type { Fogs } from "./fog.js";
import type { LeafFinder } from "./leaf-finder.js";
import { outline, type Region, regionBounds, splitRegion } from "./region.js";
import type { Traits } from "./traits.js";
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

/** A part of a brush's side that becomes one face. */
export interface Piece {
  /** An index into the brush's sides. */
  side: number;
  polygon: Polygon;
  fog: number;
  /** The open leaves that it can be seen from. */
  leaves: number[];
}

/** What shows of the sides of the brush with an index. `BrushMemory` must know of all that this reads. */
export function piecesOf({ sides }: SourceBrush, brush: number, context: ModelContext): Piece[] {
  const { materials, visible, fogs } = context;
  const pieces: Piece[] = [];
  for (let index = 0; index < sides.length; index++) {
    const side = sides[index];
    const material = materials[side.material];
    if (!material.drawn) continue;
    const addPiece = (region: Region, fog: number): void => {
      const polygon = material.sprite ? side.polygon : outline(region, side.plane.normal);
      pieces.push({ side: index, polygon, fog, leaves: [...leavesOf(region, side, context)] });
    };
    for (const whole of visible.regionsOf(brush, side)) {
      if (material.sprite) {
        addPiece(whole, -1);
        continue;
      }
      const parts = fogs?.records.length
        ? fogs.divide(whole, side, boundsOf(side.polygon))
        : [{ region: whole, fog: -1 }];
      for (const { region, fog } of parts) for (const part of cutToSize(region, material)) addPiece(part, fog);
    }
  }
  return pieces;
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
