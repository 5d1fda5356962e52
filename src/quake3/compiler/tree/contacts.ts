import { dot } from "../../formats/triples.js";
import { type Polygon, splitPolygon } from "../polygon.js";
import type { Branch, Contact, Leaf, Tree } from "./tree.js";

/** Finds where open leaves touch others, and notes each contact in both of its leaves. */
export function findContacts(tree: Tree, found: Contact[] = []): Contact[] {
  if (tree.isLeaf) return found;
  spread(tree.front, tree.section, tree, 1, (front, piece) => {
    spread(tree.back, piece, tree, -1, (back, polygon) => {
      if (!front.open && !back.open) return;
      const contact = { plane: tree.plane, polygon, front, back };
      front.contacts.push(contact);
      back.contacts.push(contact);
      found.push(contact);
    });
  });
  findContacts(tree.front, found);
  return findContacts(tree.back, found);
}

/** Shares a piece of a branch's section among the leaves on one `side` of it: 1 in front, -1 behind. */
function spread(
  tree: Tree,
  polygon: Polygon,
  owner: Branch,
  side: number,
  visit: (leaf: Leaf, piece: Polygon) => void,
): void {
  if (tree.isLeaf) return visit(tree, polygon);
  const { front, back } = splitPolygon(polygon, tree.plane);
  if (front) spread(tree.front, front, owner, side, visit);
  if (back) spread(tree.back, back, owner, side, visit);
  if (front || back) return;
  // The two planes all but meet here, so the piece goes to the half that has room.
  const facesAway = side * dot(tree.plane.normal, owner.plane.normal) > 0;
  spread(facesAway ? tree.front : tree.back, polygon, owner, side, visit);
}
