import type { Room } from "@colyseus/sdk";
import { GuffError, messageOf } from "../core/errors.js";
import type { Link } from "./link.js";
import { CLOSE, GRACE_MESSAGE, isRoomName, type JoinOptions, LINK_MESSAGE, ROOM_NAME } from "./room.js";

/** A link that may break, and mend. */
export interface RoomLink extends Link {
  /** It broke, and Colyseus is trying again. */
  onBreak(listener: () => void): void;
  /** It is over. */
  onEnd(listener: (error: GuffError) => void): void;
}

const RETRY_MS = 1000;
/** Colyseus's first tries come sooner than that. */
const QUICK_TRIES = 3;
/** Colyseus's `ErrorCode.MATCHMAKE_EXPIRED`, with which a server refuses one who comes back too late. */
const SEAT_EXPIRED = 524;

/** Takes a seat in a server's room. */
export async function joinRoom(server: string | URL, { name, room }: JoinOptions): Promise<RoomLink> {
  const url = readAddress(server);
  if (room !== undefined && !isRoomName(room)) {
    throw new GuffError("bad-argument", `A room's name is 1 to 64 letters, digits, - and _, not "${String(room)}".`);
  }
  const { Client } = await import("@colyseus/sdk").catch((cause: unknown) => {
    const advice = 'If it is not installed, run "npm install @colyseus/sdk@0.17".';
    throw new GuffError("colyseus-missing", `Colyseus's client did not load. ${advice}`, { cause });
  });
  try {
    return linkOf(await new Client(url.origin + url.pathname).joinOrCreate(ROOM_NAME, { name, room }));
  } catch (cause) {
    const reason = messageOf(cause) || "it does not answer";
    throw new GuffError("cannot-connect", `Cannot join the server at ${url.host}: ${reason}`, { cause });
  }
}

function readAddress(server: string | URL): URL {
  const base = globalThis.document?.baseURI;
  const url = URL.canParse(server, base) ? new URL(server, base) : undefined;
  if (url && /^(http|ws)s?:$/.test(url.protocol)) return url;
  const example = "such as http://127.0.0.1:2567/";
  throw new GuffError("bad-argument", `A server is named by a URL ${example}, not "${String(server)}".`);
}

function linkOf(room: Room): RoomLink {
  // By default Colyseus would not reconnect in the first five seconds, and would go on trying after the seat is gone.
  Object.assign(room.reconnection, { minUptime: 0, maxDelay: RETRY_MS, maxRetries: QUICK_TRIES });
  room.onMessage(GRACE_MESSAGE, (seconds: number) => {
    room.reconnection.maxRetries = QUICK_TRIES + Math.floor((seconds * 1000) / RETRY_MS);
  });
  let hear: (bytes: Uint8Array) => void = () => {};
  let isClosed = false;
  const leave = (): void => void (room.connection.isOpen && room.leave());
  room.onMessage(LINK_MESSAGE, (bytes: Uint8Array) => hear(bytes));
  // A try that was already under way cannot be called off. It may leave once Colyseus has greeted the server.
  room.onReconnect(() => isClosed && queueMicrotask(leave));
  // To the server, a closed tab would look like a broken line, and its player would stand there for the grace time.
  globalThis.addEventListener?.("pagehide", leave);
  let isSeatGone = false;
  room.onError((code) => (isSeatGone ||= code === SEAT_EXPIRED));
  room.onLeave(() => globalThis.removeEventListener?.("pagehide", leave));

  return {
    send(bytes) {
      // Colyseus would queue it, and it would be stale by then.
      if (room.connection.isOpen && !room.reconnection.isReconnecting) room.sendBytes(LINK_MESSAGE, bytes);
    },
    onMessage: (listener) => void (hear = listener),
    close() {
      if (isClosed) return;
      isClosed = true;
      room.reconnection.enabled = false;
      leave();
    },
    onBreak: (listener) => void room.onDrop(listener),
    onEnd: (listener) =>
      void room.onLeave((code, reason) => listener(isSeatGone ? seatGone() : explainEnd(code, reason))),
  };
}

function seatGone(): GuffError {
  return new GuffError("seat-gone", "The connection was broken for too long, and the server gave up the seat.");
}

function explainEnd(code: number, reason = ""): GuffError {
  if (code === CLOSE.serverStopped) return new GuffError("server-stopped", "The server has stopped.");
  if (code === CLOSE.dropped) return new GuffError("connection-lost", `The server closed the connection: ${reason}.`);
  return new GuffError("connection-lost", "The connection to the server was lost.");
}
