import { once } from "node:events";
import { dirname, resolve } from "node:path";
import { isInside } from "../../editor/server/guard.js";
import { startEditor } from "../../editor/server/start-editor.js";
import { findEntities } from "../../node/project/project-folder.js";
import { defineCommand, usageError } from "../command.js";
import { openBrowser } from "../open-browser.js";
import { print, printWarning } from "../output.js";
import { stopSignal } from "../stop-signal.js";
import { portOption } from "../values.js";

// A browser keeps unsaved work by the port, so the same one is tried each time.
const DEFAULT_PORT = 27860;
const SPARE_PORTS = 99;

export const command = defineCommand({
  usage: "guff edit [FILE] [--definitions MODULE]... [--port N] [--no-open]",
  description: "FILE is a graph: .json, .xml, .cbor or .sqlite. It need not exist yet.",
  options: {
    definitions: { value: "MODULE", many: true, help: "A module that exports components (default: src/entities.ts)" },
    port: { value: "N", help: `The port; 0 is any free one (default: ${DEFAULT_PORT}, or the next free one)` },
    "no-open": { help: "Print the address without opening a browser" },
  },
  async run({ positionals: [file, extra], options }) {
    if (extra !== undefined) throw usageError(`Unexpected "${extra}". Give one FILE; modules follow --definitions.`);
    const port = portOption(options.port);
    const entities = findEntities(resolve());
    const definitions = options.definitions?.map((module) => resolve(module)) ?? (entities ? [entities] : []);

    const editor = await startEditor({
      root: file === undefined || isInside(resolve(), resolve(file)) ? resolve() : dirname(resolve(file)),
      file: file && resolve(file),
      definitions,
      port: port ?? DEFAULT_PORT,
      sparePorts: port === undefined ? SPARE_PORTS : 0,
    });
    const stopped = once(stopSignal(), "abort");
    if (definitions.length === 0) printWarning("No components are defined. Name a module with --definitions.");
    print(`The editor is at ${editor.url}\nPress Ctrl+C to stop.`);
    if (!options["no-open"]) {
      openBrowser(editor.url, () => printWarning(`Could not open a browser. Open ${editor.url} yourself.`));
    }
    await stopped;
    await editor.close();
  },
});
