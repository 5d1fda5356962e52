import { GuffError } from "../../../core/errors.js";
import { LIMITS } from "../../../core/limits.js";
import type { Triple } from "../../formats/bsp.js";
import { axialPlane, type Plane } from "../plane.js";
import { FRONT, sidesReached, splitPolygon } from "../polygon.js";
import type { SourceBrush } from "../source.js";
import { type Cell, centreOf, overlap, splitCell, THINNEST } from "./cell.js";
import { choosePlane, createDivider, type Divider, halvingPlane } from "./choose-plane.js";
import type { Tree } from "./tree.js";

export interface Growth {
  fileName: string;
  cell: Cell;
  dividers: Divider[];
  /** Brushes that close the cells within them. Their sides must be among the dividers. */
  solids?: SourceBrush[];
  /** Asked of one point in each leaf that is in no solid. */
  isOpen?: (point: Triple) => boolean;
  /** The longest that an open leaf may be along each axis. */
  blockSize?: Triple;
  /** How many nodes lie above the cell. Default: none. */
  depth?: number;
}

/** What is left to do in one cell. */
interface Work {
  cell: Cell;
  dividers: Divider[];
  solids: SourceBrush[];
  depth: number;
  /** How many splits in a row have left it nearly all of the dividers. */
  stalls: number;
}

/** After so many stalls among so many dividers, the cell is halved, to keep the tree shallow. */
const MOST_STALLS = 12;
const FEW_DIVIDERS = 64;
const STALLED_SHARE = 0.9;

/** Cuts a cell into convex leaves, none of which a divider crosses. */
export function growTree(growth: Growth): Tree {
  const { cell, dividers, solids = [], depth = 0 } = growth;
  return grow({ cell, dividers, solids, depth: depth + 1, stalls: 0 }, growth);
}

/** Whether all of the points are in a brush, or as good as on it. */
export function holds(brush: SourceBrush, points: Triple[]): boolean {
  const { sides } = brush;
  for (let index = 0; index < sides.length; index++) {
    if (sidesReached(points, sides[index].plane, THINNEST / 10) & FRONT) return false;
  }
  return true;
}

function grow(work: Work, growth: Growth): Tree {
  const { cell, solids } = work;
  if (solids.some((brush) => holds(brush, cell.corners))) return { isLeaf: true, cell, open: false, contacts: [] };

  if (work.stalls >= MOST_STALLS && work.dividers.length > FEW_DIVIDERS) {
    work.stalls = 0;
    const halves = branch(work, halvingPlane(work.dividers), growth);
    if (halves) return halves;
  }
  while (work.dividers.length > 0) {
    const plane = choosePlane(work.dividers);
    const halves = branch(work, plane, growth);
    if (halves) return halves;
    work.dividers = work.dividers.filter((divider) => divider.plane !== plane);
  }

  const centre = centreOf(cell.corners);
  const open = !solids.some((brush) => holds(brush, [centre])) && (growth.isOpen?.(centre) ?? true);
  const blocks = open && growth.blockSize && branch(work, blockPlane(cell, growth.blockSize), growth);
  return blocks || { isLeaf: true, cell, open, contacts: [] };
}

function branch(work: Work, plane: Plane | undefined, growth: Growth): Tree | undefined {
  const halves = plane && splitCell(work.cell, plane);
  if (!halves) return undefined;
  if (work.depth > LIMITS.bspTreeDepth) throw tooDeep(work.cell, growth.fileName);

  const growHalf = (cell: Cell, dividers: Divider[]): Tree => {
    const solids = work.solids.filter((brush) => overlap(brush, cell));
    const stalls = dividers.length > work.dividers.length * STALLED_SHARE ? work.stalls + 1 : 0;
    return grow({ cell, dividers, solids, depth: work.depth + 1, stalls }, growth);
  };
  const dividers = splitDividers(work.dividers, plane);
  const front = growHalf(halves.front, dividers.front);
  const back = growHalf(halves.back, dividers.back);
  const { min, max } = work.cell;
  return { isLeaf: false, cell: { min, max }, plane, section: halves.section, front, back };
}

function splitDividers(dividers: Divider[], plane: Plane): { front: Divider[]; back: Divider[] } {
  const halves = { front: [] as Divider[], back: [] as Divider[] };
  for (const divider of dividers) {
    if (divider.plane === plane) continue;
    const { front, back } = splitPolygon(divider.polygon, plane, THINNEST);
    if (front) halves.front.push(back ? createDivider(divider.plane, front, divider.urgent) : divider);
    if (back) halves.back.push(front ? createDivider(divider.plane, back, divider.urgent) : divider);
  }
  return halves;
}

/** The line of the block grid nearest to the middle of a cell that is too long. */
function blockPlane({ min, max }: Cell, blockSize: Triple): Plane | undefined {
  const axis = blockSize.findIndex((size, index) => max[index] - min[index] > size + 1);
  if (axis < 0) return undefined;
  return axialPlane(axis, Math.round((min[axis] + max[axis]) / 2 / blockSize[axis]) * blockSize[axis]);
}

function tooDeep(cell: Cell, fileName: string): GuffError {
  const place = centreOf(cell.corners).map(Math.round).join(" ");
  const cause = `the brushes near ${place} need a tree more than ${LIMITS.bspTreeDepth} nodes deep`;
  return new GuffError("map-too-complex", `${fileName}: ${cause}. Make the intricate ones detail.`);
}
