import { once } from "node:events";
import type { Server } from "node:http";
import type { Socket } from "node:net";
import { GuffError } from "../../core/errors.js";
import { CHAT_MESSAGES } from "../chat.js";
import type { Messages } from "../messages.js";
import { LOOPBACK, urlsOf } from "../../node/addresses.js";
import { openFiles } from "../../node/open-files.js";
import { listen, serveSite } from "../../node/server.js";
import { createFrontDoor } from "./front-door.js";
import type { RoomSetup } from "./game-room.js";
import { importColyseus } from "./import-colyseus.js";
import type { GameServer, ServeOptions } from "./options.js";
import { connectRedis } from "./redis.js";
import { createRoomWorld, readRoomMap } from "./room-map.js";
import { type Rooms, startRooms } from "./start-rooms.js";

/** How long the last words to a player may take to leave. */
const FAREWELL_MS = 1000;

/** Serves a game's page and its rooms on one port. All that can be checked is, before anyone joins. */
export async function serve<M extends Messages = Messages>(options: ServeOptions<M>): Promise<GameServer> {
  checkOptions(options);
  const { sources, pages, host = LOOPBACK, redis, log = console.log } = options;
  await importColyseus();
  const releases: (() => unknown)[] = [];
  let closing: Promise<void> | undefined;
  const close = (): Promise<void> => (closing ??= releaseAll(releases));

  try {
    const files = await openFiles(sources);
    releases.push(() => files.dispose());
    const messages = options.messages ?? (pages ? undefined : CHAT_MESSAGES);
    const firstMap = await readRoomMap(files, options.map);
    const setup = { ...options, messages, files, firstMap, log } as RoomSetup;
    checkWorld(setup);
    const shared = redis === undefined ? undefined : await connectRedis(redis, log);
    releases.push(() => shared?.disconnect());

    let rooms: Rooms | undefined = undefined;
    const server = createFrontDoor({
      site: await serveSite({ sources: pages ? [] : sources, map: firstMap.level.path, pages }, "arena"),
      health: () => healthOf(rooms!),
      rooms: () => (closing ? undefined : rooms?.http),
      isPrivate: options.host === undefined && options.publicAddress === undefined,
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

export function isPublicAddress(text: string): boolean {
  return /^[\w.:[\]-]+(\/[\w.-]+)*$/.test(text) && URL.canParse(`http://${text}`);
}

function checkOptions<M extends Messages>(options: ServeOptions<M>): void {
  const { sources, map, maxPlayers = 1, maxRooms = 1, graceSeconds = 0, publicAddress = "host" } = options;
  const rules: [boolean, string][] = [
    [Array.isArray(sources), "sources must be a list"],
    [typeof map === "string", "map must name a map"],
    [Number.isInteger(maxPlayers) && maxPlayers > 0, "maxPlayers must be a whole number above 0"],
    [Number.isInteger(maxRooms) && maxRooms > 0, "maxRooms must be a whole number above 0"],
    [graceSeconds >= 0 && graceSeconds <= 86_400, "graceSeconds must be from 0 to 86400"],
    [isPublicAddress(publicAddress), "publicAddress must be HOST[:PORT][/PATH], with no scheme"],
  ];
  const broken = rules.find(([holds]) => !holds);
  if (broken) throw new GuffError("bad-argument", `serve: ${broken[1]}.`);
}

/** So that a fault shows now, and not to the first player. */
function checkWorld(setup: RoomSetup): void {
  const world = createRoomWorld(setup.firstMap, setup);
  for (const { message } of world.warnings) setup.log(`Warning: ${message}`);
  world.dispose();
}

function healthOf({ open }: Rooms): object {
  const players = [...open].reduce((sum, room) => sum + room.seats.length, 0);
  return { status: "ok", rooms: open.size, players };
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
