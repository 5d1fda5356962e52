import { once } from "node:events";
import { existsSync } from "node:fs";
import { builtInFiles } from "../../node/built-in-level.js";
import { findProject } from "../../node/project/project-folder.js";
import { importColyseus } from "../../net/server/import-colyseus.js";
import { isPublicAddress } from "../../net/server/options.js";
import { prepareProject, type ServedGame } from "../../net/server/project-game.js";
import { isRedisUrl } from "../../net/server/redis.js";
import { serve } from "../../net/server/serve.js";
import { defineCommand, usageError } from "../command.js";
import { compileSources } from "../map-source.js";
import { chooseMap, MAP_OPTION } from "../maps.js";
import { print } from "../output.js";
import { openSources, SOURCE_HELP } from "../sources.js";
import { stopSignal } from "../stop-signal.js";
import { hostOption, numberOption, portOption } from "../values.js";

/** Colyseus's usual one. */
const DEFAULT_PORT = 2567;
const MOST_BOTS = 64;

export const command = defineCommand({
  usage: "guff serve [SOURCE... | --project DIR] [--map NAME] [--port N] [--host ADDRESS] [--redis URL] [--bots N]",
  description: `${SOURCE_HELP}\nWith none, it serves the game in this folder, or else a small built-in level.`,
  options: {
    map: MAP_OPTION,
    project: { value: "DIR", help: "Build and serve the game in this folder" },
    port: { value: "N", help: `The port; 0 is any free one (default: ${DEFAULT_PORT})` },
    host: { value: "ADDRESS", help: "Serve at this IP address; 0.0.0.0 is all (default: this computer alone)" },
    bots: { value: "N", help: "Put this many players in each room, who roam the level" },
    redis: { value: "URL", help: "Share rooms with other processes through redis://HOST:PORT" },
    "public-address": { value: "HOST:PORT", help: "Where players reach this process, behind a proxy" },
  },
  async run({ positionals, options }) {
    const { project, redis, "public-address": publicAddress } = options;
    const port = portOption(options.port) ?? DEFAULT_PORT;
    const host = hostOption(options.host);
    const bots = numberOption("bots", options.bots, {
      expected: `a whole number from 0 to ${MOST_BOTS}`,
      accept: (count) => Number.isInteger(count) && count >= 0 && count <= MOST_BOTS,
    });
    if (project && positionals.length > 0) throw usageError("Give sources or --project, not both.");
    if (redis && !isRedisUrl(redis)) throw usageError("--redis takes a URL such as redis://127.0.0.1:6379.");
    if (publicAddress && !isPublicAddress(publicAddress)) {
      throw usageError(`--public-address takes HOST[:PORT][/PATH], with no scheme, not "${publicAddress}".`);
    }
    // Before a build that may take minutes.
    await importColyseus();

    const game = await findGame(positionals, project);
    const map = await findMap(game.sources, options.map ?? game.map);
    const onWorld = bots ? await (await import("../bots.js")).withBots(game, map, bots) : game.onWorld;
    const server = await serve({ ...game, onWorld, map, host, port, redis, publicAddress, log });
    const stopped = once(stopSignal(), "abort");
    const shared = server.networkUrls.map((url) => `On your network, anyone can play and read the files at ${url}`);
    print([`Guff is serving ${map} at ${server.url}`, ...shared, "Press Ctrl+C to stop."].join("\n"));

    await stopped;
    await server.close();
    log("Stopped.");
    // Colyseus leaves a timer for each seat that was reserved and not taken, and a game may have its own.
    process.stdout.write("", () => process.exit());
  },
});

async function findGame(paths: readonly string[], folder: string | undefined): Promise<ServedGame> {
  const isInProject = paths.length === 0 && existsSync("assets") && existsSync("package.json");
  if (folder !== undefined || isInProject) return prepareProject(findProject(folder ?? "."), print);
  if (paths.length === 0) return { sources: [builtInFiles()] };
  const { sources, draft } = await compileSources(paths);
  return { sources, map: draft?.status.path };
}

async function findMap(sources: ServedGame["sources"], wanted: string | undefined): Promise<string> {
  using files = await openSources(sources);
  return chooseMap(files, wanted);
}

function log(line: string): void {
  print(`${new Date().toISOString()} ${line.replace(/\s+/g, " ")}`);
}
