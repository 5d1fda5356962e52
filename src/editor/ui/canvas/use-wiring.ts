import type { ReactFlowProps } from "@xyflow/react";
import { useMemo } from "react";
import type { Point, Session } from "../../session.js";
import { useFrame, useSession } from "../session-context.js";
import { endsOf, type FlowNode, type FlowNote, type FlowWire } from "./flow-graph.js";
import { endAt, type LooseEnd, refusalOf, wireBetween } from "./loose-end.js";

/** What xyflow is to do when wires are drawn and moved. `onLoose` hears of one dropped on the empty canvas. */
export function useWiring(onLoose: (at: Point, end: LooseEnd) => void): ReactFlowProps<FlowNode | FlowNote, FlowWire> {
  const session = useSession();
  const { attempt, notify } = useFrame();
  return useMemo(() => {
    const { edits } = session;
    let moving = false;
    return {
      isValidConnection: (link) => edits.refusal(endsOf(link)) === undefined,
      onConnect: (link) => void attempt(() => edits.connect(endsOf(link))),
      onReconnectStart: () => void (moving = true),
      onReconnect: (wire, link) => attempt(() => edits.changeWire(wire.id, endsOf(link))),
      onReconnectEnd(event, wire, _side, { toHandle }) {
        moving = false;
        if (!toHandle && isOverCanvas(event)) attempt(() => edits.remove([wire.id]));
      },
      onConnectEnd(event, { isValid, fromHandle, toHandle }) {
        if (isValid || !fromHandle) return;
        const held = endAt(fromHandle);
        if (toHandle) {
          const over = endAt(toHandle);
          const atStart = over.node === held.node && over.side === held.side && over.slot === held.slot;
          const refusal = atStart ? undefined : refusalOf(edits, held, over);
          if (refusal) notify(refusal);
        } else if (!moving && event instanceof MouseEvent) {
          const node = nodeUnder(event);
          if (isOverCanvas(event)) onLoose({ x: event.clientX, y: event.clientY }, held);
          else if (node !== undefined && node !== held.node) attempt(() => joinTo(node, held));
        }
      },
    };

    function joinTo(node: string, held: LooseEnd): void {
      if (!connectFirstFit(session, held, node)) notify(`No slot there fits "${held.slot}".`);
    }
  }, [session, attempt, notify, onLoose]);
}

/** Wires a loose end to the first slot of a node that takes it. One that carries the value comes before a signal. */
export function connectFirstFit(session: Session, held: LooseEnd, node: string): boolean {
  const { nodes, definitions } = session.graph.get();
  const definition = definitions.get(nodes.find(({ key }) => key === node)?.type ?? "");
  const side = held.side === "input" ? "output" : "input";
  const ends = Object.entries(definition?.[`${side}s`] ?? {})
    .sort(([, a], [, b]) => (side === "input" ? Number(a.kind === "signal") - Number(b.kind === "signal") : 0))
    .map(([slot]) => wireBetween(held, { node, side, slot }))
    .find((candidate) => session.edits.refusal(candidate) === undefined);
  if (ends) session.edits.connect(ends);
  return ends !== undefined;
}

export function isOverCanvas(event: Event): boolean {
  const [target] = event.composedPath();
  return target instanceof Element && target.classList.contains("react-flow__pane");
}

function nodeUnder(event: Event): string | undefined {
  const [target] = event.composedPath();
  return target instanceof Element ? target.closest<HTMLElement>(".react-flow__node-component")?.dataset.id : undefined;
}
