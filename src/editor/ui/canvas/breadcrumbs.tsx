import type { ReactNode } from "react";
import { useSession, useStore } from "../session-context.js";

/** The way back out of the composites that are open. Each is named by the use that it was opened from. */
export function Breadcrumbs(): ReactNode {
  const { edits, graph } = useSession();
  const { path, uses } = useStore(graph);
  if (path.length === 0) return null;
  return (
    <nav className="canvas-card breadcrumbs" aria-label="Open composites">
      {["Graph", ...uses].map((name, depth) => (
        <button
          key={depth}
          className="quiet"
          aria-current={depth === path.length ? "location" : undefined}
          title={depth > 0 ? `A use of ${path[depth - 1]}` : undefined}
          onClick={() => edits.close(depth)}
        >
          {name}
        </button>
      ))}
    </nav>
  );
}
