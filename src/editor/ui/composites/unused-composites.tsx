import type { ReactNode } from "react";
import { useFrame, useSession, useStore } from "../session-context.js";

/** The composites that nothing uses, to delete. */
export function UnusedComposites(): ReactNode {
  const { graph, edits } = useSession();
  const { attempt } = useFrame();
  const { unused } = useStore(graph);
  if (unused.length === 0) return null;
  return (
    <>
      <h3>Unused composites</h3>
      {unused.map((name) => (
        <div key={name} className="named-action">
          <span>{name}</span>
          <button
            type="button"
            aria-label={`Delete ${name}`}
            onClick={() => attempt(() => edits.removeComposite(name))}
          >
            Delete
          </button>
        </div>
      ))}
    </>
  );
}
