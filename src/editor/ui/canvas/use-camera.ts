import { useReactFlow, useReactFlowStoreApi } from "@xyflow/react";
import { useEffect, useMemo } from "react";
import type { Point, Session } from "../../session.js";
import { type Box, boxAround, boxesOf, freePlace, overlap } from "./boxes.js";
import { NodeFilter } from "./node-filter.js";
import { NODE_WIDTH } from "./node-shape.js";

export const LEAST_ZOOM = 0.04;
const USUAL_HEIGHT = 140;
const MARGIN = 56;
const PAN_MARGIN = 16;

/** What part of the graph is in view. */
export interface Camera {
  readonly filter: NodeFilter;
  /** Frames these nodes and notes, or all that are shown, from no further than `leastZoom`. */
  readonly fit: (nodes?: readonly string[], leastZoom?: number) => void;
  readonly sees: (node: string) => boolean;
  /** Moves the view as little as will show all of a node. */
  readonly panTo: (node: string) => void;
  /** Where a point of the window lies. Without one, a free place for a node of this height. */
  readonly place: (client?: Point, height?: number) => Point;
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
      panTo(node) {
        const [box, view] = [boxAround(boxes([node])), visible()];
        const { x, y, zoom } = flow.getViewport();
        const gap = PAN_MARGIN / zoom;
        const across = Math.max(view.x + gap - box.x, Math.min(0, view.right - gap - box.right));
        const down = Math.max(view.y + gap - box.y, Math.min(0, view.bottom - gap - box.bottom));
        void flow.setViewport({ x: x + across * zoom, y: y + down * zoom, zoom });
      },
      place(client, height = USUAL_HEIGHT) {
        if (client) {
          const { x, y } = flow.screenToFlowPosition(client);
          return { x: Math.round(x), y: Math.round(y) };
        }
        const graph = session.graph.get();
        const solid = boxesOf(graph, (key) => graph.notes.get(key)?.kind !== "frame");
        return freePlace(visible(), [...solid.values()], { width: NODE_WIDTH, height });
      },
    };
  }, [session, filter, flow, viewportStore]);
}
