import type { ComponentManager } from "../components/manager.js";
import { BY_EXTENSION, formatOfPath } from "../persistence/extensions.js";
import { save } from "../persistence/save-and-load.js";
import { GuffError } from "../core/errors.js";
import { writeAtomic } from "./write-atomic.js";

/** Saves a graph to disk, whole or not at all. Without a format, the extension names it. */
export async function saveGraph(manager: ComponentManager, path: string, format = formatOfPath(path)): Promise<void> {
  if (!format) {
    const extensions = [...BY_EXTENSION.keys()].join(", ");
    throw new GuffError(
      "unknown-format",
      `${path} names no format. Pass one, or end the name in one of ${extensions}.`,
    );
  }
  await writeAtomic(path, await save(manager, format));
}
