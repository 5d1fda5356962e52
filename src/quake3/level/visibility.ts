import type { Box3 } from "three";
import type { LevelVisibility } from "../../level/level.js";
import type { Bsp } from "../formats/bsp.js";
import type { LeafTree } from "./leaf-tree.js";

export function visibilityOf(bsp: Bsp, tree: LeafTree): LevelVisibility {
  /** Each once, from the leaves that a box meets, apart from those in walls and outside the map. */
  function collect(box: Box3, key: "cluster" | "area"): number[] {
    const found = new Set<number>();
    for (const index of tree.leavesIn(box)) {
      const leaf = bsp.leaves[index];
      if (leaf.cluster >= 0 && leaf[key] >= 0) found.add(leaf[key]);
    }
    return [...found];
  }

  return {
    clustersIn: (box) => collect(box, "cluster"),
    areasIn: (box) => collect(box, "area"),
    seenFrom(cluster) {
      const { visibility } = bsp;
      if (!visibility || cluster < 0 || cluster >= visibility.clusterCount) return undefined;
      return visibility.rows.subarray(cluster * visibility.rowBytes, (cluster + 1) * visibility.rowBytes);
    },
  };
}
