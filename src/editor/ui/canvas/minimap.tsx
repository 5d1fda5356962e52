import { Panel, useReactFlow, useViewportStore } from "@xyflow/react";
import { type PointerEvent, type ReactNode, useMemo } from "react";
import { titleColour } from "../type-look.js";
import type { FlowNode } from "./flow-graph.js";
import { NODE_WIDTH } from "./node-shape.js";

const WIDTH = 168;
const HEIGHT = 104;
const FILLED = 0.85;
const MOST_SCALE = 0.12;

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
  const paths = useMemo(() => pathsOf(nodes), [nodes]);
  const { x, y, scale } = projection;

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
          {Array.from(paths, ([fill, path]) => (
            <path key={fill} d={path} style={{ fill }} />
          ))}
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
  let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity];
  for (const { position, data } of nodes) {
    left = Math.min(left, position.x);
    top = Math.min(top, position.y);
    right = Math.max(right, position.x + NODE_WIDTH);
    bottom = Math.max(bottom, position.y + data.shape.height);
  }
  const scale = Math.min((FILLED * WIDTH) / (right - left), (FILLED * HEIGHT) / (bottom - top), MOST_SCALE);
  return { x: (WIDTH - (left + right) * scale) / 2, y: (HEIGHT - (top + bottom) * scale) / 2, scale };
}

/** One path for each colour. */
function pathsOf(nodes: readonly FlowNode[]): Map<string, string> {
  const paths = new Map<string, string>();
  for (const { position, data, selected } of nodes) {
    const fill = selected ? "var(--accent)" : titleColour(data.node.type);
    const box = `M${position.x} ${position.y}h${NODE_WIDTH}v${data.shape.height}h${-NODE_WIDTH}z`;
    paths.set(fill, (paths.get(fill) ?? "") + box);
  }
  return paths;
}
