import type { Bounds, Bsp, Triple } from "../../formats/bsp.js";
import { midpoint } from "../../formats/triples.js";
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
  const nodes: number[] = [];
  for (const { plane, front, back } of bsp.nodes) nodes.push(plane, front, back);
  return {
    planes: shareFloats(bsp.planes),
    nodes: shareInts(nodes),
    leaves: shareInts(leaves),
    brushes: shareInts(brushes),
    sides: shareInts(bsp.brushSides),
  };
}

/** A point this near a brush counts as in it: rays from there could start on either side of its faces. */
const SKIN = 0.05;

/** `from` is a node whose cell holds the point. */
export function isBuried({ planes, nodes, leaves, brushes, sides }: Solids, point: Triple, from = 0): boolean {
  // Written out, since a draft is over before the engine has optimised much.
  const x = point[0];
  const y = point[1];
  const z = point[2];
  let node = nodes.length > 0 ? from : ~0;
  while (node >= 0) {
    const at = nodes[node * 3] * 4;
    node = nodes[node * 3 + (planes[at] * x + planes[at + 1] * y + planes[at + 2] * z >= planes[at + 3] ? 1 : 2)];
  }
  const leaf = ~node * 2;
  if (leaves[leaf] < 0) return true;
  for (let brush = leaves[leaf]; brush < leaves[leaf + 1]; brush += 2) {
    let side = brushes[brush];
    while (side < brushes[brush + 1] && heightOver(planes, sides[side * 2], point) < SKIN) side++;
    if (side === brushes[brush + 1]) return true;
  }
  return false;
}

/** The deepest node or leaf whose cell holds all of a box, with room to spare. */
export function nodeAround({ planes, nodes }: Solids, { min, max }: Bounds): number {
  const middle = midpoint(min, max);
  let node = nodes.length > 0 ? 0 : ~0;
  while (node >= 0) {
    const plane = nodes[node * 3];
    let reach = SKIN;
    for (let axis = 0; axis < 3; axis++) reach += Math.abs(planes[plane * 4 + axis]) * (max[axis] - middle[axis]);
    const height = heightOver(planes, plane, middle);
    if (!(Math.abs(height) > reach)) break;
    node = nodes[node * 3 + (height > 0 ? 1 : 2)];
  }
  return node;
}

function heightOver(planes: Float32Array, plane: number, point: Triple): number {
  const at = plane * 4;
  return planes[at] * point[0] + planes[at + 1] * point[1] + planes[at + 2] * point[2] - planes[at + 3];
}
