import { GuffError } from "../../core/errors.js";
import { newDraftId } from "../browser-storage.js";
import type { Note, Point } from "../session.js";
import { changeEach, type Draft, type Place, sameData } from "./draft.js";
import type { Workbench } from "./workbench.js";

/** A note and its key, which is random, since another tab may be adding notes to the same file. */
export function newNote({ kind, x, y, width, height, text }: Note, place: Place): [string, Note] {
  return [
    `${kind}-${newDraftId()}`,
    { kind, x, y, width, height, text, ...(place !== undefined && { composite: place }) },
  ];
}

export function addNote(bench: Workbench, note: Note): string {
  const { draft, place } = bench;
  const [key, placed] = newNote(note, place);
  bench.commit(`Add a ${note.kind}`, { ...draft, notes: new Map(draft.notes).set(key, placed) });
  return key;
}

export function changeNote(bench: Workbench, key: string, change: Partial<Note>): void {
  const { draft } = bench;
  const old = draft.notes.get(key);
  if (!old) throw new GuffError("bad-edit", `There is no frame or note "${key}" here.`);
  const note = { ...old, ...change };
  if (sameData(note, old)) return;
  bench.commit(`Change a ${note.kind}`, { ...draft, notes: new Map(draft.notes).set(key, note) });
}

export function movedNotes({ notes }: Draft, positions: ReadonlyMap<string, Point>): Draft["notes"] {
  return changeEach(notes, (note, key) => {
    const { x, y } = positions.get(key) ?? note;
    return x === note.x && y === note.y ? note : { ...note, x, y };
  });
}
