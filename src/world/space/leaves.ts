import type { Box3 } from "three";
import type { Bsp } from "../../quake3/formats/bsp.js";
import { boxToMap } from "../../level/map-units.js";

type Leaf = Bsp["leaves"][number];

/** The leaves that a box in the world meets, apart from those in walls and outside the map. */
export function leavesIn({ nodes, planes, leaves }: Bsp, box: Box3): Leaf[] {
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
