// A large graph from afar. An element for each node and wire would make every frame of panning slow, so the graph is
// drawn as a few paths, and xyflow is given only the node under the pointer, to select, drag or open as usual.
import {
  type NodeProps,
  type ReactFlowProps,
  useReactFlow,
  useReactFlowStoreApi,
  useViewportStore,
  ViewportPortal,
} from "@xyflow/react";
import { type MouseEvent, type ReactNode, useMemo, useState } from "react";
import type { Point } from "../../session.js";
import { useSession } from "../session-context.js";
import { titleColour } from "../type-look.js";
import { type Box, overlap } from "./boxes.js";
import { curveOf } from "./curve.js";
import { endsOf, type FlowNode, type FlowWire } from "./flow-graph.js";
import { NODE_WIDTH, type Side } from "./node-shape.js";

const LEAST_WIRE_WIDTH = 4;

export function Overview({ nodes, wires }: { nodes: readonly FlowNode[]; wires: readonly FlowWire[] }): ReactNode {
  const zoom = useViewportStore(({ transform }) => transform[2]);
  const curves = useMemo(() => wirePaths(nodes, wires), [nodes, wires]);
  return (
    <ViewportPortal>
      <svg className="overview" role="img" aria-label={`${nodes.length} components`}>
        <g fill="none" strokeWidth={Math.max(LEAST_WIRE_WIDTH, 1 / zoom)}>
          {Array.from(curves, ([stroke, path]) => (
            <path key={stroke} d={path} style={{ stroke }} />
          ))}
        </g>
        <NodeBoxes nodes={nodes} />
      </svg>
    </ViewportPortal>
  );
}

/** The nodes as boxes, in one SVG path for each colour. */
export function NodeBoxes({ nodes }: { nodes: readonly FlowNode[] }): ReactNode {
  return useMemo(() => {
    const paths = new Map<string, string>();
    for (const { position, data, selected } of nodes) {
      const unselected = data.problem === undefined ? titleColour(data.node.type) : "var(--danger)";
      const fill = selected ? "var(--accent)" : unselected;
      const box = `M${position.x} ${position.y}h${NODE_WIDTH}v${data.shape.height}h${-NODE_WIDTH}z`;
      paths.set(fill, (paths.get(fill) ?? "") + box);
    }
    return Array.from(paths, ([fill, path]) => <path key={fill} d={path} style={{ fill }} />);
  }, [nodes]);
}

/** The node under the pointer, with its name at a size that can be read. */
export function OutlineNode({ data }: NodeProps<FlowNode>): ReactNode {
  const zoom = useViewportStore(({ transform }) => transform[2]);
  return (
    <div className="node-outline" style={{ outlineWidth: 2 / zoom }}>
      <span style={{ scale: 1 / zoom }}>{data.label}</span>
    </div>
  );
}

type PaneProps = Pick<ReactFlowProps, "onPaneMouseMove" | "onPaneClick" | "onSelectionEnd">;

/** The node under the pointer, if any, and the handlers that select among nodes that xyflow does not know. */
export function useOverviewPointer(nodes: readonly FlowNode[]): [FlowNode[], PaneProps & { onSelectionStart(): void }] {
  const session = useSession();
  const flow = useReactFlow();
  const { selectionStore } = useReactFlowStoreApi();
  const [hovered, setHovered] = useState<string>();
  const [corner, setCorner] = useState<Point>();
  const outlines = useMemo(
    () => nodes.filter(({ id }) => id === hovered).map((node): FlowNode => ({ ...node, type: "outline" })),
    [nodes, hovered],
  );

  /** The nodes between the pointer and another point, or just under the pointer. */
  function keysAt({ clientX, clientY }: MouseEvent, other?: Point): string[] {
    const one = flow.screenToFlowPosition({ x: clientX, y: clientY });
    const [xs, ys] = [
      [one.x, (other ?? one).x],
      [one.y, (other ?? one).y],
    ];
    const box = { x: Math.min(...xs), y: Math.min(...ys), right: Math.max(...xs), bottom: Math.max(...ys) };
    return nodes.filter((node) => overlap(boxOf(node), box)).map(({ id }) => id);
  }

  return [
    outlines,
    {
      onPaneMouseMove: (event) => {
        if (event.buttons === 0) setHovered(keysAt(event).at(-1));
      },
      // A finger does not hover first.
      onPaneClick: (event) => session.select(keysAt(event).slice(-1)),
      onSelectionStart() {
        const { startX, startY } = selectionStore.getState().userSelectionRect!;
        setCorner({ x: startX, y: startY });
        session.select([]);
      },
      onSelectionEnd: (event) => session.select([...session.selection.get(), ...keysAt(event, corner)]),
    },
  ];
}

export function boxOf({ position: { x, y }, data }: FlowNode): Box {
  return { x, y, right: x + NODE_WIDTH, bottom: y + data.shape.height };
}

function wirePaths(nodes: readonly FlowNode[], wires: readonly FlowWire[]): Map<string, string> {
  const byKey = new Map(nodes.map((node) => [node.id, node]));
  function slotAt(key: string, side: Side, name: string): Point | undefined {
    const node = byKey.get(key);
    const slot = node?.data.shape.slots.find((each) => each.side === side && each.name === name);
    return node && slot && { x: node.position.x + (side === "output" ? NODE_WIDTH : 0), y: node.position.y + slot.y };
  }
  const paths = new Map<string, string>();
  for (const wire of wires) {
    const { from, output, to, input } = endsOf(wire);
    const [start, end] = [slotAt(from, "output", output), slotAt(to, "input", input)];
    const stroke = wire.selected ? "var(--accent)" : (wire.data?.colour ?? "var(--danger)");
    if (start && end) paths.set(stroke, (paths.get(stroke) ?? "") + curveOf(start, end, wire.data?.lane).path);
  }
  return paths;
}
