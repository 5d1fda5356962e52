import type { Bounds, Triple } from "../../formats/bsp.js";
import { add, dot, length, scale, subtract } from "../../formats/triples.js";
import { BACK, type Polygon, polygonArea, sidesReached } from "../polygon.js";
import type { Leak } from "../structure.js";
import { centreOf, THINNEST } from "./cell.js";
import { across, type Contact, type Leaf, leafAt, leavesOf, type Tree } from "./tree.js";

/** An entity that stands in an open leaf. */
export interface Occupant {
  entity: number;
  point: Triple;
  leaf: Leaf;
}

/** Slanted brushes on a grid of whole units miss one another by less than this. Such a crack is no leak. */
const CRACK_WIDTH = 0.1;
/** A leaf that has this share of its surface against the inside is a splinter of it, and no crack in a wall. */
const SPLINTER_SHARE = 0.25;

/**
 * The way out from the occupant that is nearest to the void, if any can reach it. One through a thin leaf may be an
 * error of rounding.
 */
export function findLeak(tree: Tree, occupants: Occupant[]): (Leak & { isThin: boolean }) | undefined {
  const rim = leavesOf(tree).filter((leaf) => leaf.open && rimPoint(leaf, tree.cell));
  const waysOut = flood(rim);
  const byLeaf = new Map(occupants.toReversed().map((occupant) => [occupant.leaf, occupant]));
  const nearest = [...waysOut.keys()].find((leaf) => byLeaf.has(leaf));
  if (!nearest) return undefined;

  const { entity, point } = byLeaf.get(nearest)!;
  const path = [point];
  let leaf = nearest;
  let passesThin = false;
  for (let way = waysOut.get(leaf); way; way = waysOut.get(leaf)) {
    leaf = across(way, leaf);
    passesThin ||= isThin(leaf);
    path.push(centreOf(way.polygon), centreOf(leaf.cell.corners));
  }
  path.push(rimPoint(leaf, tree.cell)!);
  return { entity, path: straighten(path, tree), isThin: passesThin };
}

/** Closes every leaf that no occupant can reach. */
export function closeOutside(tree: Tree, occupants: Occupant[]): void {
  const inside = new Set(flood(occupants.map((occupant) => occupant.leaf)).keys());
  // A set's loop takes in what is added on the way.
  for (const leaf of inside) {
    for (const contact of leaf.contacts) {
      const other = across(contact, leaf);
      if (other.open && !inside.has(other) && isSplinter(other, inside)) inside.add(other);
    }
  }
  for (const leaf of leavesOf(tree)) leaf.open = inside.has(leaf);
}

/** The entities that stand in the open. */
export function findOccupants(tree: Tree, points: Map<number, Triple>): Occupant[] {
  const all = Array.from(points, ([entity, point]) => ({ entity, point, leaf: leafAt(tree, point) }));
  return all.filter(({ leaf }) => leaf.open);
}

/** The open leaves that can be reached, nearest first, each with the contact that leads back. */
function flood(starts: Leaf[]): Map<Leaf, Contact | undefined> {
  const reached = new Map<Leaf, Contact | undefined>(starts.map((leaf) => [leaf, undefined]));
  for (const leaf of reached.keys()) {
    for (const contact of leaf.contacts) {
      const other = across(contact, leaf);
      if (other.open && !reached.has(other) && !isCrack(contact.polygon)) reached.set(other, contact);
    }
  }
  return reached;
}

export function isCrack(polygon: Polygon): boolean {
  let perimeter = 0;
  for (let index = 0; index < polygon.length; index++) {
    perimeter += length(subtract(polygon[index], polygon[(index + 1) % polygon.length]));
  }
  return polygonArea(polygon) < (CRACK_WIDTH * perimeter) / 2;
}

/** Whether it is no thicker than a crack. */
export function isThin({ cell: { sides, corners } }: Leaf): boolean {
  return sides.some(({ plane }) => !(sidesReached(corners, plane, CRACK_WIDTH) & BACK));
}

function isSplinter(leaf: Leaf, inside: Set<Leaf>): boolean {
  const shared = leaf.contacts.filter((contact) => inside.has(across(contact, leaf)));
  return areaOf(shared) > areaOf(leaf.cell.sides) * SPLINTER_SHARE;
}

function areaOf(parts: { polygon: Polygon }[]): number {
  return parts.reduce((sum, { polygon }) => sum + polygonArea(polygon), 0);
}

/** The middle of a side that the leaf has on the box around everything. */
function rimPoint(leaf: Leaf, { min, max }: Bounds): Triple | undefined {
  const isOnRim = (point: Triple) =>
    point.some((part, axis) => part < min[axis] + THINNEST || part > max[axis] - THINNEST);
  return leaf.cell.sides.map((side) => centreOf(side.polygon)).find(isOnRim);
}

/** Leaves out the points that the line can do without. */
function straighten(path: Triple[], tree: Tree): Triple[] {
  const kept = [path[0]];
  for (let at = 0; at < path.length - 1;) {
    const from = path[at];
    const farthest = path.findLastIndex((to) => isClear(tree, from, to));
    at = Math.max(at + 1, farthest);
    kept.push(path[at]);
  }
  return kept;
}

function isClear(tree: Tree, from: Triple, to: Triple): boolean {
  if (tree.isLeaf) return tree.open;
  const { normal, distance } = tree.plane;
  const start = dot(normal, from) - distance;
  const end = dot(normal, to) - distance;
  const [near, far] = start >= 0 ? [tree.front, tree.back] : [tree.back, tree.front];
  if (start >= 0 === end >= 0) return isClear(near, from, to);
  const crossing = add(from, scale(subtract(to, from), start / (start - end)));
  return isClear(near, from, crossing) && isClear(far, crossing, to);
}
