import { isRecord, mapValues } from "../../core/records.js";
import { decodeText } from "../../core/text.js";
import type { Layout } from "../model/host.js";
import { isNote } from "../model/layout.js";
import type { Note, Point } from "../session.js";

type Places = Layout["nodes"];

/** Version 2 added frames and notes. A file of version 1 names no version. */
const VERSION = 2;

/** A line for each node and note, so that moving one changes one line. */
export function writeLayout({ nodes, composites, notes = {} }: Layout): string {
  const inner = mapValues(composites, (places) => writePlaces(places, "    "));
  const members = {
    version: String(VERSION),
    nodes: writePlaces(nodes, "  "),
    composites: writeMembers(inner, "  "),
    notes: writeMembers(mapValues(notes, writeNote), "  "),
  };
  return `${writeMembers(members, "")}\n`;
}

/** Undefined if the text is no layout. A place that is not a point is left out, and so is laid out afresh. */
export function readLayout(content: string | Uint8Array): Layout | undefined {
  const file = parse(content);
  if (!file || (file.version !== undefined && file.version !== 1 && file.version !== VERSION)) return undefined;
  const { nodes, composites, notes = {} } = file;
  // A note is someone's words, so one that cannot be read must not be written over.
  if (!isRecord(notes) || !Object.values(notes).every(isNote)) return undefined;
  return {
    nodes: readPlaces(nodes),
    composites: isRecord(composites) ? mapValues(composites, readPlaces) : {},
    ...(Object.keys(notes).length > 0 && { notes: notes as Record<string, Note> }),
  };
}

/** Why `readLayout` gave nothing, to follow the file's name. */
export function whyUnreadable(content: Uint8Array): string {
  return Number(parse(content)?.version) > VERSION ? "is from a newer Guff" : "is damaged";
}

function parse(content: string | Uint8Array): Record<string, unknown> | undefined {
  try {
    const file: unknown = JSON.parse(typeof content === "string" ? content : decodeText(content));
    return isRecord(file) ? file : undefined;
  } catch {
    return undefined;
  }
}

function writeNote({ kind, composite, x, y, width, height, text }: Note): string {
  const box = mapValues({ x, y, width, height }, Math.round);
  return JSON.stringify({ kind, composite, ...box, text }, undefined, 1).replace(/\n */g, " ");
}

function writePlaces(places: Places, indent: string): string {
  const points = mapValues(places, ({ x, y }) => `{ "x": ${Math.round(x)}, "y": ${Math.round(y)} }`);
  return writeMembers(points, indent);
}

function writeMembers(members: Readonly<Record<string, string>>, indent: string): string {
  const lines = Object.entries(members).map(([key, text]) => `${indent}  ${JSON.stringify(key)}: ${text}`);
  return lines.length === 0 ? "{}" : `{\n${lines.join(",\n")}\n${indent}}`;
}

function readPlaces(places: unknown): Places {
  const isPoint = (entry: [string, unknown]): entry is [string, Point] =>
    isRecord(entry[1]) && Number.isFinite(entry[1].x) && Number.isFinite(entry[1].y);
  return Object.fromEntries(Object.entries(isRecord(places) ? places : {}).filter(isPoint));
}
