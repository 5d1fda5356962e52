import { type ReactNode, useEffect, useRef, useState } from "react";
import { formatOfPath } from "../../persistence/extensions.js";
import { messageOf } from "../../core/errors.js";
import { isGraphPath } from "./graph-paths.js";
import type { ProjectFiles } from "./project-files.js";

const FORMATS = [
  ["json", "JSON: for reading and diffs"],
  ["xml", "XML: for reading and diffs"],
  ["cbor", "CBOR: the smallest"],
  ["sqlite", "SQLite: for queries"],
];

interface Closable {
  readonly onClose: () => void;
}

export function Dialog({ title, onClose, children }: Closable & { title: string; children: ReactNode }): ReactNode {
  const dialog = useRef<HTMLDialogElement>(null);
  useEffect(() => dialog.current?.showModal(), []);
  return (
    // The canvas's shortcuts must not act on what lies behind.
    <dialog ref={dialog} className="file-dialog" aria-label={title} onClose={onClose} onKeyDown={stopKey}>
      <h2>{title}</h2>
      {children}
    </dialog>
  );
}

export function Choices({ onClose, children }: Closable & { children: ReactNode }): ReactNode {
  return (
    <div className="row file-choices">
      <button type="button" onClick={onClose}>
        Cancel
      </button>
      {children}
    </div>
  );
}

interface OpenProps extends Closable {
  readonly files: ProjectFiles;
  /** Without a path, a new graph. */
  readonly onOpen: (path: string | undefined) => void;
}

export function OpenDialog({ files, onOpen, onClose }: OpenProps): ReactNode {
  const [paths, setPaths] = useState<readonly string[]>();
  const [problem, setProblem] = useState<string>();
  const [search, setSearch] = useState("");
  useEffect(() => {
    files.list().then(setPaths, (error: unknown) => setProblem(messageOf(error)));
  }, [files]);
  const shown = paths?.filter((path) => isGraphPath(path) && path.toLowerCase().includes(search.toLowerCase()));

  return (
    <Dialog title="Open a graph" onClose={onClose}>
      <input
        aria-label="Search files"
        placeholder="Search the project"
        value={search}
        onChange={(event) => setSearch(event.target.value)}
        onKeyDown={(event) => {
          if (event.key === "Enter" && shown?.[0]) onOpen(shown[0]);
        }}
      />
      <div className="file-list">
        {shown?.map((path) => (
          <button key={path} className="quiet" onClick={() => onOpen(path)}>
            {path}
          </button>
        ))}
        {shown?.length === 0 && <p className="muted">No graphs here.</p>}
        {problem && <p className="error">{problem}</p>}
      </div>
      <Choices onClose={onClose}>
        <button onClick={() => onOpen(undefined)}>New graph</button>
      </Choices>
    </Dialog>
  );
}

interface SaveAsProps extends Closable {
  readonly path: string;
  readonly onSave: (path: string) => Promise<void>;
}

export function SaveAsDialog({ path, onSave, onClose }: SaveAsProps): ReactNode {
  const [name, setName] = useState(path);
  const [problem, setProblem] = useState<string>();
  const format = formatOfPath(name.trim())?.name;
  const stem = format ? name.trim().replace(/\.[^.]*$/, "") : name.trim();

  return (
    <Dialog title="Save as" onClose={onClose}>
      <form
        onSubmit={(event) => {
          event.preventDefault();
          onSave(format ? name.trim() : `${stem}.json`).catch((error: unknown) => setProblem(messageOf(error)));
        }}
      >
        <label>
          File name
          <input
            required
            spellCheck={false}
            value={name}
            onChange={(event) => setName(event.target.value)}
            onFocus={(event) => event.target.setSelectionRange(0, stem.length)}
          />
        </label>
        <label>
          Format
          <select value={format ?? "json"} onChange={(event) => setName(`${stem}.${event.target.value}`)}>
            {FORMATS.map(([value, label]) => (
              <option key={value} value={value}>
                {label}
              </option>
            ))}
          </select>
        </label>
        {problem && (
          <p className="error" role="alert">
            {problem}
          </p>
        )}
        <Choices onClose={onClose}>
          <button className="primary">Save</button>
        </Choices>
      </form>
    </Dialog>
  );
}

function stopKey(event: { stopPropagation(): void }): void {
  event.stopPropagation();
}
