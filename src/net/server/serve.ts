import { once } from "node:events";
import type { Server } from "node:http";
import type { Socket } from "node:net";
import { GAME_SERVER_MARK } from "../../game/game-server.js";
import { CHAT_MESSAGES } from "../chat.js";
import type { Messages } from "../messages.js";
import { LOOPBACK, urlsOf } from "../../node/addresses.js";
import { openFiles } from "../../node/open-files.js";
import type { ProxyPlace } from "./client-address.js";
import type { RoomSetup } from "./game-room.js";
import { importColyseus } from "./import-colyseus.js";
import { checkServeOptions, type GameServer, type ServeOptions } from "./options.js";
import { connectRedis, type SharedRooms } from "./redis.js";
import type { Rooms } from "./start-rooms.js";

/** How long the last words to a player may take to leave. */
const FAREWELL_MS = 1000;

/** Serves a game's page and its rooms on one port. All that can be checked is, before anyone joins. */
export async function serve<M extends Messages = Messages>(options: ServeOptions<M>): Promise<GameServer> {
  checkServeOptions(options);
  const { sources, pages, host = LOOPBACK, redis, log = console.log } = options;
  // These load only now, since most programs that import `guff/node` never serve.
  const [{ listen, serveSite }, { createFrontDoor }, { readRoomMap }, { startRooms }] = await Promise.all([
    import("../../node/server.js"),
    import("./front-door.js"),
    import("./room-map.js"),
    import("./start-rooms.js"),
    importColyseus(),
  ]);
  const releases: (() => unknown)[] = [];
  let closing: Promise<void> | undefined;
  const close = (): Promise<void> => (closing ??= releaseAll(releases));

  try {
    const files = await openFiles(sources);
    releases.push(() => files.dispose());
    const messages = options.messages ?? (pages ? undefined : CHAT_MESSAGES);
    const readMap = (map: string) => readRoomMap(files, map, options);
    const firstMap = await readMap(options.map);
    const setup = { ...options, messages, readMap, firstMap, log } as RoomSetup;
    const shared = redis === undefined ? undefined : await connectRedis(redis, log);
    releases.push(() => shared?.disconnect());

    let rooms: Rooms | undefined = undefined;
    const head = `<meta name="${GAME_SERVER_MARK}" content="">`;
    const server = createFrontDoor({
      site: await serveSite({ sources: pages ? [] : sources, map: firstMap.level.path, pages, head }, "arena"),
      health: () => healthOf(rooms!, shared),
      rooms: () => (closing ? undefined : rooms?.http),
      proxy: proxyPlace(options),
      log,
    });
    const closePort = portCloser(server);
    const { address, port } = await listen(server, host, options.port ?? 0, 0);
    releases.push(closePort);

    const { url, networkUrls } = urlsOf(address, port);
    // A process that shares rooms must tell the others where to send its players.
    const publicAddress = options.publicAddress ?? (shared && new URL(networkUrls[0] ?? url).host);
    const started = await startRooms(setup, shared, publicAddress);
    releases.push(() => started.stop());
    rooms = started;
    return {
      url,
      networkUrls,
      port,
      get rooms() {
        return [...started.open];
      },
      close,
      [Symbol.asyncDispose]: close,
    };
  } catch (error) {
    await close();
    throw error;
  }
}

/** A server that is given neither address is private, and has no proxy. */
function proxyPlace({ host, publicAddress }: Pick<ServeOptions, "host" | "publicAddress">): ProxyPlace {
  if (publicAddress !== undefined) return "this-network";
  return host === undefined ? "nowhere" : "this-computer";
}

function healthOf({ open }: Rooms, shared: SharedRooms | undefined) {
  const players = [...open].reduce((sum, room) => sum + room.seats.length, 0);
  return { status: shared?.isDown() ? "redis-down" : "ok", rooms: open.size, players };
}

/** `closeAllConnections` knows nothing of sockets that were upgraded. */
function portCloser(server: Server): () => Promise<void> {
  const sockets = new Set<Socket>();
  server.on("connection", (socket) => sockets.add(socket.once("close", () => sockets.delete(socket))));
  return async () => {
    const closed = once(server.close(), "close");
    server.closeAllConnections();
    const timer = setTimeout(() => sockets.forEach((socket) => socket.destroy()), FAREWELL_MS);
    await closed;
    clearTimeout(timer);
  };
}

async function releaseAll(releases: (() => unknown)[]): Promise<void> {
  for (const release of releases.toReversed()) await release();
}
