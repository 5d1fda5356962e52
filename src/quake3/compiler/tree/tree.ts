import type { Bounds, Triple } from "../../formats/bsp.js";
import { dot } from "../../formats/triples.js";
import type { Plane } from "../plane.js";
import type { Polygon } from "../polygon.js";
import type { Cell } from "./cell.js";

export type Tree = Branch | Leaf;

export interface Branch {
  isLeaf: false;
  /** Only the box of its cell is kept, to spare memory. */
  cell: Bounds;
  plane: Plane;
  /** Where the plane crosses the cell. */
  section: Polygon;
  front: Tree;
  back: Tree;
}

export interface Leaf {
  isLeaf: true;
  cell: Cell;
  /** False in solid and, once that is known, outside the level. */
  open: boolean;
  contacts: Contact[];
}

/** A polygon that two leaves share, of which one at least was open when it was found. */
export interface Contact {
  plane: Plane;
  polygon: Polygon;
  front: Leaf;
  back: Leaf;
}

export function leafAt(tree: Tree, point: Triple): Leaf {
  let node = tree;
  while (!node.isLeaf) node = dot(node.plane.normal, point) >= node.plane.distance ? node.front : node.back;
  return node;
}

/** Front before back, which is the order of the leaves in the file. */
export function leavesOf(tree: Tree, found: Leaf[] = []): Leaf[] {
  if (tree.isLeaf) {
    found.push(tree);
  } else {
    leavesOf(tree.front, found);
    leavesOf(tree.back, found);
  }
  return found;
}

export function across({ front, back }: Contact, leaf: Leaf): Leaf {
  return front === leaf ? back : front;
}
