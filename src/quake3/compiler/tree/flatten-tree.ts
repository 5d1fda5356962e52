import type { Bounds, Bsp, BspLeaf, BspNode } from "../../formats/bsp.js";
import { axisOf } from "../plane.js";
import { BACK, FRONT, sidesReached } from "../polygon.js";
import type { SourceBrush } from "../source.js";
import { type Cell, overlap, THINNEST } from "./cell.js";
import type { Models } from "./models.js";
import type { PlaneTable } from "./plane-table.js";
import type { Leaf, Tree } from "./tree.js";

interface Flattening {
  tree: Tree;
  planes: PlaneTable;
  clusters: Map<Leaf, number>;
  areas: Map<Leaf, number>;
  brushes: Models["worldBrushes"];
}

interface Records {
  nodes: BspNode[];
  leaves: BspLeaf[];
  leafBrushes: number[];
}

/** The tree as the records of a BSP, with each brush listed in the leaves that it reaches into. */
export function flattenTree(flattening: Flattening): Pick<Bsp, "nodes" | "leaves" | "leafBrushes"> {
  const records: Records = { nodes: [], leaves: [], leafBrushes: [] };
  addTree(flattening.tree, [...flattening.brushes.keys()], flattening, records);
  return { nodes: records.nodes, leaves: records.leaves, leafBrushes: Int32Array.from(records.leafBrushes) };
}

/** Gives the number by which a node refers to the tree. `candidates` are the brushes that may reach into it. */
function addTree(tree: Tree, candidates: number[], flattening: Flattening, records: Records): number {
  const { planes, brushes } = flattening;
  const near: number[] = [];
  for (const index of candidates) if (overlap(brushes[index].brush, tree.cell)) near.push(index);
  if (tree.isLeaf) return ~addLeaf(tree, near, flattening, records);
  const { min, max } = wholeBounds(tree.cell);
  const node = { min, max, plane: planes.indexOf(tree.plane), front: 0, back: 0 };
  const nodeIndex = records.nodes.push(node) - 1;
  const inFront: number[] = [];
  const behind: number[] = [];
  const isAxial = axisOf(tree.plane) >= 0;
  for (const index of near) {
    const { brush, corners } = brushes[index];
    const extremes = isAxial ? [brush.min, brush.max] : corners;
    const sides = sidesReached(extremes, tree.plane, THINNEST);
    // A wafer that lies in the plane goes both ways.
    if (sides !== BACK) inFront.push(index);
    if (sides !== FRONT) behind.push(index);
  }
  node.front = addTree(tree.front, inFront, flattening, records);
  node.back = addTree(tree.back, behind, flattening, records);
  return nodeIndex;
}

function addLeaf(leaf: Leaf, near: number[], { clusters, areas, brushes }: Flattening, records: Records): number {
  const { leaves, leafBrushes } = records;
  const firstLeafBrush = leafBrushes.length;
  for (const index of near) if (reachesInto(brushes[index].brush, leaf.cell)) leafBrushes.push(index);
  const { min, max } = wholeBounds(leaf.cell);
  const cluster = clusters.get(leaf) ?? -1;
  const area = areas.get(leaf) ?? -1;
  const leafBrushCount = leafBrushes.length - firstLeafBrush;
  return (
    leaves.push({ min, max, cluster, area, firstLeafFace: 0, leafFaceCount: 0, firstLeafBrush, leafBrushCount }) - 1
  );
}

/** Their boxes must overlap, which settles it for the sides that lie across an axis. */
function reachesInto({ sides }: SourceBrush, { corners }: Cell): boolean {
  for (const { plane } of sides) if (axisOf(plane) < 0 && !(sidesReached(corners, plane, 0) & BACK)) return false;
  return true;
}

/** The file holds whole numbers. Rounding errors are not to add a unit, and adding zero turns -0 into 0. */
function wholeBounds({ min, max }: Bounds): Bounds {
  const down = (axis: number): number => Math.floor(min[axis] + THINNEST) + 0;
  const up = (axis: number): number => Math.ceil(max[axis] - THINNEST) + 0;
  return { min: [down(0), down(1), down(2)], max: [up(0), up(1), up(2)] };
}
