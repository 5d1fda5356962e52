import { type ReactNode, useState, useSyncExternalStore } from "react";
import type { Runtime } from "../../game/runtime.js";
import type { LevelHost } from "./level-host.js";

interface ToolbarProps {
  game: Runtime;
  level: LevelHost | undefined;
  /** What is shown, where it is no level. */
  title: string;
  onClose: () => void;
}

export function Toolbar({ game, level, title, onClose }: ToolbarProps): ReactNode {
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
      {level ? <KeepingNote level={level} /> : <span className="muted">{title}</span>}
    </div>
  );
}

function KeepingNote({ level }: { level: LevelHost }): ReactNode {
  const { state, message } = useSyncExternalStore(level.subscribe, level.get);
  const isWell = state === "idle" || state === "saving" || state === "saved";
  return (
    <>
      <span
        role="status"
        data-keeping={state}
        className={isWell ? "muted" : "error"}
        title={message}
        style={{ overflow: "hidden", whiteSpace: "nowrap", textOverflow: "ellipsis" }}
      >
        {message}
      </span>
      {state === "conflict" && <button onClick={() => void level.save({ overwrite: true })}>Overwrite</button>}
    </>
  );
}
