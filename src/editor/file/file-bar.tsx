import { type ReactNode, useEffect, useEffectEvent, useState, useSyncExternalStore } from "react";
import { messageOf } from "../../core/errors.js";
import style from "./file-bar.css?inline";
import { Choices, Dialog, OpenDialog, SaveAsDialog } from "./file-dialogs.js";
import type { Conflict, GraphFile } from "./graph-file.js";
import type { ProjectFiles } from "./project-files.js";

interface FileBarProps {
  readonly file: GraphFile;
  readonly files: ProjectFiles;
  /** Leaves for another graph, or without a path for a new one. */
  readonly onOpen: (path: string | undefined) => void;
}

type Question = "open" | "save-as" | "revert" | Conflict;

const STATES = { new: "Not saved yet", unsaved: "Unsaved changes", saved: "Saved" };
const AT_RISK = "The browser has no room to keep this work through a reload. Save it.";

export function FileBar({ file, files, onOpen }: FileBarProps): ReactNode {
  const { path, state, atRisk } = useSyncExternalStore(file.status.subscribe, file.status.get);
  const [question, setQuestion] = useState<Question>();
  const [notices, setNotices] = useState(file.notices);
  const close = (): void => setQuestion(undefined);

  async function saveTo(target: string, agreed?: Conflict): Promise<void> {
    const conflict = await file.save(target, agreed);
    setQuestion(conflict);
    if (!conflict) setNotices([]);
  }

  function save(target = path, agreed?: Conflict): void {
    if (target === undefined) return setQuestion("save-as");
    saveTo(target, agreed).catch((error: unknown) => {
      close();
      setNotices([`Not saved. ${messageOf(error)}`]);
    });
  }

  const onKeyDown = useEffectEvent((event: KeyboardEvent) => {
    const key = event.key.toLowerCase();
    if (!(event.ctrlKey || event.metaKey) || event.altKey || (key !== "s" && key !== "o")) return;
    event.preventDefault();
    if (question) return;
    commitField(event);
    if (key === "o") setQuestion("open");
    else if (event.shiftKey) setQuestion("save-as");
    else save();
  });
  useEffect(() => {
    const listener = (event: KeyboardEvent): void => onKeyDown(event);
    window.addEventListener("keydown", listener, true);
    return () => window.removeEventListener("keydown", listener, true);
  }, []);

  function revert(): void {
    file.discard();
    onOpen(path);
  }

  return (
    <div className="row file-bar">
      <style>{style}</style>
      <span className="file-name" data-file-status={state} title={STATES[state]}>
        {path ?? "Untitled"}
      </span>
      <button className="quiet" title="Open (Ctrl+O)" onClick={() => setQuestion("open")}>
        Open
      </button>
      <button className="quiet" title="Save (Ctrl+S)" onClick={() => save()}>
        Save
      </button>
      <button className="quiet" title="Save as (Ctrl+Shift+S)" onClick={() => setQuestion("save-as")}>
        Save as
      </button>
      <button className="quiet" disabled={state !== "unsaved"} onClick={() => setQuestion("revert")}>
        Revert
      </button>
      {(notices.length > 0 || atRisk) && (
        <div className="file-notices" role="alert">
          <div>
            {[...notices, ...(atRisk ? [AT_RISK] : [])].map((notice) => (
              <p key={notice}>{notice}</p>
            ))}
          </div>
          {notices.length > 0 && <button onClick={() => setNotices([])}>Dismiss</button>}
        </div>
      )}
      {question === "open" && <OpenDialog files={files} onOpen={onOpen} onClose={close} />}
      {question === "save-as" && <SaveAsDialog path={path ?? "graph.json"} onSave={saveTo} onClose={close} />}
      {question === "revert" && (
        <Dialog title="Discard your changes?" onClose={close}>
          <p>Everything since the last save will be lost.</p>
          <Choices onClose={close}>
            <button onClick={revert}>Discard</button>
          </Choices>
        </Dialog>
      )}
      {typeof question === "object" && (
        <Dialog title="Overwrite?" onClose={close}>
          <p>{question.message}</p>
          <Choices onClose={close}>
            {question.path === path && <button onClick={revert}>Discard mine</button>}
            <button onClick={() => setQuestion("save-as")}>Use another name</button>
            <button onClick={() => save(question.path, question)}>Overwrite</button>
          </Choices>
        </Dialog>
      )}
    </div>
  );
}

/** A field takes its value when it loses the focus, and a save must hold what has just been typed. */
function commitField(event: Event): void {
  const [field] = event.composedPath();
  if (!(field instanceof HTMLInputElement || field instanceof HTMLTextAreaElement)) return;
  field.blur();
  field.focus();
}
