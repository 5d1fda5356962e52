import type { SourceBrush } from "../source.js";
import { centreOf, overlap } from "./cell.js";
import { holds } from "./grow-tree.js";
import { across, type Leaf } from "./tree.js";

/** The engine sends a player one bit for each area, in 32 bytes. Any further ones share the last. */
const MOST_AREAS = 256;

/** Numbers the parts of the level that only areaportal brushes join. A brush's own leaves go to the part on one side. */
export function findAreas(openLeaves: Leaf[], areaPortals: SourceBrush[]): Map<Leaf, number> {
  const isDoorway = ({ cell }: Leaf) =>
    areaPortals.some((brush) => overlap(brush, cell) && holds(brush, [centreOf(cell.corners)]));
  const doorways = new Set(openLeaves.filter(isDoorway));
  const areas = new Map<Leaf, number>();
  let count = 0;

  // Doorways come last, so that one starts an area only where it touches no room.
  for (const start of [...openLeaves.filter((leaf) => !doorways.has(leaf)), ...doorways]) {
    if (areas.has(start)) continue;
    const area = Math.min(count++, MOST_AREAS - 1);
    const members = new Set([start]);
    for (const leaf of members) {
      areas.set(leaf, area);
      for (const contact of leaf.contacts) {
        const other = across(contact, leaf);
        const leavesDoorway = doorways.has(leaf) && !doorways.has(other);
        if (other.open && !areas.has(other) && !leavesDoorway) members.add(other);
      }
    }
  }
  return areas;
}
