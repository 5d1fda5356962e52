import { createServer, type Server } from "node:http";
import { setTimeout as sleep } from "node:timers/promises";
import { format } from "node:util";
import { GuffError } from "../../core/errors.js";
import { LIMITS } from "../../core/limits.js";
import { CLOSE, ROOM_NAME } from "../room.js";
import { defineColyseusRoom } from "./colyseus-room.js";
import type { GameRoom, RoomSetup } from "./game-room.js";
import { importColyseus } from "./import-colyseus.js";
import type { SharedRooms } from "./redis.js";
import { createRoomWorld } from "./room-map.js";

export interface Rooms {
  /** Answers the matchmaking requests and the upgrades that are emitted on it. */
  readonly http: Server;
  readonly open: ReadonlySet<GameRoom>;
  stop(): Promise<void>;
}

/** A little too much is left to the host, which says what was wrong. More is not even read. */
const MOST_FRAME_BYTES = 4 * LIMITS.packetBytes;
/** A stop does not wait longer than this for a Redis that is down. */
const STOP_MS = 3000;

/** Starts Colyseus, with no port of its own. */
export async function startRooms(setup: RoomSetup, shared?: SharedRooms, publicAddress?: string): Promise<Rooms> {
  const [core, { WebSocketTransport }] = await importColyseus();
  const { state, MatchMakerState } = core.matchMaker;
  if (state !== undefined && state !== MatchMakerState.SHUTTING_DOWN) {
    throw new GuffError("already-serving", "Colyseus runs one server in a process. Close the other one first.");
  }

  checkWorld(setup);

  const http = createServer();
  const transport = new WebSocketTransport({ noServer: true, maxPayload: MOST_FRAME_BYTES }).attachToServer(http);
  const report = (...parts: unknown[]): void => setup.log(`Colyseus: ${format(...parts).split("\n")[0]}`);
  const ignore = (): void => {};
  const server = new core.Server({
    transport,
    publicAddress,
    presence: shared?.presence ?? new core.LocalPresence(),
    driver: shared?.driver ?? new core.LocalDriver(),
    greet: false,
    gracefullyShutdown: false,
    logger: { error: report, warn: report, info: ignore, debug: ignore, trace: ignore },
  });
  const open = new Set<GameRoom>();
  server.define(ROOM_NAME, defineColyseusRoom(core, setup, open, shared)).filterBy(["room"]);
  await server.serverless();

  async function stop(): Promise<void> {
    const stopped = server.gracefullyShutdown(false).then(() => true);
    const isDone = await Promise.race([stopped, sleep(STOP_MS, false, { ref: false })]);
    if (!isDone)
      for (const disconnected of core.matchMaker.disconnectAll(CLOSE.serverStopped)) disconnected.catch(ignore);
    for (const room of open) room.dispose();
    open.clear();
    http.close();
  }
  return { http, open, stop };
}

/** So that a fault shows now, and not to the first player. */
function checkWorld(setup: RoomSetup): void {
  const world = createRoomWorld(setup.firstMap, setup);
  for (const { message } of world.warnings) setup.log(`Warning: ${message}`);
  world.dispose();
}
