import type { EdgeChange, NodeChange, ReactFlowProps } from "@xyflow/react";
import { useCallback, useLayoutEffect, useMemo, useState } from "react";
import type { Point } from "../../session.js";
import { useFrame, useSession, useStore } from "../session-context.js";
import { FlowGraph, type FlowNode, type FlowWire } from "./flow-graph.js";
import { arrangeNewcomers } from "./layout.js";

/** Hands xyflow the session's graph, and the session what is selected and moved. A whole drag is one edit. */
export function useFlowGraph(): ReactFlowProps<FlowNode, FlowWire> {
  const session = useSession();
  const { attempt } = useFrame();
  const view = useStore(session.graph);
  const selection = useStore(session.selection);
  const [graph] = useState(() => new FlowGraph());
  const [dragged, setDragged] = useState<ReadonlyMap<string, Point>>(new Map());
  const selected = useMemo(() => new Set(selection), [selection]);
  const nodes = useMemo(() => graph.nodes(view, selected, dragged), [graph, view, selected, dragged]);
  const edges = useMemo(() => graph.wires(view, selected), [graph, view, selected]);

  useLayoutEffect(() => {
    const positions = arrangeNewcomers(view);
    if (positions.size > 0) attempt(() => session.edits.move(positions, { undoable: false }));
  }, [session, attempt, view]);

  const apply = useCallback(
    (changes: Iterable<NodeChange<FlowNode> | EdgeChange<FlowWire>>) => {
      const keys = new Set(session.selection.get());
      const moved = new Map<string, Point>();
      let selecting = false;
      let dragging = false;
      for (const change of changes) {
        if (change.type === "select") {
          selecting = true;
          if (change.selected) keys.add(change.id);
          else keys.delete(change.id);
        } else if (change.type === "position" && change.position) {
          dragging ||= change.dragging === true;
          moved.set(change.id, { x: Math.round(change.position.x), y: Math.round(change.position.y) });
        }
      }
      if (selecting) session.select([...keys]);
      if (moved.size === 0) return;
      if (!dragging) attempt(() => session.edits.move(moved));
      setDragged(dragging ? moved : new Map());
    },
    [session, attempt],
  );

  return { nodes, edges, onNodesChange: apply, onEdgesChange: apply };
}
