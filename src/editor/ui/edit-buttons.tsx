import type { ReactNode } from "react";
import type { Camera } from "./canvas/use-camera.js";
import { arrangeSelection, selectedNodes } from "./commands.js";
import { IconButton } from "./icon.js";
import { useFrame, useSession, useStore } from "./session-context.js";

export function EditButtons({ camera, onMakeComposite }: { camera: Camera; onMakeComposite: () => void }): ReactNode {
  const session = useSession();
  const { attempt } = useFrame();
  const { undo, redo, nodes } = useStore(session.graph);
  const hasSelection = useStore(session.selection).length > 0 && selectedNodes(session).length > 0;
  return (
    <div className="top-group">
      <IconButton
        icon="undo"
        label="Undo"
        hint={undo && `Undo: ${undo} (Ctrl+Z)`}
        disabled={undo === undefined}
        onClick={() => attempt(() => session.edits.undo())}
      />
      <IconButton
        icon="redo"
        label="Redo"
        hint={redo && `Redo: ${redo} (Ctrl+Shift+Z)`}
        disabled={redo === undefined}
        onClick={() => attempt(() => session.edits.redo())}
      />
      <IconButton
        icon="arrange"
        label="Lay out"
        hint="Lay out (L)"
        disabled={nodes.length === 0}
        onClick={() => attempt(() => arrangeSelection(session, camera))}
      />
      <IconButton
        icon="composite"
        label="Group"
        hint="Make the selection a composite (Ctrl+G)"
        disabled={!hasSelection}
        onClick={onMakeComposite}
      />
    </div>
  );
}
