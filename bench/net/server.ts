import { subscribe } from "node:diagnostics_channel";
import type { Socket } from "node:net";
import type * as GuffNode from "guff/node";

/** Running totals, and the memory in use now. */
export interface Reading {
  milliseconds: number;
  cpuMilliseconds: number;
  ticks: number;
  /** A player in a tick. */
  playerTicks: number;
  movingPlayerTicks: number;
  players: number;
  /** For each connection, with WebSocket's frames. */
  bytesSent: number[];
  bytesReceived: number[];
  /** Only if asked for, since it takes a full collection. */
  liveBytes: number;
  residentBytes: number;
}

/** In metres a second. */
const WALKING = 1;

// The build, since that is what users run.
const { serve }: typeof GuffNode = await import(new URL("../../dist/entry/node.js", import.meta.url).href);
const [source, map] = process.argv.slice(2);
const totals = { ticks: 0, playerTicks: 0, movingPlayerTicks: 0 };
const sockets: Socket[] = [];
subscribe("net.server.socket", (message) => sockets.push((message as { socket: Socket }).socket));

const server = await serve({
  sources: [source],
  map,
  log: (line) => /error|drop/i.test(line) && console.error(line),
  onWorld(world) {
    world.on("tick", () => {
      totals.ticks++;
      totals.playerTicks += world.players.length;
      for (const { velocity } of world.players) if (velocity.length() > WALKING) totals.movingPlayerTicks++;
    });
  },
});

function read(collects: boolean): Reading {
  // The second frees the buffers that the first found dead.
  for (let pass = 0; collects && pass < 2; pass++) globalThis.gc!();
  const { user, system } = process.cpuUsage();
  const { heapUsed, external, rss } = process.memoryUsage();
  return {
    ...totals,
    milliseconds: performance.now(),
    cpuMilliseconds: (user + system) / 1000,
    players: server.rooms.flatMap(({ world }) => world.players).length,
    bytesSent: sockets.map((socket) => socket.bytesWritten),
    bytesReceived: sockets.map((socket) => socket.bytesRead),
    liveBytes: collects ? heapUsed + external : NaN,
    residentBytes: rss,
  };
}

process.on("message", (collects) => process.send!(read(collects === true)));
process.on("disconnect", () => void server.close().finally(() => process.exit()));
process.send!(server.url);
