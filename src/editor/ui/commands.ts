import type { GraphNode, Point, Session } from "../session.js";
import { arrange } from "./canvas/layout.js";
import type { Camera } from "./canvas/use-camera.js";
import type { Frame } from "./session-context.js";

const DUPLICATE_OFFSET = 40;

export function selectedNodes(session: Session): GraphNode[] {
  const selected = new Set(session.selection.get());
  return session.graph.get().nodes.filter(({ key }) => selected.has(key));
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
  const nodes = selectedNodes(session);
  if (nodes.length === 0) return;
  const { x, y } = cornerOf(nodes);
  const text = session.edits.copy(keysOf(nodes));
  session.select(session.edits.paste(text, { x: x + DUPLICATE_OFFSET, y: y + DUPLICATE_OFFSET }));
}

/** Lays out the selected nodes where they stand, or with fewer than two selected, the whole graph. */
export function arrangeSelection(session: Session, camera: Camera): void {
  const view = session.graph.get();
  const selected = selectedNodes(session);
  const nodes = selected.length > 1 ? selected : view.nodes;
  if (nodes.length === 0) return;
  session.edits.move(arrange(view, nodes, cornerOf(nodes)));
  if (nodes === view.nodes) camera.fit();
}

export function showSelection(session: Session, camera: Camera): void {
  const nodes = selectedNodes(session);
  camera.fit(nodes.length > 0 ? keysOf(nodes) : undefined);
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
