import { Panel, useReactFlow, useViewportStore } from "@xyflow/react";
import { type PointerEvent, type ReactNode, useMemo } from "react";
import { boxAround, holds } from "./boxes.js";
import type { FlowNode } from "./flow-graph.js";
import { boxOf, NodeBoxes } from "./overview.js";

const WIDTH = 168;
const HEIGHT = 104;
const FILLED = 0.85;
const MOST_SCALE = 0.12;
/** So few nodes need no map while they are all in view, and it might cover one. */
const FEW_NODES = 30;

/** Takes a point of the canvas to one of the minimap. */
interface Projection {
  readonly x: number;
  readonly y: number;
  readonly scale: number;
}

/** The whole graph in small; a click or drag moves the view. Unlike xyflow's, it is not drawn again while panning. */
export function Minimap({ nodes }: { nodes: readonly FlowNode[] }): ReactNode {
  const flow = useReactFlow();
  const projection = useMemo(() => projectionOf(nodes), [nodes]);
  const { x, y, scale } = projection;
  const isNeeded = useViewportStore(({ width, height, transform: [left, top, zoom] }) => {
    const view = { x: -left / zoom, y: -top / zoom, right: (width - left) / zoom, bottom: (height - top) / zoom };
    return nodes.length > FEW_NODES || !nodes.every((node) => holds(view, boxOf(node)));
  });
  if (!isNeeded) return null;

  function steer(event: PointerEvent): void {
    if (event.buttons !== 1) return;
    event.currentTarget.setPointerCapture(event.pointerId);
    const { left, top } = event.currentTarget.getBoundingClientRect();
    void flow.setCenter((event.clientX - left - x) / scale, (event.clientY - top - y) / scale, {
      zoom: flow.getZoom(),
    });
  }

  return (
    <Panel position="bottom-right" className="canvas-card minimap" onPointerDown={steer} onPointerMove={steer}>
      <svg width={WIDTH} height={HEIGHT} aria-label="Minimap">
        <g transform={`translate(${x} ${y}) scale(${scale})`}>
          <NodeBoxes nodes={nodes} />
        </g>
      </svg>
      <ViewFrame {...projection} />
    </Panel>
  );
}

function ViewFrame({ x, y, scale }: Projection): ReactNode {
  const { width, height, transform } = useViewportStore((viewport) => viewport);
  const shrink = scale / transform[2];
  const shift = `translate(${x - transform[0] * shrink}px, ${y - transform[1] * shrink}px)`;
  return <div className="minimap-view" style={{ width: width * shrink, height: height * shrink, transform: shift }} />;
}

function projectionOf(nodes: readonly FlowNode[]): Projection {
  const { x: left, y: top, right, bottom } = boxAround(nodes.map(boxOf));
  const scale = Math.min((FILLED * WIDTH) / (right - left), (FILLED * HEIGHT) / (bottom - top), MOST_SCALE);
  return { x: (WIDTH - (left + right) * scale) / 2, y: (HEIGHT - (top + bottom) * scale) / 2, scale };
}
