import { BY_EXTENSION, formatOfPath } from "../../persistence/extensions.js";
import type { Format } from "../../components/saved-graph.js";
import { GuffError } from "../../core/errors.js";

const BESIDE_A_GRAPH = /\.(layout|wiring)\.json$/i;

export function layoutPathOf(path: string): string {
  return `${path}.layout.json`;
}

/** A graph, or its layout. */
export function isEditorFile(path: string): boolean {
  return formatOfPath(path) !== undefined;
}

export function isGraphPath(path: string): boolean {
  return isEditorFile(path) && !BESIDE_A_GRAPH.test(path);
}

export function formatFor(path: string): Format {
  if (BESIDE_A_GRAPH.test(path)) {
    throw new GuffError("unknown-format", `${path} is the name of a layout or of a level's wiring, not of a graph.`);
  }
  const format = formatOfPath(path);
  if (format) return format;
  const extensions = [...BY_EXTENSION.keys()].join(", ");
  throw new GuffError("unknown-format", `${path} names no format. End the name in one of ${extensions}.`);
}
