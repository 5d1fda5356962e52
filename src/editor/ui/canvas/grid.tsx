import { useViewportStore } from "@xyflow/react";
import type { ReactNode } from "react";

const GAP = 24;

/** The dots behind the graph. Unlike xyflow's, they are moved as it pans, and not painted again. */
export function Grid(): ReactNode {
  const [x, y, zoom] = useViewportStore(({ transform }) => transform);
  const gap = GAP * zoom;
  const style = {
    inset: -gap,
    backgroundSize: `${gap}px ${gap}px`,
    transform: `translate(${x % gap}px, ${y % gap}px)`,
  };
  return <div className="canvas-grid" style={style} />;
}
