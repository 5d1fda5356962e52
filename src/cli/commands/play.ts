import { once } from "node:events";
import { basename } from "node:path";
import { LEVEL_KINDS } from "../../game/level-kinds.js";
import { openLevel } from "../../level/open-level.js";
import { normalizePath } from "../../toolkit/files/paths.js";
import { builtInFiles } from "../../node/built-in-level.js";
import type { DraftStatus } from "../../node/draft-status.js";
import { isGltf, listLevels } from "../../node/game-files.js";
import { type ServedSource, startServer } from "../../node/server.js";
import { defineCommand } from "../command.js";
import { arrangeSources } from "../map-source.js";
import { answersTo, chooseMap, MAP_OPTION, mapName } from "../maps.js";
import { openBrowser } from "../open-browser.js";
import { print, printError, printWarning } from "../output.js";
import { openSources, SOURCE_HELP } from "../sources.js";
import { stopSignal } from "../stop-signal.js";
import { hostOption, portOption } from "../values.js";

const DEFAULT_PORT = 27960;
const SPARE_PORTS = 100;

export const command = defineCommand({
  usage: "guff play [SOURCE...] [--map NAME] [--port N] [--host ADDRESS] [--no-open]",
  description: `${SOURCE_HELP}\nWith none, there is a small built-in level.\nA .map is compiled as a draft, and again whenever it is saved. A glTF level follows each export.`,
  options: {
    map: { ...MAP_OPTION, help: "Start in this map, not the menu: oa_dm1, oa_dm1.bsp or maps/oa_dm1.bsp" },
    port: { value: "N", help: `The port; 0 is any free one (default: ${DEFAULT_PORT}, or the next free one)` },
    host: { value: "ADDRESS", help: "Serve at this IP address, for a phone; 0.0.0.0 is all (default: 127.0.0.1)" },
    "no-open": { help: "Print the address without opening a browser" },
  },
  async run({ positionals, options }) {
    const port = portOption(options.port);
    const host = hostOption(options.host);
    const { sources, draft } =
      positionals.length > 0 ? await arrangeSources(positionals) : { sources: [builtInFiles()] };
    const startsInDraft = draft && (options.map === undefined || answersTo(draft.status.path, options.map));
    const map = startsInDraft ? draft.status.path : await checkSources(sources, options.map);

    const server = await startServer({
      sources,
      map,
      draft,
      host,
      port: port ?? DEFAULT_PORT,
      sparePorts: port === undefined ? SPARE_PORTS : 0,
    });
    const signal = stopSignal();
    const stopped = once(signal, "abort");
    const shared = server.networkUrls.map((url) => `On your network, anyone can play and read the sources at ${url}`);
    print([`Guff is at ${server.url}`, ...shared, "Press Ctrl+C to stop."].join("\n"));
    if (!options["no-open"]) {
      openBrowser(server.url, () => printWarning(`Could not open a browser. Open ${server.url} yourself.`));
    }
    await Promise.all([stopped, draft?.watch({ signal, onBuilt: reportBuild })]);
    await server.close();
  },
});

/** Fails here, in the terminal, on what would fail in the page. Returns the map to start in, if not the menu. */
async function checkSources(sources: readonly ServedSource[], wanted: string | undefined): Promise<string | undefined> {
  using files = await openSources(sources);
  const paths = sources.filter((source) => typeof source === "string");
  const showMenu = wanted === undefined && (paths.length === 0 || listLevels(files).length > 1);
  const map = showMenu ? undefined : chooseMap(files, wanted);

  const looseMaps = new Set(paths.map((path) => normalizePath(`maps/${basename(path)}`)));
  for (const path of listLevels(files)) {
    if (path === map || looseMaps.has(path)) await openLevel(files, path, LEVEL_KINDS);
  }
  return map;
}

function reportBuild({ path, error, warnings }: DraftStatus): void {
  if (error !== undefined) return printError(error);
  for (const warning of warnings) printWarning(warning);
  print(`${isGltf(path) ? "Loaded" : "Compiled"} ${mapName(path)}.`);
}
