import type { GraphNode, Point, Session } from "../session.js";
import { type Box, boxAround, boxesOf, framedBy } from "./canvas/boxes.js";
import { arrange, cornerBelow } from "./canvas/layout.js";
import type { Showing } from "./canvas/node-filter.js";
import type { Camera } from "./canvas/use-camera.js";
import type { Frame } from "./session-context.js";

const DUPLICATE_OFFSET = 40;
const FRAME_MARGIN = 32;
const FRAME_SIZE = { width: 560, height: 320 };
const NOTE_SIZE = { width: 224, height: 96 };

export function selectedNodes(session: Session): GraphNode[] {
  const selected = new Set(session.selection.get());
  return session.graph.get().nodes.filter(({ key }) => selected.has(key));
}

/** The selected nodes and notes, by their keys. */
export function selectedBoxes(session: Session): Map<string, Box> {
  const selected = new Set(session.selection.get());
  return boxesOf(session.graph.get(), (key) => selected.has(key));
}

export function keysOf(nodes: readonly GraphNode[]): string[] {
  return nodes.map(({ key }) => key);
}

function cornerOf(nodes: readonly GraphNode[]): Point {
  const [first = { x: 0, y: 0 }, ...rest] = nodes.flatMap(({ position }) => position ?? []);
  return rest.reduce((corner, { x, y }) => ({ x: Math.min(corner.x, x), y: Math.min(corner.y, y) }), first);
}

export function removeSelection(session: Session, { notify }: Frame): void {
  const notice = session.edits.remove(session.selection.get());
  if (notice !== undefined) notify(notice);
}

export function duplicateSelection(session: Session): void {
  const boxes = selectedBoxes(session);
  if (boxes.size === 0) return;
  const { x, y } = boxAround([...boxes.values()]);
  const text = session.edits.copy([...boxes.keys()]);
  session.select(session.edits.paste(text, { x: x + DUPLICATE_OFFSET, y: y + DUPLICATE_OFFSET }));
}

/** Lays out the selected nodes where they stand, or with fewer than two selected, all that no frame holds. */
export function arrangeSelection(session: Session, camera: Camera): void {
  const view = session.graph.get();
  const selected = selectedNodes(session);
  if (selected.length > 1) return session.edits.move(arrange(view, selected, cornerOf(selected)));
  const framed = framedBy(view, view.notes.keys());
  const nodes = view.nodes.filter(({ key }) => !framed.has(key));
  const corner = cornerBelow(view, (key) => framed.has(key) || view.notes.has(key)) ?? cornerOf(nodes);
  session.edits.move(arrange(view, nodes, corner));
  camera.fit();
}

/** All that is shown: a filter keeps what it hides from being deleted unseen. */
export function selectAll(session: Session, { filter }: Camera): void {
  const { nodes, notes } = session.graph.get();
  session.select([...keysOf(nodes), ...notes.keys()].filter(filter.shows));
}

export function filterNodes(camera: Camera, showing: Showing): void {
  camera.filter.show(showing);
  camera.fit();
}

export function toggleFilter(camera: Camera, showing: Showing): void {
  filterNodes(camera, camera.filter.filtered.get().showing === showing ? "all" : showing);
}

export function addNote(session: Session, at: Point): void {
  session.select([session.edits.addNote({ kind: "note", ...at, ...NOTE_SIZE, text: "" })]);
}

/** Around the selection, or with nothing selected at a point. */
export function addFrame(session: Session, at: Point): void {
  const boxes = [...selectedBoxes(session).values()];
  let box = { ...at, ...FRAME_SIZE };
  if (boxes.length > 0) {
    const { x, y, right, bottom } = boxAround(boxes);
    const size = { width: right - x + 2 * FRAME_MARGIN, height: bottom - y + 2 * FRAME_MARGIN };
    box = { x: x - FRAME_MARGIN, y: y - FRAME_MARGIN, ...size };
  }
  session.select([session.edits.addNote({ kind: "frame", ...box, text: "" })]);
}

export function showSelection(session: Session, camera: Camera): void {
  const keys = [...selectedBoxes(session).keys()];
  camera.fit(keys.length > 0 ? keys : undefined);
}

export function openSelection(session: Session): void {
  const [node] = selectedNodes(session);
  if (node) session.edits.open(node.key);
}

/** Drops the selection, or with none, leaves the open composite. */
export function backOut(session: Session): void {
  const { path } = session.graph.get();
  if (session.selection.get().length > 0) session.select([]);
  else if (path.length > 0) session.edits.close(path.length - 1);
}

export function togglePause({ debug }: Session): void {
  if (debug.status.get().paused) debug.resume();
  else debug.pause();
}
