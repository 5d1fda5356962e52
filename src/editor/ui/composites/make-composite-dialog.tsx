import { type ReactNode, type SyntheticEvent, useEffect, useRef, useState } from "react";
import { freeName } from "../../model/draft.js";
import { useSession, useStore } from "../session-context.js";
import { SlotEditor } from "./slot-editor.js";

/** A modal dialog that asks for a name and slots, makes these nodes a composite, and selects it. */
export function MakeCompositeDialog({ nodes, onClose }: { nodes: readonly string[]; onClose: () => void }): ReactNode {
  const session = useSession();
  const graph = useStore(session.graph);
  const [name, setName] = useState(() => freeName("Composite", (each) => graph.definitions.has(each)));
  const [slots, setSlots] = useState(() => session.edits.suggestSlots(nodes));
  const [problem, setProblem] = useState<string>();
  const dialog = useRef<HTMLDialogElement>(null);
  useEffect(() => dialog.current?.showModal(), []);

  function submit(event: SyntheticEvent): void {
    event.preventDefault();
    try {
      session.select([session.edits.makeComposite(nodes, name.trim(), slots)]);
      onClose();
    } catch (error) {
      setProblem((error as Error).message);
    }
  }

  return (
    <dialog
      ref={dialog}
      className="make-composite"
      aria-label="Make a composite"
      onClose={onClose}
      onKeyDown={(event) => event.stopPropagation()}
    >
      <form onSubmit={submit} onChange={() => setProblem(undefined)}>
        <h2>Make a composite</h2>
        <label className="labelled">
          <span className="labelled-name">Name</span>
          <input
            required
            value={name}
            spellCheck={false}
            onChange={(event) => setName(event.target.value)}
            onFocus={(event) => event.target.select()}
          />
        </label>
        <SlotEditor nodes={graph.nodes.filter(({ key }) => nodes.includes(key))} slots={slots} onChange={setSlots} />
        {problem && (
          <p className="error" role="alert">
            {problem}
          </p>
        )}
        <footer className="row">
          <button type="button" onClick={() => dialog.current?.close()}>
            Cancel
          </button>
          <button type="submit" className="primary">
            Create
          </button>
        </footer>
      </form>
    </dialog>
  );
}
