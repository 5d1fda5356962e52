import type { ReactNode } from "react";
import { addFrame, addNote, filterNodes } from "../commands.js";
import { IconButton } from "../icon.js";
import { useFrame, useSession, useStore } from "../session-context.js";
import type { Showing } from "./node-filter.js";
import type { Camera } from "./use-camera.js";

/** What keeps a large graph readable: the search, the filter, frames and notes. */
export function CanvasTools({ camera, onFind }: { camera: Camera; onFind: () => void }): ReactNode {
  const session = useSession();
  const { attempt } = useFrame();
  const { nodes } = useStore(session.graph);
  const { showing, shown } = useStore(camera.filter.filtered);
  return (
    <div className="canvas-card canvas-tools">
      {showing !== "all" && (
        <span className="muted">{shown ? `${shown.size} of ${nodes.length}` : "Select a node"}</span>
      )}
      <select
        aria-label="Nodes shown"
        value={showing}
        onChange={({ target }) => filterNodes(camera, target.value as Showing)}
        // A menu that was used with the pointer would keep the shortcuts' keys.
        onInput={({ currentTarget }) => currentTarget.matches(":hover") && currentTarget.blur()}
      >
        <option value="all">All nodes</option>
        <option value="wired">Wired</option>
        <option value="neighbours">Neighbours</option>
      </select>
      <IconButton icon="find" label="Find a node" hint="Find a node (Ctrl+F)" onClick={onFind} />
      <IconButton
        icon="frame"
        label="Add a frame"
        hint="Add a frame, around the selection if there is one (Shift+F)"
        onClick={() => attempt(() => addFrame(session, camera.place()))}
      />
      <IconButton
        icon="note"
        label="Add a note"
        hint="Add a note (Shift+N)"
        onClick={() => attempt(() => addNote(session, camera.place()))}
      />
    </div>
  );
}
