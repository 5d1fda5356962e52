import { useReactFlow, useReactFlowStoreApi } from "@xyflow/react";
import { useEffect, useMemo } from "react";
import type { Point, Session } from "../../session.js";
import { type Box, boxAround, boxesOf, overlap } from "./boxes.js";
import { NodeFilter } from "./node-filter.js";
import { NODE_WIDTH } from "./node-shape.js";

export const LEAST_ZOOM = 0.04;
const USUAL_HEIGHT = 140;
const GAP = 40;
const MARGIN = 56;

/** What part of the graph is in view. */
export interface Camera {
  readonly filter: NodeFilter;
  /** Frames these nodes and notes, or all that are shown, from no further than `leastZoom`. */
  readonly fit: (nodes?: readonly string[], leastZoom?: number) => void;
  readonly sees: (node: string) => boolean;
  readonly place: (client?: Point) => Point;
}

export function useCamera(session: Session): Camera {
  const flow = useReactFlow();
  const { viewportStore } = useReactFlowStoreApi();
  const filter = useMemo(() => new NodeFilter(session), [session]);
  useEffect(() => filter.follow(), [filter]);
  return useMemo(() => {
    function boxes(keys?: readonly string[]): Box[] {
      const wanted = keys && new Set(keys);
      return [...boxesOf(session.graph.get(), wanted ? (key) => wanted.has(key) : filter.shows).values()];
    }

    function visible(): Box {
      const { width, height, transform } = viewportStore.getState();
      const [x, y, zoom] = transform;
      return { x: -x / zoom, y: -y / zoom, right: (width - x) / zoom, bottom: (height - y) / zoom };
    }

    return {
      filter,
      fit(keys, leastZoom = LEAST_ZOOM) {
        const framed = boxes(keys);
        if (framed.length === 0) return;
        const { x, y, right, bottom } = boxAround(framed);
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
        const graph = session.graph.get();
        const solid = boxesOf(graph, (key) => graph.notes.get(key)?.kind !== "frame");
        const taken = [...solid.values()].filter((box) => overlap(box, view));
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
  }, [session, filter, flow, viewportStore]);
}
