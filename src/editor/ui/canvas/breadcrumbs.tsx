import type { ReactNode } from "react";
import { useSession } from "../session-context.js";

/** The way back out of the composites that are open. */
export function Breadcrumbs({ path }: { path: readonly string[] }): ReactNode {
  const { edits } = useSession();
  if (path.length === 0) return null;
  return (
    <nav className="canvas-card breadcrumbs" aria-label="Open composites">
      {["Graph", ...path].map((name, depth) => (
        <button
          key={depth}
          className="quiet"
          aria-current={depth === path.length ? "location" : undefined}
          onClick={() => edits.close(depth)}
        >
          {name}
        </button>
      ))}
    </nav>
  );
}
