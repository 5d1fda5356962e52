import { graphlib, layout } from "@dagrejs/dagre";
import type { GraphNode, GraphView, Point } from "../../session.js";
import { boxAround, boxesOf } from "./boxes.js";
import { NODE_WIDTH, shapeOf, slotUses } from "./node-shape.js";

const COLUMN_GAP = 120;
const ROW_GAP = 32;
const ISLAND_GAP = 64;
const ASPECT = 1.6;
/** Dagre untangles wires well, but takes seconds over more nodes or wires than this. */
const MOST_FOR_DAGRE = 150;

interface Block {
  readonly key: string;
  readonly height: number;
  readonly next: Set<Block>;
  readonly previous: Set<Block>;
  x: number;
  y: number;
}

/** Places these nodes so that wires run from left to right, in a block whose top left corner is `origin`. */
export function arrange(view: GraphView, nodes: readonly GraphNode[], origin: Point): Map<string, Point> {
  const boxes = blocksOf(view, nodes);
  const area = boxes.reduce((sum, box) => sum + (NODE_WIDTH + COLUMN_GAP) * (box.height + ISLAND_GAP), 0);
  const width = Math.max(Math.sqrt(area * ASPECT), 3 * (NODE_WIDTH + COLUMN_GAP));
  const positions = new Map<string, Point>();
  const shelf = { x: 0, y: 0, height: 0 };
  let spent = 0;
  const isLarge = sizeOf(boxes.filter(({ next }) => next.size > 0)) > MOST_FOR_DAGRE;
  for (const island of islandsOf(boxes)) {
    const size = sizeOf(island);
    // A tree's wires do not cross in plain columns, so a large graph saves dagre for the islands that need it.
    const isTree =
      island.every(({ previous }) => previous.size <= 1) && island.some(({ previous }) => previous.size === 0);
    if (island.length > 1 && !(isLarge && isTree) && spent + size <= MOST_FOR_DAGRE) {
      spent += size;
      untangle(island);
    } else {
      stackInColumns(island, width);
    }
    const right = island.reduce((most, box) => Math.max(most, box.x + NODE_WIDTH), 0);
    const bottom = island.reduce((most, box) => Math.max(most, box.y + box.height), 0);
    if (shelf.x > 0 && shelf.x + right > width) {
      Object.assign(shelf, { x: 0, y: shelf.y + shelf.height + ISLAND_GAP, height: 0 });
    }
    for (const { key, x, y } of island) {
      positions.set(key, { x: Math.round(origin.x + shelf.x + x), y: Math.round(origin.y + shelf.y + y) });
    }
    shelf.x += right + COLUMN_GAP;
    shelf.height = Math.max(shelf.height, bottom);
  }
  return positions;
}

/** Places the nodes that have no place yet, below those that have. */
export function arrangeNewcomers(view: GraphView): Map<string, Point> {
  const newcomers = view.nodes.filter((node) => !node.position);
  if (newcomers.length === 0) return new Map();
  return arrange(view, newcomers, cornerBelow(view, () => true) ?? { x: 0, y: 0 });
}

/** A free corner beneath the nodes and notes whose keys pass, if any do. */
export function cornerBelow(view: GraphView, passes: (key: string) => boolean): Point | undefined {
  const placed = [...boxesOf(view, passes).values()];
  if (placed.length === 0) return undefined;
  const { x, bottom } = boxAround(placed);
  return { x, y: bottom + ISLAND_GAP };
}

function blocksOf(view: GraphView, nodes: readonly GraphNode[]): Block[] {
  const uses = slotUses(view);
  const boxes = new Map<string, Block>();
  for (const node of nodes) {
    const { height } = shapeOf(node, view.definitions.get(node.type), uses.get(node.key));
    boxes.set(node.key, { key: node.key, height, next: new Set(), previous: new Set(), x: 0, y: 0 });
  }
  for (const wire of view.wires) {
    const from = boxes.get(wire.from);
    const to = boxes.get(wire.to);
    // Of two wires that run both ways, the older says which way is forward.
    if (!from || !to || from === to || to.next.has(from)) continue;
    from.next.add(to);
    to.previous.add(from);
  }
  return [...boxes.values()];
}

/** The count of their nodes or of their wires, whichever is greater. */
function sizeOf(blocks: readonly Block[]): number {
  const wires = blocks.reduce((sum, { next }) => sum + next.size, 0);
  return Math.max(blocks.length, wires);
}

/** The groups that wires hold together, largest first. */
function islandsOf(boxes: readonly Block[]): Block[][] {
  const unvisited = new Set(boxes);
  const islands: Block[][] = [];
  for (const first of unvisited) {
    const island = new Set([first]);
    for (const box of island) {
      unvisited.delete(box);
      for (const neighbour of [...box.next, ...box.previous]) island.add(neighbour);
    }
    islands.push([...island]);
  }
  return islands.sort((a, b) => b.length - a.length);
}

function untangle(island: readonly Block[]): void {
  const graph = new graphlib.Graph().setGraph({ rankdir: "LR", ranksep: COLUMN_GAP, nodesep: ROW_GAP });
  const labels = island.map(({ height }) => ({ width: NODE_WIDTH, height, x: 0, y: 0 }));
  for (const [index, label] of labels.entries()) graph.setNode(`${index}`, label);
  for (const [index, box] of island.entries()) {
    for (const next of box.next) graph.setEdge(`${index}`, `${island.indexOf(next)}`, {});
  }
  layout(graph);
  for (const [index, box] of island.entries()) {
    box.x = labels[index].x - NODE_WIDTH / 2;
    box.y = labels[index].y - box.height / 2;
  }
}

/** A column for each step from a source. Tall columns are split, and long rows wrap like text. */
function stackInColumns(island: readonly Block[], width: number): void {
  const steps = new Map<Block, number>();
  const columns: Block[][] = [];
  for (const source of [...island.filter((box) => box.previous.size === 0), ...island]) {
    if (steps.has(source)) continue;
    steps.set(source, 0);
    const reached = [source];
    for (const box of reached) {
      const step = steps.get(box)!;
      (columns[step] ??= []).push(box);
      const fresh = [...box.next].filter((next) => !steps.has(next));
      for (const next of fresh) steps.set(next, step + 1);
      reached.push(...fresh);
    }
  }
  const pen = { x: 0, y: 0, top: 0, bottom: 0 };
  const startColumn = () => {
    pen.x += NODE_WIDTH + COLUMN_GAP;
    if (pen.x > width) Object.assign(pen, { x: 0, top: pen.bottom + ISLAND_GAP });
    pen.y = pen.top;
  };
  for (const column of columns) {
    for (const box of column) {
      if (pen.y - pen.top > width / ASPECT) startColumn();
      box.x = pen.x;
      box.y = pen.y;
      pen.bottom = Math.max(pen.bottom, pen.y + box.height);
      pen.y += box.height + ROW_GAP;
    }
    startColumn();
  }
}
