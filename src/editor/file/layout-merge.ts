import { getOwn } from "../../core/records.js";
import { sameData } from "../model/draft.js";
import type { Layout } from "../model/host.js";
import type { Note, Point } from "../session.js";

/** Where one node stands. */
export interface Placing {
  /** The composite that the node is a part of, if any. */
  readonly composite?: string;
  readonly node: string;
  readonly at: Point;
}

/** A frame or a note as it has become, or without `now` its removal. */
export interface NoteEdit {
  readonly note: string;
  readonly now?: Note;
}

export const NO_LAYOUT: Layout = { nodes: {}, composites: {} };

export function placingsOf({ nodes, composites }: Layout): Placing[] {
  const parts = Object.entries(composites).flatMap(([composite, places]) =>
    Object.entries(places).map(([node, at]) => ({ composite, node, at })),
  );
  return [...Object.entries(nodes).map(([node, at]) => ({ node, at })), ...parts];
}

export function placeIn(layout: Layout, { composite, node }: Placing): Point | undefined {
  return getOwn(composite === undefined ? layout.nodes : getOwn(layout.composites, composite), node);
}

/** Whether a layout has the node at that place, to the whole pixel that a file keeps. */
export function hasPlacing(layout: Layout, placing: Placing): boolean {
  const [found, { x, y }] = [placeIn(layout, placing), placing.at];
  return found !== undefined && Math.round(found.x) === Math.round(x) && Math.round(found.y) === Math.round(y);
}

/** The nodes that have been moved or added on the way from one layout to another. */
export function movesBetween(before: Layout, after: Layout): Placing[] {
  return placingsOf(after).filter((placing) => !hasPlacing(before, placing));
}

/** Of two placings of one node, the later wins. */
export function layoutFrom(placings: readonly Placing[]): Layout {
  const sheets = new Map<string | undefined, Map<string, Point>>();
  for (const { composite, node, at } of placings) {
    sheets.set(composite, (sheets.get(composite) ?? new Map<string, Point>()).set(node, at));
  }
  const nodes = Object.fromEntries(sheets.get(undefined) ?? []);
  sheets.delete(undefined);
  const composites = Array.from(sheets, ([name, places]) => [name!, Object.fromEntries(places)] as const);
  return { nodes, composites: Object.fromEntries(composites) };
}

export function noteEditsBetween({ notes: before = {} }: Layout, { notes: after = {} }: Layout): NoteEdit[] {
  const keys = [...new Set([...Object.keys(before), ...Object.keys(after)])];
  const changed = keys.filter((key) => !sameData(getOwn(before, key), getOwn(after, key)));
  return changed.map((note) => (Object.hasOwn(after, note) ? { note, now: after[note] } : { note }));
}

/** The places of one layout, with the notes of another after some edits. */
export function withNotes({ nodes, composites }: Layout, source: Layout, edits: readonly NoteEdit[] = []): Layout {
  const notes = new Map(Object.entries(source.notes ?? {}));
  for (const { note, now } of edits) {
    if (now) notes.set(note, now);
    else notes.delete(note);
  }
  return { nodes, composites, ...(notes.size > 0 && { notes: Object.fromEntries(notes) }) };
}

/** Their places, with the moves that led from `base` to mine. Nodes that theirs lacks stand where mine has them. */
export function mergeLayouts(base: Layout, mine: Layout, theirs: Layout): Layout {
  return layoutFrom([...placingsOf(mine), ...placingsOf(theirs), ...movesBetween(base, mine)]);
}

/** Whether both sides have moved one node to different places, or changed one note in different ways. */
export function layoutsClash(base: Layout, mine: Layout, theirs: Layout): boolean {
  const myNotes = new Map(noteEditsBetween(base, mine).map(({ note, now }) => [note, now]));
  const differs = ({ note, now }: NoteEdit): boolean => myNotes.has(note) && !sameData(myNotes.get(note), now);
  if (noteEditsBetween(base, theirs).some(differs)) return true;
  return movesBetween(base, theirs).some((their) => {
    const at = placeIn(base, their) && placeIn(mine, their);
    return at !== undefined && !hasPlacing(base, { ...their, at }) && !hasPlacing(mine, their);
  });
}
