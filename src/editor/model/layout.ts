import { getOwn, isRecord } from "../../core/records.js";
import type { Note, Point } from "../session.js";
import type { Binding } from "./binding.js";
import { type Draft, EMPTY_DRAFT, withPositions } from "./draft.js";
import type { Host, Layout } from "./host.js";

/** What a draft holds before it has any nodes. */
export function firstDraft({ layout, misfits = [] }: Host): Draft {
  const notes = new Map(Object.entries(layout?.notes ?? {}));
  return { ...EMPTY_DRAFT, notes, misfits: new Map(misfits.map((misfit) => [misfit.key, misfit])) };
}

/** Gives the host's positions to the nodes that an earlier draft lacked, and forgets those of nodes that are gone. */
export function withLayout(draft: Draft, earlier: Draft, binding: Binding, host: Host): Draft {
  const found: [string, Point | undefined][] = [];
  for (const key of draft.nodes.keys()) {
    if (!earlier.nodes.has(key)) found.push([key, getOwn(host.layout?.nodes, layoutName(key, binding, host))]);
  }
  for (const [name, { nodes }] of draft.composites) {
    if (earlier.composites.has(name)) continue;
    for (const [key, { part }] of nodes) found.push([key, getOwn(getOwn(host.layout?.composites, name), part!)]);
  }
  const positions = new Map(draft.positions);
  for (const key of earlier.nodes.keys()) if (!draft.nodes.has(key)) positions.delete(key);
  const usable = found.filter((entry): entry is [string, Point] => isPoint(entry[1]));
  return withPositions({ ...draft, positions }, usable);
}

export function layoutOf(draft: Draft, binding: Binding, host: Host): Layout {
  const place = (names: readonly (readonly [key: string, name: string])[]): Record<string, Point> => {
    const placed = names.filter(([key]) => draft.positions.has(key));
    return Object.fromEntries(placed.map(([key, name]) => [name, draft.positions.get(key)!]));
  };
  const composites = Array.from(draft.composites, ([name, { nodes }]) => {
    return [name, place(Array.from(nodes, ([key, { part }]) => [key, part!]))] as const;
  });
  return {
    nodes: place(Array.from(draft.nodes.keys(), (key) => [key, layoutName(key, binding, host)])),
    composites: Object.fromEntries(composites.filter(([, parts]) => Object.keys(parts).length > 0)),
    ...(draft.notes.size > 0 && { notes: Object.fromEntries(draft.notes) }),
  };
}

export function isPoint(point: Partial<Point> | null | undefined): point is Point {
  return Number.isFinite(point?.x) && Number.isFinite(point?.y);
}

export function isNote(note: unknown): note is Note {
  if (!isRecord(note)) return false;
  const { kind, composite = "", x, y, width, height, text } = note;
  const hasWords = typeof text === "string" && typeof composite === "string";
  return (kind === "note" || kind === "frame") && hasWords && [x, y, width, height].every(Number.isFinite);
}

function layoutName(key: string, binding: Binding, host: Host): string {
  const component = binding.cellOf(key)?.self;
  return host.source?.labelOf(key) ?? (component && host.layoutName?.(component)) ?? key;
}
