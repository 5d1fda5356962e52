import { checkGraph } from "../../persistence/check-graph.js";
import type { SavedGraph } from "../../components/saved-graph.js";
import { isRecord } from "../../core/records.js";
import { GuffError } from "../../core/errors.js";
import type { Note, Point } from "../session.js";
import { isNote } from "./layout.js";

/** Nodes travel through the clipboard as a small saved graph, which can be checked like any other. */
export interface Clipping {
  readonly graph: SavedGraph;
  /** By id. */
  readonly positions: Readonly<Record<string, Point | undefined>>;
  readonly notes?: readonly Note[];
  /** Tells whether references to nodes that were not copied mean anything here. */
  readonly session: unknown;
}

/** Begins a string that stands for a number which JSON lacks. A real string that begins with it gets a second. */
const ESCAPE = "\0";

export function writeClipping(clipping: Clipping): string {
  return JSON.stringify(clipping, (_, value: unknown) => {
    if (Object.is(value, -0)) return `${ESCAPE}-0`;
    if (typeof value === "number" && !Number.isFinite(value)) return ESCAPE + String(value);
    return typeof value === "string" && value.startsWith(ESCAPE) ? ESCAPE + value : value;
  });
}

export function readClipping(text: string): Clipping {
  try {
    const { graph: unchecked, positions, notes, session } = JSON.parse(text, unescape) as Record<string, unknown>;
    const graph = checkGraph(unchecked);
    if (new Set(graph.components.map(({ id }) => id)).size < graph.components.length) throw notNodes();
    return {
      graph,
      positions: isRecord(positions) ? (positions as Clipping["positions"]) : {},
      notes: Array.isArray(notes) ? notes.filter(isNote) : [],
      session,
    };
  } catch (cause) {
    throw notNodes(cause);
  }
}

export function notNodes(cause?: unknown): GuffError {
  return new GuffError("bad-edit", "The clipboard holds no nodes.", { cause });
}

function unescape(_key: string, value: unknown): unknown {
  if (typeof value !== "string" || !value.startsWith(ESCAPE)) return value;
  const rest = value.slice(1);
  return rest.startsWith(ESCAPE) ? rest : Number(rest);
}
