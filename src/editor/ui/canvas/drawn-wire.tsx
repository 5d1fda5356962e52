import type { ConnectionLineComponentProps } from "@xyflow/react";
import type { ReactNode } from "react";
import { useSession } from "../session-context.js";
import { typeColour } from "../type-look.js";
import { curveOf } from "./curve.js";
import type { FlowNode, FlowNote } from "./flow-graph.js";
import { endAt, refusalOf } from "./loose-end.js";

const LABEL_WIDTH = 280;

/** The wire under the pointer. Over a slot that will not take it, it says why. */
export function DrawnWire(props: ConnectionLineComponentProps<FlowNode | FlowNote>): ReactNode {
  const { edits } = useSession();
  const held = endAt(props.fromHandle);
  const over = props.toHandle && endAt(props.toHandle);
  const atStart = over?.node === held.node && over.side === held.side && over.slot === held.slot;
  const refusal = over && !atStart && props.connectionStatus !== "valid" ? refusalOf(edits, held, over) : undefined;
  const { slots } = (props.fromNode.data as FlowNode["data"]).shape;
  const slot = slots.find(({ side, name }) => side === held.side && name === held.slot);
  const start = { x: props.fromX, y: props.fromY };
  const pointer = { x: props.toX, y: props.toY };
  const { path } = held.side === "output" ? curveOf(start, pointer) : curveOf(pointer, start);
  // On the side that the wire comes from, which is surely in view.
  const labelLeft = pointer.x < start.x ? pointer.x : pointer.x - LABEL_WIDTH;
  return (
    <>
      <path className="wire-line" d={path} style={{ stroke: refusal ? "var(--danger)" : typeColour(slot?.type) }} />
      {refusal && (
        <foreignObject x={labelLeft} y={pointer.y + 18} width={LABEL_WIDTH} height={160}>
          <div className="wire-refusal">{refusal}</div>
        </foreignObject>
      )}
    </>
  );
}
