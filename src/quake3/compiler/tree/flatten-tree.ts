import type { Bounds, Bsp, BspLeaf, BspNode, Triple } from "../../formats/bsp.js";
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

  const addLeaf = (leaf: Leaf, near: number[]): number => {
    const firstLeafBrush = leafBrushes.length;
    for (const index of near) {
      const { sides } = brushes[index].brush;
      if (sides.every((side) => reachesBack(leaf.cell.corners, side.plane, 0))) leafBrushes.push(index);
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
    for (const index of near) {
      const isInFront = reachesFront(brushes[index].corners, tree.plane, THINNEST);
      const isBehind = reachesBack(brushes[index].corners, tree.plane, THINNEST);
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
  return {
    min: min.map((part) => Math.floor(part + THINNEST) + 0) as Triple,
    max: max.map((part) => Math.ceil(part - THINNEST) + 0) as Triple,
  };
}
