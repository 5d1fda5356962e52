import { checkOptions, quote } from "../core/checks.js";
import { GuffError, type Warning } from "../core/errors.js";
import type { ComponentManager } from "../components/manager.js";
import { captureGraph } from "./capture.js";
import { checkGraph } from "./check-graph.js";
import { checkFormat, readGraph, withName, type LoadOptions } from "./read-graph.js";
import { checkSize } from "./refusals.js";
import { restoreGraph } from "./restore.js";
import type { Format } from "../components/saved-graph.js";

/** The whole graph as it is now, with its timers and delayed messages. */
export async function save(manager: ComponentManager, format: Format): Promise<Uint8Array<ArrayBuffer>> {
  checkFormat(format, "save");
  // A graph that loading would refuse is refused now, while it is still in memory.
  const graph = checkGraph(await captureGraph(manager));
  const bytes = await format.write(graph);
  if (!(bytes instanceof Uint8Array)) {
    throw new GuffError("bad-argument", `The format "${format.name}" must write a Uint8Array, not ${quote(bytes)}.`);
  }
  checkSize(bytes.length, `The graph as ${format.name}`);
  return bytes as Uint8Array<ArrayBuffer>;
}

/** Fills an empty manager from a save in any format. If it fails, the manager stays empty. */
export async function load(
  manager: ComponentManager,
  bytes: Uint8Array | ArrayBuffer,
  options: LoadOptions = {},
): Promise<{ warnings: Warning[] }> {
  checkOptions(options, ["formats", "name"], "load");
  const { graph } = await readGraph(bytes, options);
  try {
    return restoreGraph(manager, graph);
  } catch (error) {
    throw withName(error, options.name);
  }
}
