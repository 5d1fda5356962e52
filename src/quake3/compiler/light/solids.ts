import type { Bsp, Triple } from "../../formats/bsp.js";
import { Contents } from "../../../level/flags.js";
import type { Material } from "../source.js";
import { shareFloats, shareInts } from "./shared-arrays.js";

/** The world's tree and opaque brushes, in a form that threads can share. */
export interface Solids {
  planes: Float32Array;
  /** Three numbers each: the plane, the front and the back. */
  nodes: Int32Array;
  /** Two numbers each: a range of `brushes`. It starts at -1 for a leaf in solid or outside. */
  leaves: Int32Array;
  /** Two numbers each: a range of `sides`. */
  brushes: Int32Array;
  /** As in the BSP. */
  sides: Int32Array;
}

/** Whether a brush of this material keeps light out. */
export function blocksLight({ opaque, contents, shading }: Material): boolean {
  if (shading?.shadow === false) return false;
  return opaque && (contents & Contents.solid) !== 0 && (contents & Contents.translucent) === 0;
}

export function collectSolids(bsp: Bsp, materials: readonly Material[]): Solids {
  const brushes: number[] = [];
  const leaves: number[] = [];
  for (const { cluster, firstLeafBrush, leafBrushCount } of bsp.leaves) {
    const first = cluster < 0 ? -1 : brushes.length;
    for (let at = firstLeafBrush; cluster >= 0 && at < firstLeafBrush + leafBrushCount; at++) {
      const { shader, firstSide, sideCount } = bsp.brushes[bsp.leafBrushes[at]];
      if (blocksLight(materials[shader])) brushes.push(firstSide, firstSide + sideCount);
    }
    leaves.push(first, brushes.length);
  }
  return {
    planes: shareFloats(bsp.planes),
    nodes: shareInts(bsp.nodes.flatMap(({ plane, front, back }) => [plane, front, back])),
    leaves: shareInts(leaves),
    brushes: shareInts(brushes),
    sides: shareInts(bsp.brushSides),
  };
}

/** A point this near a brush counts as in it: rays from there could start on either side of its faces. */
const SKIN = 0.05;

export function isBuried({ planes, nodes, leaves, brushes, sides }: Solids, point: Triple): boolean {
  let node = nodes.length > 0 ? 0 : ~0;
  while (node >= 0) node = nodes[node * 3 + (heightOver(planes, nodes[node * 3], point) >= 0 ? 1 : 2)];
  const leaf = ~node * 2;
  if (leaves[leaf] < 0) return true;
  for (let brush = leaves[leaf]; brush < leaves[leaf + 1]; brush += 2) {
    let side = brushes[brush];
    while (side < brushes[brush + 1] && heightOver(planes, sides[side * 2], point) < SKIN) side++;
    if (side === brushes[brush + 1]) return true;
  }
  return false;
}

function heightOver(planes: Float32Array, plane: number, point: Triple): number {
  const at = plane * 4;
  return planes[at] * point[0] + planes[at + 1] * point[1] + planes[at + 2] * point[2] - planes[at + 3];
}
