import { type ReactNode, useCallback, useState, useSyncExternalStore } from "react";
import type { Runtime } from "../../game/runtime.js";
import type { WorldView } from "../../world/view/world-view.js";
import { createStore } from "../model/store.js";
import { DrawingButtons, WiresButton } from "./drawing-buttons.js";
import type { LevelFiles } from "./level-files.js";
import type { LevelHost } from "./level-host.js";

interface ToolbarProps {
  game: Runtime;
  files: LevelFiles;
  level: LevelHost | undefined;
  view: WorldView | undefined;
  /** What is shown. */
  title: string;
  onClose: () => void;
}

export function Toolbar({ game, files, level, view, title, onClose }: ToolbarProps): ReactNode {
  const report = useCallback((error: unknown) => game.report(error), [game]);
  const [picks, setPicks] = useState(game.lendsMouse);
  const togglePicking = (): void => {
    game.lendsMouse = !picks;
    setPicks(!picks);
  };
  return (
    <div className="row" style={{ minWidth: 0 }}>
      <button className="quiet" aria-label="Close the editor" title="Close (F2)" onClick={onClose}>
        ✕
      </button>
      <button
        aria-pressed={picks}
        title="A click in the game selects an entity. Off, the game has the mouse"
        onClick={togglePicking}
      >
        Pick
      </button>
      {view && level && <WiresButton view={view} session={level.session} />}
      {view && <DrawingButtons view={view} onError={report} />}
      <KeepingNote files={files} level={level} title={title} />
    </div>
  );
}

/** Fixed, or the buttons beside it would move from under the pointer with each save. */
const NOTE_WIDTH = "min(17em, 24vw)";
const NO_NOTE = createStore<string | undefined>(undefined);

/** Says how the last edit fared, or else what is shown. */
function KeepingNote({ files, level, title }: Pick<ToolbarProps, "files" | "level" | "title">): ReactNode {
  const kept = useSyncExternalStore(files.status.subscribe, files.status.get);
  const { subscribe, get } = level?.note ?? NO_NOTE;
  const note = useSyncExternalStore(subscribe, get);
  const isWaiting = kept.state === "conflict" || kept.state === "failed";
  // An edit of an earlier level is old news once it is in its file.
  const [earlier] = useState(kept);
  let { state, message }: { state: string; message: string } = kept;
  if (!isWaiting && note !== undefined) [state, message] = ["not-kept", note];
  else if (!isWaiting && (kept === earlier || state === "idle")) [state, message] = ["idle", title];
  const isProblem = isWaiting || state === "not-kept";
  return (
    <>
      <span
        role="status"
        data-keeping={state}
        className={isProblem ? "error" : "muted"}
        title={message}
        style={{
          ...(isProblem ? { maxWidth: "36vw" } : { width: NOTE_WIDTH }),
          overflow: "hidden",
          whiteSpace: "nowrap",
          textOverflow: "ellipsis",
        }}
      >
        {message}
      </span>
      {state === "conflict" && (
        <>
          <button onClick={() => void files.settleConflicts("mine")}>Overwrite</button>
          <button onClick={() => void files.settleConflicts("theirs")}>Discard mine</button>
        </>
      )}
    </>
  );
}
