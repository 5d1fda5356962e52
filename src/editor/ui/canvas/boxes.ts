import type { GraphNode, GraphView, Note, Point } from "../../session.js";
import { NODE_WIDTH, shapeOf } from "./node-shape.js";

const GAP = 40;

/** A rectangle of the canvas. */
export interface Box extends Point {
  readonly right: number;
  readonly bottom: number;
}

export function overlap(a: Box, b: Box): boolean {
  return a.x < b.right && b.x < a.right && a.y < b.bottom && b.y < a.bottom;
}

/** There must be at least one. */
export function boxAround(boxes: readonly Box[]): Box {
  return boxes.reduce((all, box) => ({
    x: Math.min(all.x, box.x),
    y: Math.min(all.y, box.y),
    right: Math.max(all.right, box.right),
    bottom: Math.max(all.bottom, box.bottom),
  }));
}

export function noteBox({ x, y, width, height }: Note): Box {
  return { x, y, right: x + width, bottom: y + height };
}

/** The boxes of the nodes and notes that have a place, and whose keys pass. */
export function boxesOf(view: GraphView, passes: (key: string) => boolean = () => true): Map<string, Box> {
  const boxes = new Map<string, Box>();
  for (const node of view.nodes) if (node.position && passes(node.key)) boxes.set(node.key, nodeBox(view, node));
  for (const [key, note] of view.notes) if (passes(key)) boxes.set(key, noteBox(note));
  return boxes;
}

/** What these frames hold: the nodes whose middle is in one, and the notes and frames that lie wholly in one. */
export function framedBy(view: GraphView, keys: Iterable<string>): Set<string> {
  const notes = [...keys].flatMap((key) => view.notes.get(key) ?? []);
  const frames = notes.filter(({ kind }) => kind === "frame").map(noteBox);
  const framed = new Set<string>();
  if (frames.length === 0) return framed;
  for (const [key, box] of boxesOf(view)) {
    const [x, y] = [(box.x + box.right) / 2, (box.y + box.bottom) / 2];
    const part = view.notes.has(key) ? box : { x, y, right: x, bottom: y };
    if (frames.some((frame) => holds(frame, part))) framed.add(key);
  }
  return framed;
}

export function holds(outer: Box, inner: Box): boolean {
  return outer.x <= inner.x && outer.y <= inner.y && outer.right >= inner.right && outer.bottom >= inner.bottom;
}

/** The corner for a box that keeps clear of those that are taken: in view if there is room, and near its middle. */
export function freePlace(view: Box, taken: readonly Box[], { width, height }: Pick<Note, "width" | "height">): Point {
  const boxAt = ({ x, y }: Point, gap = 0): Box => ({
    x: x - gap,
    y: y - gap,
    right: x + width + gap,
    bottom: y + height + gap,
  });
  const middle = { x: (view.x + view.right - width) / 2, y: (view.y + view.bottom - height) / 2 };
  // A free place is the middle, or lies against something that is in the way.
  const beside = taken.flatMap((box) => {
    const sides = [box.x - GAP - width, box.right + GAP].flatMap((x) => [middle.y, box.y].map((y) => ({ x, y })));
    const ends = [box.y - GAP - height, box.bottom + GAP].flatMap((y) => [middle.x, box.x].map((x) => ({ x, y })));
    return [...sides, ...ends];
  });
  const places = [middle, ...beside].map((at) => ({
    at,
    isHidden: !holds(view, boxAt(at)),
    distance: Math.hypot(at.x - middle.x, at.y - middle.y),
  }));
  places.sort((a, b) => Number(a.isHidden) - Number(b.isHidden) || a.distance - b.distance);
  // The place beneath the lowest box is always free.
  const { x, y } = places.find(({ at }) => !taken.some((box) => overlap(box, boxAt(at, GAP / 2))))!.at;
  return { x: Math.round(x), y: Math.round(y) };
}

function nodeBox({ definitions }: GraphView, node: GraphNode): Box {
  const { x, y } = node.position!;
  return { x, y, right: x + NODE_WIDTH, bottom: y + shapeOf(node, definitions.get(node.type)).height };
}
