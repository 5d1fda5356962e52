import type { ReactNode } from "react";
import type { CompositeSlots } from "../../session.js";
import { DraftInput } from "../forms/draft-input.js";
import { useFrame, useSession, useStore } from "../session-context.js";
import { SlotEditor } from "./slot-editor.js";

/** The open composite's name and help text, and what it shows of its parts. */
export function CompositeForm({ name, slots }: { name: string; slots: CompositeSlots }): ReactNode {
  const { graph, edits } = useSession();
  const { attempt, notify } = useFrame();
  const { nodes, definitions, fixed } = useStore(graph);
  const doc = definitions.get(name)?.doc ?? "";
  function changeSlots(next: CompositeSlots): void {
    const notice = attempt(() => edits.changeSlots(next));
    if (notice !== undefined) notify(notice);
  }
  return (
    <>
      <h2>{name}</h2>
      <p className={fixed ? "form-note" : "muted"}>{fixed ?? "A change in here restarts every use."}</p>
      <fieldset disabled={fixed !== undefined}>
        <div className="labelled">
          <span className="labelled-name">Name</span>
          <DraftInput text={name} label="Composite name" onCommit={(text) => edits.renameComposite(text.trim())} />
        </div>
        <div className="labelled">
          <span className="labelled-name">Help</span>
          <DraftInput multiline text={doc} label="Help text" onCommit={(text) => edits.documentComposite(text)} />
        </div>
        <SlotEditor nodes={nodes} slots={slots} onChange={changeSlots} />
      </fieldset>
    </>
  );
}
