// A draft's tree. Space is halved along a fixed grid until each block holds few brushes, and each block then grows a
// tree from its own brushes alone. An edit therefore changes only the blocks that it touches.
import { LIMITS } from "../../../core/limits.js";
import type { Bounds, Triple } from "../../formats/bsp.js";
import { axialPlane } from "../plane.js";
import { boxSection, type Polygon, splitPolygon } from "../polygon.js";
import type { Recall } from "../recall.js";
import type { SourceBrush } from "../source.js";
import { boxCell, type Cell, overlap, THINNEST } from "./cell.js";
import { createDivider, type Divider } from "./choose-plane.js";
import { growTree } from "./grow-tree.js";
import { PlaneTable } from "./plane-table.js";
import type { Tree } from "./tree.js";

const FEW_BRUSHES = 24;
const SMALLEST_BLOCK = 256;
/** A power of two, so that the grid's lines are those on which mappers put their walls. */
const REACH = 2 ** Math.ceil(Math.log2(LIMITS.mapExtent * 2));
const GRID: Bounds = { min: [-REACH, -REACH, -REACH], max: [REACH, REACH, REACH] };
/** The most nodes that lie above a block. */
const GRID_DEPTH = 3 * Math.log2((REACH * 2) / SMALLEST_BLOCK);

export interface Block {
  bounds: Bounds;
  /** Brushes that close the cells within them. */
  solids: SourceBrush[];
  /** Brushes that only divide space. */
  doorways: SourceBrush[];
}

export function growInBlocks(whole: Block, fileName: string, memory?: Recall<Tree>): Tree {
  memory?.begin();
  const finish = (block: Block): Tree => (memory ? recallBlock(block, fileName, memory) : growBlock(block, fileName));
  return halve(whole, GRID, 0, finish);
}

/** `square` is the part of the grid that holds the block. `finish` gives the tree of a block that is halved no more. */
function halve(block: Block, square: Bounds, depth: number, finish: (block: Block) => Tree): Tree {
  if (depth === GRID_DEPTH || block.solids.length + block.doorways.length <= FEW_BRUSHES) return finish(block);
  const axis = depth % 3;
  const middle = (square.min[axis] + square.max[axis]) / 2;
  const [lowSquare, highSquare] = halvesOf(square, axis, middle);
  const { bounds } = block;
  if (middle < bounds.min[axis] + 1) return halve(block, highSquare, depth + 1, finish);
  if (middle > bounds.max[axis] - 1) return halve(block, lowSquare, depth + 1, finish);
  const [low, high] = halvesOf(bounds, axis, middle);
  const front = halve(partOf(block, high), highSquare, depth + 1, finish);
  const back = halve(partOf(block, low), lowSquare, depth + 1, finish);
  const plane = axialPlane(axis, middle);
  return { isLeaf: false, cell: bounds, plane, section: boxSection(bounds, plane), front, back };
}

function recallBlock(block: Block, fileName: string, memory: Recall<Tree>): Tree {
  const { bounds, solids, doorways } = block;
  // A brush that is as it was has the very same polygons.
  const inputs: unknown[] = [solids.length];
  for (const { sides } of solids.concat(doorways)) for (const { polygon } of sides) inputs.push(polygon);
  const key = `${bounds.min.join()} ${bounds.max.join()}`;
  return copyOf(memory.get(key, inputs, () => growBlock(block, fileName)));
}

function halvesOf({ min, max }: Bounds, axis: number, middle: number): [low: Bounds, high: Bounds] {
  return [
    { min, max: max.with(axis, middle) as Triple },
    { min: min.with(axis, middle) as Triple, max },
  ];
}

function partOf({ solids, doorways }: Block, bounds: Bounds): Block {
  const isInside = (brush: SourceBrush): boolean => overlap(brush, bounds);
  return { bounds, solids: solids.filter(isInside), doorways: doorways.filter(isInside) };
}

function growBlock({ bounds, solids, doorways }: Block, fileName: string): Tree {
  const cell = boxCell(bounds);
  const planes = new PlaneTable();
  const dividers: Divider[] = [];
  for (const brush of solids.concat(doorways)) {
    const isWithin = isWellWithin(brush, bounds);
    for (const { plane, polygon } of brush.sides) {
      const part = isWithin ? polygon : partWithin(polygon, cell);
      if (part) dividers.push(createDivider(planes.upright(plane), part, false));
    }
  }
  return growTree({ fileName, cell, dividers, solids, depth: GRID_DEPTH });
}

function isWellWithin(inner: Bounds, outer: Bounds): boolean {
  return inner.min.every((low, axis) => low > outer.min[axis] + 1 && inner.max[axis] < outer.max[axis] - 1);
}

/** Undefined for a polygon that lies outside a cell, or on one of its sides. */
function partWithin(polygon: Polygon, { sides }: Cell): Polygon | undefined {
  let part: Polygon | undefined = polygon;
  for (let index = 0; part && index < sides.length; index++) {
    part = splitPolygon(part, sides[index].plane, THINNEST).back;
  }
  return part;
}

/** Later steps note contacts in the leaves, and close some. */
function copyOf(tree: Tree): Tree {
  if (tree.isLeaf) return { isLeaf: true, cell: tree.cell, open: tree.open, contacts: [] };
  const { cell, plane, section } = tree;
  return { isLeaf: false, cell, plane, section, front: copyOf(tree.front), back: copyOf(tree.back) };
}
