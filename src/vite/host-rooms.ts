// Multiplayer in the development server. Rooms start when a page first asks to join one, so a game for one player
// loads none of Colyseus. They start afresh at the next join after the game's code, wiring or maps have changed.
import type { IncomingMessage, ServerResponse } from "node:http";
import { join, relative, sep } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import type { Plugin, ViteDevServer } from "vite";
import { GuffError, messageOf } from "../core/errors.js";
import { GAME_SERVER_MARK } from "../game/game-server.js";
import { ROOM_NAME, STILL_STARTING } from "../net/room.js";
import type { DevelopmentRooms } from "../net/server/development-rooms.js";
import { passJoin, refuseBecause } from "../net/server/front-door.js";
import { isOwnHost } from "../node/addresses.js";
import { findProject } from "../node/project/project-folder.js";
import type { LiveMaps } from "./live-maps.js";
import { isInstalled } from "./settings.js";

const SDK = "@colyseus/sdk";
const JOIN_PATH = `/matchmake/joinOrCreate/${ROOM_NAME}`;
const ROOM_SOCKET = /\/[\w-]+\/[\w-]+\?(.*&)?sessionId=/;
const CODE = /\.([cm]?[jt]sx?|json)$/;
const READ_BY_ROOMS = /^assets\/.*\.(wiring\.json|bsp|pk3|glb|gltf|bin)$/i;
/** A map may take minutes to compile. After this long, the page is told to ask again. */
const LONGEST_WAIT_MS = 5000;

/** Hosts a project's rooms at the development server's own address, so that a page can join `"./"`. */
export function hostRooms(): Plugin {
  let host: RoomHost | undefined;
  return {
    name: "guff:host-rooms",
    apply: (_, { command, mode }) => command === "serve" && mode !== "test",
    // Vite does not look inside Guff for what to pre-bundle, and the SDK cannot run in a page as it is.
    config: () => ({ optimizeDeps: { include: isInstalled(SDK) ? [`guff > ${SDK}`] : [] } }),
    configureServer: (server) => void (host = new RoomHost(server)),
    transformIndexHtml: () => [{ tag: "meta", attrs: { name: GAME_SERVER_MARK, content: "" }, injectTo: "head" }],
    closeBundle: () => host?.stop(),
  };
}

class RoomHost {
  readonly #server: ViteDevServer;
  #rooms: DevelopmentRooms | undefined;
  /** Joins that come together share one start. */
  #starting: Promise<DevelopmentRooms> | undefined;
  #isOutdated = false;

  constructor(server: ViteDevServer) {
    this.#server = server;
    // A project that proxies matchmaking to a server of its own keeps doing so.
    if (Object.keys(server.config.server.proxy ?? {}).some((path) => path.includes("matchmake"))) return;
    server.middlewares.use((request, response, next) => {
      if (request.method !== "POST" || !request.url?.endsWith(JOIN_PATH)) return next();
      this.#join(request, response).catch(next);
    });
    server.httpServer?.on("upgrade", (request: IncomingMessage, socket, head) => {
      if (!ROOM_SOCKET.test(request.url ?? "")) return;
      if (this.#rooms && isOwnPage(request)) this.#rooms.http.emit("upgrade", request, socket, head);
      else socket.destroy();
    });
    server.watcher.on("all", (event, file) => this.#noteChange(event, file));
  }

  async stop(): Promise<void> {
    await this.#starting?.catch(() => {});
    await this.#stopRooms();
  }

  async #join(request: IncomingMessage, response: ServerResponse): Promise<void> {
    if (!isOwnPage(request)) return refuseBecause(response, 403, "Only this server's own pages may join its rooms.");
    let rooms: DevelopmentRooms | undefined;
    try {
      this.#starting ??= this.#start().finally(() => (this.#starting = undefined));
      rooms = await Promise.race([this.#starting, sleep(LONGEST_WAIT_MS, undefined, { ref: false })]);
    } catch (error) {
      this.#server.config.logger.error(`Cannot host rooms. ${messageOf(error)}`, { timestamp: true });
      return refuseBecause(response, 500, messageOf(error));
    }
    if (!rooms) return refuseBecause(response, STILL_STARTING, "The rooms are starting.");
    request.url = JOIN_PATH;
    await passJoin(rooms.http, request, response, "nowhere");
  }

  async #start(): Promise<DevelopmentRooms> {
    if (this.#rooms && !this.#isOutdated && !(await this.#rooms.hasOldMap())) return this.#rooms;
    await this.#stopRooms();
    this.#isOutdated = false;
    const { root, logger, plugins } = this.#server.config;
    if (!this.#server.httpServer) throw new GuffError("bad-server", "Vite hosts no rooms in middleware mode.");
    const maps: LiveMaps = plugins.find(({ name }) => name === "guff:serve-assets")!.api.maps();
    const log = (line: string): void => logger.info(line, { timestamp: true });
    const { startDevelopmentRooms } = await import("../net/server/development-rooms.js");
    return (this.#rooms = await startDevelopmentRooms(findProject(root), (map) => maps.level(map), log));
  }

  async #stopRooms(): Promise<void> {
    const rooms = this.#rooms;
    this.#rooms = undefined;
    await rooms?.stop();
  }

  #noteChange(event: string, file: string): void {
    if (!this.#rooms && !this.#starting) return;
    const { config, environments, ws } = this.#server;
    const path = relative(config.root, join(file)).replaceAll(sep, "/");
    const isInPage = environments.client.moduleGraph.getModulesByFile(file.replaceAll(sep, "/")) !== undefined;
    const isCode = CODE.test(path) && (isInPage || (path.startsWith("src/") && !path.includes(".test.")));
    const isMapAddedOrGone = path.endsWith(".map") && event !== "change";
    if (isCode || isMapAddedOrGone || READ_BY_ROOMS.test(path)) this.#isOutdated = true;
    // Vite reloads the pages for their own code, but not for the server's.
    if (isCode && !isInPage) ws.send({ type: "full-reload" });
  }
}

/** Colyseus lets in the pages of any site. */
function isOwnPage({ headers: { origin, host } }: IncomingMessage): boolean {
  const site = origin?.replace(/^https?:\/\//, "");
  return site === undefined || site === host || isOwnHost(site);
}
