import type { Box3 } from "three";
import type { LevelVisibility } from "../../level/level.js";
import { boxToMap } from "../../level/map-units.js";
import type { Bsp } from "../formats/bsp.js";

type Leaf = Bsp["leaves"][number];

export function visibilityOf(bsp: Bsp): LevelVisibility {
  return {
    clustersIn: (box) => [...new Set(leavesIn(bsp, box).map(({ cluster }) => cluster))],
    areasIn: (box) => [...new Set(leavesIn(bsp, box).map(({ area }) => area))].filter((area) => area >= 0),
    seenFrom(cluster) {
      const { visibility } = bsp;
      if (!visibility || cluster < 0 || cluster >= visibility.clusterCount) return undefined;
      return visibility.rows.subarray(cluster * visibility.rowBytes, (cluster + 1) * visibility.rowBytes);
    },
  };
}

/** The leaves that a box in the world meets, apart from those in walls and outside the map. */
function leavesIn({ nodes, planes, leaves }: Bsp, box: Box3): Leaf[] {
  const { min, max } = boxToMap(box);
  const found: Leaf[] = [];
  const waiting = nodes.length > 0 ? [0] : [];
  for (let index = waiting.pop(); index !== undefined; index = waiting.pop()) {
    if (index < 0) {
      if (leaves[~index].cluster >= 0) found.push(leaves[~index]);
      continue;
    }
    const { plane, front, back } = nodes[index];
    let least = 0;
    let greatest = 0;
    for (let axis = 0; axis < 3; axis++) {
      const normal = planes[plane * 4 + axis];
      least += normal * (normal > 0 ? min : max)[axis];
      greatest += normal * (normal > 0 ? max : min)[axis];
    }
    if (greatest >= planes[plane * 4 + 3]) waiting.push(front);
    if (least < planes[plane * 4 + 3]) waiting.push(back);
  }
  return found;
}
