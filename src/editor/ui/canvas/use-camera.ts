import { useReactFlow, useReactFlowStoreApi } from "@xyflow/react";
import { useMemo } from "react";
import type { Point, Session } from "../../session.js";
import { NODE_WIDTH, shapeOf } from "./node-shape.js";

export const LEAST_ZOOM = 0.04;
const USUAL_HEIGHT = 140;
const GAP = 40;
const MARGIN = 56;

export interface Camera {
  /** Frames these nodes, or all, from no further than `leastZoom`. */
  readonly fit: (nodes?: readonly string[], leastZoom?: number) => void;
  readonly sees: (node: string) => boolean;
  readonly place: (client?: Point) => Point;
}

export function useCamera(session: Session): Camera {
  const flow = useReactFlow();
  const { viewportStore } = useReactFlowStoreApi();
  return useMemo(() => {
    function boxes(keys?: readonly string[]) {
      const { nodes, definitions } = session.graph.get();
      const wanted = keys && new Set(keys);
      return nodes.flatMap((node) => {
        if (!node.position || wanted?.has(node.key) === false) return [];
        const { x, y } = node.position;
        return [{ x, y, right: x + NODE_WIDTH, bottom: y + shapeOf(node, definitions.get(node.type)).height }];
      });
    }

    function visible() {
      const { width, height, transform } = viewportStore.getState();
      const [x, y, zoom] = transform;
      return { x: -x / zoom, y: -y / zoom, right: (width - x) / zoom, bottom: (height - y) / zoom };
    }

    type Box = ReturnType<typeof visible>;
    const overlap = (a: Box, b: Box) => a.x < b.right && b.x < a.right && a.y < b.bottom && b.y < a.bottom;

    return {
      fit(keys, leastZoom = LEAST_ZOOM) {
        const framed = boxes(keys);
        if (framed.length === 0) return;
        const { x, y, right, bottom } = framed.reduce((all, box) => ({
          x: Math.min(all.x, box.x),
          y: Math.min(all.y, box.y),
          right: Math.max(all.right, box.right),
          bottom: Math.max(all.bottom, box.bottom),
        }));
        const { width, height } = viewportStore.getState();
        const fitting = Math.min((width - 2 * MARGIN) / (right - x), (height - 2 * MARGIN) / (bottom - y), 1);
        const zoom = Math.max(fitting, leastZoom);
        // What is too large to frame is shown from its beginning.
        const left = Math.max((width - (right - x) * zoom) / 2, MARGIN);
        const top = Math.max((height - (bottom - y) * zoom) / 2, MARGIN);
        void flow.setViewport({ x: left - x * zoom, y: top - y * zoom, zoom });
      },
      sees: (node) => boxes([node]).every((box) => overlap(box, visible())),
      place(client) {
        if (client) {
          const { x, y } = flow.screenToFlowPosition(client);
          return { x: Math.round(x), y: Math.round(y) };
        }
        const view = visible();
        const taken = boxes().filter((box) => overlap(box, view));
        const middle = { x: (view.x + view.right - NODE_WIDTH) / 2, y: (view.y + view.bottom - USUAL_HEIGHT) / 2 };
        const distance = ({ x, y }: Point) => Math.hypot(x - middle.x, y - middle.y);
        const step = Math.max(GAP, (view.right - view.x) / 40);
        let best: Point | undefined;
        for (let y = view.y + GAP; y + USUAL_HEIGHT < view.bottom; y += step) {
          for (let x = view.x + GAP; x + NODE_WIDTH < view.right; x += step) {
            if (best && distance({ x, y }) >= distance(best)) continue;
            const room = { x: x - GAP, y: y - GAP, right: x + NODE_WIDTH + GAP, bottom: y + USUAL_HEIGHT + GAP };
            if (!taken.some((box) => overlap(box, room))) best = { x, y };
          }
        }
        const { x, y } = best ?? middle;
        return { x: Math.round(x), y: Math.round(y) };
      },
    };
  }, [session, flow, viewportStore]);
}
