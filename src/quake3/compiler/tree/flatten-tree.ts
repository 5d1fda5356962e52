import type { Bounds, Bsp, BspLeaf, BspNode } from "../../formats/bsp.js";
import { axisOf } from "../plane.js";
import type { SourceSide } from "../source.js";
import { overlap, reachesBack, reachesFront, THINNEST } from "./cell.js";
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

/** The tree as the records of a BSP, with each brush listed in the leaves that it reaches into. */
export function flattenTree(flattening: Flattening): Pick<Bsp, "nodes" | "leaves" | "leafBrushes"> {
  const { planes, clusters, areas, brushes } = flattening;
  const nodes: BspNode[] = [];
  const leaves: BspLeaf[] = [];
  const leafBrushes: number[] = [];
  const ends = brushes.map(({ brush }) => [brush.min, brush.max]);

  const addLeaf = (leaf: Leaf, near: number[]): number => {
    const firstLeafBrush = leafBrushes.length;
    for (const index of near) {
      // The boxes overlap, which settles it for the sides that lie across an axis.
      const reaches = ({ plane }: SourceSide) => axisOf(plane) >= 0 || reachesBack(leaf.cell.corners, plane, 0);
      if (brushes[index].brush.sides.every(reaches)) leafBrushes.push(index);
    }
    const { min, max } = wholeBounds(leaf.cell);
    const [cluster, area] = [clusters.get(leaf) ?? -1, areas.get(leaf) ?? -1];
    const leafBrushCount = leafBrushes.length - firstLeafBrush;
    return (
      leaves.push({ min, max, cluster, area, firstLeafFace: 0, leafFaceCount: 0, firstLeafBrush, leafBrushCount }) - 1
    );
  };

  const addTree = (tree: Tree, candidates: number[]): number => {
    const near = candidates.filter((index) => overlap(brushes[index].brush, tree.cell));
    if (tree.isLeaf) return ~addLeaf(tree, near);
    const { min, max } = wholeBounds(tree.cell);
    const node = { min, max, plane: planes.indexOf(tree.plane), front: 0, back: 0 };
    const nodeIndex = nodes.push(node) - 1;
    const inFront: number[] = [];
    const behind: number[] = [];
    const isAxial = axisOf(tree.plane) >= 0;
    for (const index of near) {
      const extremes = isAxial ? ends[index] : brushes[index].corners;
      const isInFront = reachesFront(extremes, tree.plane, THINNEST);
      const isBehind = reachesBack(extremes, tree.plane, THINNEST);
      // A wafer that lies in the plane goes both ways.
      if (isInFront || !isBehind) inFront.push(index);
      if (isBehind || !isInFront) behind.push(index);
    }
    node.front = addTree(tree.front, inFront);
    node.back = addTree(tree.back, behind);
    return nodeIndex;
  };

  addTree(flattening.tree, [...brushes.keys()]);
  return { nodes, leaves, leafBrushes: Int32Array.from(leafBrushes) };
}

/** The file holds whole numbers. Rounding errors are not to add a unit, and adding zero turns -0 into 0. */
function wholeBounds({ min, max }: Bounds): Bounds {
  const down = (axis: number): number => Math.floor(min[axis] + THINNEST) + 0;
  const up = (axis: number): number => Math.ceil(max[axis] - THINNEST) + 0;
  return { min: [down(0), down(1), down(2)], max: [up(0), up(1), up(2)] };
}
