import { LIMITS } from "../../../core/limits.js";
import type { Bounds, Triple } from "../../formats/bsp.js";
import { add, subtract } from "../../formats/triples.js";
import type { Job } from "../job.js";
import { axialPlane, type Plane } from "../plane.js";
import { boundsOf, type Polygon } from "../polygon.js";
import type { Recall } from "../recall.js";
import type { LevelSource, SourceBrush, SourceEntity } from "../source.js";
import type { Leak } from "../structure.js";
import { boxCell, type Cell, centreOf } from "./cell.js";
import { createDivider, type Divider } from "./choose-plane.js";
import { findContacts } from "./contacts.js";
import { growInBlocks } from "./grow-in-blocks.js";
import { growTree } from "./grow-tree.js";
import { hasShape, shapeBounds } from "./models.js";
import { closeOutside, findLeak, findOccupants } from "./outside.js";
import { PlaneTable } from "./plane-table.js";
import { isAreaPortal, isHint, seals } from "./roles.js";
import { type Contact, type Leaf, leafAt, leavesOf, type Tree } from "./tree.js";

export interface Space {
  tree: Tree;
  contacts: Contact[];
  leak: Leak | undefined;
}

/** The void around everything, in which a leak's line ends. */
const MARGIN: Triple = [64, 64, 64];
/** An entity that stands exactly on a floor is in the room above it. */
const LIFT: Triple = [0, 0, 0.5];
const BLOCK_SIZE = 1024;
/** Along one axis, however small the blocks that a map asks for. */
const MOST_BLOCKS = 32;
/** The blocks of a vast open space all see each other, which takes the square of their number to find out. */
const MOST_ADDED_LEAVES = 400;

/**
 * Divides the world into leaves, and closes those in solid or outside. A first tree, from every side of every sealing
 * brush, finds the inside. A second, from only the walls that the inside touches, has no cuts from hidden sides, and
 * takes in the hints and blocks. A draft has only the first, and grows it in blocks that `memory` can keep.
 */
export function divideSpace({ entities, materials }: LevelSource, job: Job, memory?: Recall<Tree>): Space {
  const { fileName } = job;
  const { brushes } = entities[0];
  const planes = new PlaneTable();
  const toDivider = ({ plane, polygon }: { plane: Plane; polygon: Polygon }, urgent = false): Divider =>
    createDivider(planes.upright(plane), polygon, urgent);
  const sidesOf = (list: SourceBrush[]) => list.flatMap((brush) => brush.sides.map((side) => toDivider(side)));

  const solids = brushes.filter((brush) => seals(brush, materials));
  const doorways = brushes.filter(isAreaPortal);
  const points = entityPoints(entities);
  const cell = cellAround(entities[0], points.values());

  const survey = (tree: Tree) => {
    const rough = spaceOf(tree, fileName);
    const occupants = findOccupants(rough.tree, points);
    return { rough, occupants, leak: findLeak(rough.tree, occupants) };
  };
  let found = job.draft ? survey(growInBlocks({ bounds: cell, solids, doorways }, fileName, memory)) : undefined;
  // A block's side may cut a wedge from a wall that is a little askew, so a full build's tree has the last word.
  if (!found || found.leak?.isThin) {
    found = survey(growTree({ fileName, cell, dividers: sidesOf([...solids, ...doorways]), solids }));
  }
  const { rough, occupants, leak } = found;
  if (leak) return { ...rough, leak };
  if (occupants.length > 0) closeOutside(rough.tree, occupants);
  else job.warn({ code: "no-entity-inside", message: describeVacancy(fileName) });
  // A draft has no PVS, so the shape of its leaves does not matter.
  if (job.draft) return rough;

  const walls = rough.contacts.filter(({ front, back }) => front.open !== back.open).map((wall) => toDivider(wall));
  const hintSides = brushes.flatMap((brush) => brush.sides.filter((side) => isHint(side, materials)));
  const tree = growTree({
    fileName,
    cell,
    dividers: [...walls, ...sidesOf(doorways), ...hintSides.map((side) => toDivider(side, true))],
    isOpen: (point) => leafAt(rough.tree, point).open,
    blockSize: blockSizeOf(entities[0], rough.tree, job),
  });
  return spaceOf(tree, fileName);
}

function spaceOf(grown: Tree, fileName: string): Space {
  // A BSP has at least one node.
  const tree = grown.isLeaf ? halve(grown, fileName) : grown;
  return { tree, contacts: findContacts(tree), leak: undefined };
}

function halve({ cell, open }: Leaf, fileName: string): Tree {
  const plane = axialPlane(0, centreOf(cell.corners)[0]);
  return growTree({ fileName, cell, dividers: [createDivider(plane, [], false)], isOpen: () => open });
}

/** Where the point entities are, by their index. */
function entityPoints(entities: SourceEntity[]): Map<number, Triple> {
  const points = new Map<number, Triple>();
  for (const [index, entity] of entities.entries()) {
    const origin = numbersIn(entity.keys.origin ?? "");
    const isPlace = origin.length === 3 && origin.every((part) => Math.abs(part) <= LIMITS.mapExtent);
    if (index > 0 && isPlace && !hasShape(entity)) points.set(index, add(origin as Triple, LIFT));
  }
  return points;
}

function cellAround(world: SourceEntity, points: Iterable<Triple>): Cell {
  const shape = shapeBounds(world);
  const { min, max } = boundsOf([shape.min, shape.max, ...points]);
  return boxCell({ min: subtract(min, MARGIN), max: add(max, MARGIN) });
}

/** `_blocksize` is one size or three, and 0 leaves an axis uncut. */
function blockSizeOf({ keys, line }: SourceEntity, rough: Tree, job: Job): Triple {
  const { min, max } = rough.cell;
  const usual = usualBlockSize(rough);
  let sizes = numbersIn(keys["_blocksize"] ?? `${usual}`);
  if ((sizes.length !== 1 && sizes.length !== 3) || !sizes.every((size) => size >= 0)) {
    const cause = `_blocksize is "${keys["_blocksize"]}", but must be one or three sizes. ${usual} is used.`;
    job.warn({ code: "bad-key", message: `${job.fileName}:${line}: ${cause}` });
    sizes = [usual];
  }
  const along = (axis: number) =>
    Math.max((sizes[axis] ?? sizes[0]) || Infinity, (max[axis] - min[axis]) / MOST_BLOCKS);
  return [along(0), along(1), along(2)];
}

function usualBlockSize(rough: Tree): number {
  const cells = leavesOf(rough).flatMap(({ open, cell }) => (open ? [cell] : []));
  const blocksIn = ({ min, max }: Bounds, size: number): number =>
    subtract(max, min).reduce((count, side) => count * Math.max(1, Math.floor(side / size)), 1);
  let size = BLOCK_SIZE;
  while (cells.reduce((added, cell) => added + blocksIn(cell, size) - 1, 0) > MOST_ADDED_LEAVES) size *= 2;
  return size;
}

function numbersIn(text: string): number[] {
  return text.match(/\S+/g)?.map(Number) ?? [];
}

function describeVacancy(fileName: string): string {
  return `${fileName}: No entity stands in the open, so the outside is not known and is kept. Add an info_player_start.`;
}
