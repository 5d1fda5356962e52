import { isRecord, mapValues } from "../../core/records.js";
import { decodeText } from "../../core/text.js";
import type { Layout } from "../model/host.js";
import type { Point } from "../session.js";

type Places = Layout["nodes"];

/** A line for each node, so that moving one changes one line. */
export function writeLayout({ nodes, composites }: Layout): string {
  const inner = mapValues(composites, (places) => writePlaces(places, "    "));
  return `${writeMembers({ nodes: writePlaces(nodes, "  "), composites: writeMembers(inner, "  ") }, "")}\n`;
}

/** Undefined if the text is no layout. A place that is not a point is left out, and so is laid out afresh. */
export function readLayout(content: string | Uint8Array): Layout | undefined {
  try {
    const text = typeof content === "string" ? content : decodeText(content);
    const { nodes, composites } = JSON.parse(text) as Record<string, unknown>;
    return { nodes: readPlaces(nodes), composites: isRecord(composites) ? mapValues(composites, readPlaces) : {} };
  } catch {
    return undefined;
  }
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
