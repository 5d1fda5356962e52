import type { ReactNode } from "react";
import { useFrame, useSession, useStore } from "../session-context.js";

/** The map's entities that have been deleted, to bring back. */
export function DeletedEntities(): ReactNode {
  const session = useSession();
  const { attempt, addNode } = useFrame();
  const { deleted } = useStore(session.graph);
  if (deleted.length === 0) return null;
  return (
    <>
      <h3>Deleted from the level</h3>
      {deleted.map(({ label, type }) => (
        <div key={label} className="named-action">
          <span>
            {label} {!label.startsWith(type) && <small className="muted">{type}</small>}
          </span>
          <button
            type="button"
            aria-label={`Bring back ${label}`}
            onClick={() => attempt(() => addNode(type, (position) => session.edits.bringBack(label, position)))}
          >
            Bring back
          </button>
        </div>
      ))}
    </>
  );
}
