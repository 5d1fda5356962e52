import { type ReactNode, useEffect, useEffectEvent, useState, useSyncExternalStore } from "react";
import { messageOf } from "../../core/errors.js";
import { commitTyping } from "../typing.js";
import type { Drafts } from "./drafts.js";
import style from "./file-bar.css?inline";
import { Choices, Dialog, OpenDialog, SaveAsDialog } from "./file-dialogs.js";
import type { Notices } from "./file-notices.js";
import type { Conflict, GraphFile } from "./graph-file.js";
import type { ProjectFiles } from "./project-files.js";

interface FileBarProps {
  readonly file: GraphFile;
  readonly files: ProjectFiles;
  readonly drafts: Drafts;
  readonly onNotices: (notices: Notices) => void;
  /** Leaves for another graph, or without a path for an untitled one. */
  readonly onOpen: (path: string | undefined) => void;
}

type Question = "open" | "save-as" | "revert" | Conflict;

const STATES = { new: "Not saved yet", unsaved: "Unsaved changes", saved: "Saved" };

export function FileBar({ file, files, drafts, onNotices, onOpen }: FileBarProps): ReactNode {
  const { path, state } = useSyncExternalStore(file.status.subscribe, file.status.get);
  const [question, setQuestion] = useState<Question>();
  const close = (): void => setQuestion(undefined);

  async function saveTo(target: string, agreed?: Conflict): Promise<void> {
    const conflict = await file.save(target, agreed);
    setQuestion(conflict);
    if (!conflict) onNotices({ texts: [] });
  }

  function save(target = path, agreed?: Conflict): void {
    if (target === undefined) return setQuestion("save-as");
    saveTo(target, agreed).catch((error: unknown) => {
      close();
      onNotices({ texts: [`Not saved. ${messageOf(error)}`], saveFailed: true });
    });
  }

  function askToOpen(): void {
    // The list marks this tab's work too.
    file.keepDraft();
    setQuestion("open");
  }

  const onKeyDown = useEffectEvent((event: KeyboardEvent) => {
    const key = event.key.toLowerCase();
    if (!(event.ctrlKey || event.metaKey) || event.altKey || (key !== "s" && key !== "o")) return;
    event.preventDefault();
    if (question) return;
    commitTyping();
    if (key === "o") askToOpen();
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
      <button className="quiet" title="Open (Ctrl+O)" onClick={askToOpen}>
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
      {question === "open" && <OpenDialog files={files} drafts={drafts} onOpen={onOpen} onClose={close} />}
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
