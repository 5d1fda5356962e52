import { GuffError } from "../../core/errors.js";
import type { Edits } from "../session.js";
import { Clipboard } from "./clipboard.js";
import { documentComposite, removeComposite, renameComposite } from "./composite-edits.js";
import { makeComposite } from "./make-composite.js";
import { settleMisfits } from "./misfit-edits.js";
import { addNode, bringBack, changePose, configure, move, refusePlaceholder, remove, rename } from "./node-edits.js";
import { addNote, changeNote } from "./note-edits.js";
import { changeSlots, suggestSlots } from "./slot-edits.js";
import { changeWire, connect, refusal } from "./wire-edits.js";
import type { Workbench } from "./workbench.js";

export function createEdits(bench: Workbench): Edits {
  const clipboard = new Clipboard(bench);
  /** A game may have moved on since the canvas was drawn. */
  const upToDate = (): Workbench => {
    bench.refresh();
    return bench;
  };
  return {
    add(type, position) {
      const offer = upToDate().catalogue().isTaken(type) ? undefined : bench.host.source?.offers.get(type);
      return offer ? clipboard.paste(offer.clipping, position)[0] : addNode(bench, type, position);
    },
    remove: (keys) => remove(upToDate(), keys),
    bringBack: (label, position) => bringBack(upToDate(), label, position),
    move: (positions, options) => move(bench, positions, options?.undoable ?? true),
    configure: (node, config) => configure(upToDate(), node, config),
    rename: (node, name) => rename(upToDate(), node, name),
    changePose: (node, pose) => changePose(upToDate(), node, pose),
    refusal: (ends) => refusal(bench, ends),
    connect: (ends) => connect(upToDate(), ends),
    changeWire: (wire, change) => changeWire(upToDate(), wire, change),
    addNote: (note) => addNote(bench, note),
    changeNote: (key, change) => changeNote(bench, key, change),
    settleMisfits: (keys, change) => settleMisfits(bench, keys, change),
    copy: (nodes) => clipboard.copy(nodes),
    paste: (text, position) => {
      bench.refresh();
      return clipboard.paste(text, position);
    },
    suggestSlots: (nodes) => suggestSlots(bench, nodes),
    makeComposite: (nodes, name, slots) => makeComposite(upToDate(), nodes, name, slots),
    changeSlots: (slots) => changeSlots(upToDate(), slots),
    renameComposite: (name) => renameComposite(upToDate(), name),
    documentComposite: (doc) => documentComposite(upToDate(), doc),
    removeComposite: (name) => removeComposite(upToDate(), name),
    open: (node) => open(bench, node),
    close: (depth) => bench.open(bench.opened.slice(0, depth)),
    undo: () => upToDate().travel("undo"),
    redo: () => upToDate().travel("redo"),
  };
}

function open(bench: Workbench, key: string): void {
  const node = bench.node(key);
  refusePlaceholder(node, "opened");
  if (!bench.draft.composites.has(node.type)) throw new GuffError("bad-edit", `${node.type} is not a composite.`);
  bench.open([...bench.opened, key]);
}
