import { type ReactNode, useEffect, useRef, useState } from "react";
import { formatOfPath } from "../../persistence/extensions.js";
import { messageOf } from "../../core/errors.js";
import { downloadGraph } from "./download.js";
import { describeTime, type Drafts, type TabChoice } from "./drafts.js";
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
  readonly drafts: Drafts;
  /** Without a path, an untitled graph. */
  readonly onOpen: (path: string | undefined) => void;
}

export function OpenDialog({ files, drafts, onOpen, onClose }: OpenProps): ReactNode {
  const [paths, setPaths] = useState<readonly string[]>();
  const [problem, setProblem] = useState<string>();
  const [inOtherTabs, setInOtherTabs] = useState<ReadonlySet<unknown>>(new Set());
  const [search, setSearch] = useState("");
  useEffect(() => {
    files.list().then(setPaths, (error: unknown) => {
      setPaths([]);
      setProblem(messageOf(error));
    });
    void drafts.inOtherTabs(undefined).then(setInOtherTabs);
  }, [files, drafts]);
  const [stored] = useState(() => drafts.all());
  // A draft's file may never have been saved, or have been removed since.
  const unsaved = new Set(stored.filter(({ project }) => project === drafts.project).map(({ path }) => path));
  const elsewhere = stored.filter(({ project, graph }) => project !== drafts.project && graph !== undefined);
  const all = paths && [...new Set([...paths, ...unsaved])].filter((path) => path !== undefined).sort();
  const shown = all?.filter((path) => isGraphPath(path) && path.toLowerCase().includes(search.toLowerCase()));

  const untitled = stored.filter(({ project, path }) => project === drafts.project && path === undefined);
  const shownUntitled = "untitled".includes(search.toLowerCase()) ? untitled : [];

  function openUntitled(choice: TabChoice): void {
    drafts.choose(undefined, choice);
    onOpen(undefined);
  }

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
          <button key={path} className="quiet" aria-label={path} onClick={() => onOpen(path)}>
            {path} {unsaved.has(path) && <small className="file-draft">unsaved work</small>}
          </button>
        ))}
        {shownUntitled.map(({ key, time }) => (
          <button key={key} className="quiet" disabled={inOtherTabs.has(key)} onClick={() => openUntitled({ key })}>
            Untitled{" "}
            <small className="file-draft">
              unsaved work {inOtherTabs.has(key) ? "in another tab" : `from ${describeTime(time)}`}
            </small>
          </button>
        ))}
        {shown?.length === 0 && shownUntitled.length === 0 && !problem && <p className="muted">No graphs here.</p>}
        {problem && <p className="error">{problem}</p>}
        {elsewhere.length > 0 && <h3>Unsaved work in other folders</h3>}
        {elsewhere.map(({ key, project, path, graph }) => (
          <button key={key} className="quiet" onClick={() => downloadGraph(path, graph!)}>
            Download {path ?? "Untitled"} <small className="muted">{project}</small>
          </button>
        ))}
      </div>
      <Choices onClose={onClose}>
        <button onClick={() => openUntitled({})}>New graph</button>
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
