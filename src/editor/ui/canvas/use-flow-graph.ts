import { type EdgeChange, type NodeChange, useReactFlowStoreApi } from "@xyflow/react";
import { useCallback, useLayoutEffect, useMemo, useState } from "react";
import type { GraphView, Point } from "../../session.js";
import { useFrame, useSession, useStore } from "../session-context.js";
import { boxesOf, framedBy } from "./boxes.js";
import { FlowGraph, type FlowNode, type FlowNote, type FlowWire } from "./flow-graph.js";
import { arrangeNewcomers } from "./layout.js";

type Change = NodeChange<FlowNode | FlowNote> | EdgeChange<FlowWire>;

export interface ShownGraph {
  readonly nodes: readonly FlowNode[];
  readonly notes: readonly FlowNote[];
  readonly wires: FlowWire[];
  /** Takes what xyflow has selected and moved. */
  readonly apply: (changes: Iterable<Change>) => void;
}

/** The session's graph as xyflow wants it, without the nodes that are not `shown`. A whole drag is one edit. */
export function useFlowGraph(shown: ReadonlySet<string> | undefined): ShownGraph {
  const session = useSession();
  const { attempt } = useFrame();
  const { optionsStore, selectionStore } = useReactFlowStoreApi();
  const view = useStore(session.graph);
  const selection = useStore(session.selection);
  const [graph] = useState(() => new FlowGraph());
  const [dragged, setDragged] = useState<ReadonlyMap<string, Point>>(new Map());
  const selected = useMemo(() => new Set(selection), [selection]);
  const nodes = useMemo(
    () => graph.nodes(view, selected, dragged).filter(({ id }) => !shown || shown.has(id)),
    [graph, view, selected, dragged, shown],
  );
  const notes = useMemo(() => graph.notes(view, selected, dragged), [graph, view, selected, dragged]);
  const wires = useMemo(
    () =>
      graph.wires(view, selected).filter(({ source, target }) => !shown || (shown.has(source) && shown.has(target))),
    [graph, view, selected, shown],
  );

  useLayoutEffect(() => {
    const positions = arrangeNewcomers(view);
    if (positions.size > 0) attempt(() => session.edits.move(positions, { undoable: false }));
  }, [session, attempt, view]);

  const apply = useCallback(
    (changes: Iterable<Change>) => {
      const now = session.graph.get();
      const boxing = selectionStore.getState().userSelectionRect !== null;
      const keys = new Set(session.selection.get());
      const moved = new Map<string, Point>();
      let dragging = false;
      for (const change of changes) {
        if (change.type === "select" && !change.selected) {
          keys.delete(change.id);
        } else if (change.type === "select") {
          // xyflow deselects only what it has been given, which from afar is next to nothing.
          if (!boxing && !optionsStore.getState().multiSelectionActive) keys.clear();
          // A box that is drawn inside a frame is not meant for the frame.
          if (!boxing || now.notes.get(change.id)?.kind !== "frame") keys.add(change.id);
        } else if (change.type === "position" && change.position) {
          dragging ||= change.dragging === true;
          moved.set(change.id, { x: Math.round(change.position.x), y: Math.round(change.position.y) });
        }
      }
      session.select([...keys]);
      if (moved.size === 0) return;
      const all = withFollowers(now, moved, keys);
      if (!dragging) attempt(() => session.edits.move(all));
      setDragged(dragging ? all : new Map());
    },
    [session, attempt, optionsStore, selectionStore],
  );

  return { nodes, notes, wires, apply };
}

/** The rest of the selection goes along with what is moved, and so does all that a moved frame holds. */
function withFollowers(view: GraphView, moved: Map<string, Point>, selected: ReadonlySet<string>): Map<string, Point> {
  const [[leader, to]] = moved;
  const leading = [...moved.keys(), ...(selected.has(leader) ? selected : [])];
  const going = new Set([...leading, ...framedBy(view, leading)]);
  const boxes = boxesOf(view, (key) => going.has(key));
  const from = boxes.get(leader) ?? to;
  return new Map(Array.from(boxes, ([key, { x, y }]) => [key, { x: x + to.x - from.x, y: y + to.y - from.y }]));
}
