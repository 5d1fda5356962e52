import type { SourceBrush } from "../source.js";
import { centreOf, overlap } from "./cell.js";
import { holds } from "./grow-tree.js";
import { isCrack, isThin } from "./outside.js";
import { across, type Contact, type Leaf } from "./tree.js";

/** The engine sends a player one bit for each area, in 32 bytes. Any further ones share the last. */
const MOST_AREAS = 256;

type Passes = (contact: Contact, from: Leaf, to: Leaf) => boolean;

/**
 * Numbers the parts of the level that only areaportal brushes join. A brush's own leaves go to the part on one side. A
 * crack beside the brush joins nothing, just as it is no leak.
 */
export function findAreas(openLeaves: Leaf[], areaPortals: SourceBrush[]): Map<Leaf, number> {
  const isDoorway = ({ cell }: Leaf) =>
    areaPortals.some((brush) => overlap(brush, cell) && holds(brush, [centreOf(cell.corners)]));
  const doorways = new Set(openLeaves.filter(isDoorway));
  const areas = new Map<Leaf, number>();
  let count = 0;

  /** Gives the area of each of `members` to the leaves that have none, and that it can reach. */
  function spread(members: Set<Leaf>, passes: Passes): void {
    // A set's loop takes in what is added on the way.
    for (const leaf of members) {
      for (const contact of leaf.contacts) {
        const other = across(contact, leaf);
        if (!other.open || areas.has(other) || !passes(contact, leaf, other)) continue;
        areas.set(other, areas.get(leaf)!);
        members.add(other);
      }
    }
  }

  function startArea(leaf: Leaf, passes: Passes): void {
    areas.set(leaf, Math.min(count++, MOST_AREAS - 1));
    spread(new Set([leaf]), passes);
  }

  const isWay: Passes = ({ polygon }, from, to) =>
    (doorways.has(to) || !doorways.has(from)) && (doorways.size === 0 || !isCrack(polygon));
  for (const leaf of openLeaves) if (!areas.has(leaf) && !doorways.has(leaf) && !isThin(leaf)) startArea(leaf, isWay);
  // What lies in a crack goes to a room beside it. It starts an area, as a doorway does, only where it touches none.
  if (areas.size < openLeaves.length) spread(new Set(areas.keys()), () => true);
  for (const leaf of openLeaves) if (!areas.has(leaf)) startArea(leaf, () => true);
  return areas;
}
