import type { Client, Room } from "@colyseus/sdk";
import { GuffError, messageOf } from "../core/errors.js";
import type { Link } from "./link.js";
import { CLOSE, GRACE_MESSAGE, isRoomName, type JoinOptions, LINK_MESSAGE, ROOM_NAME, STILL_STARTING } from "./room.js";
import { watchLine } from "./watch-line.js";

/** A link that may break, and mend. */
export interface RoomLink extends Link {
  /** It broke, and Colyseus is trying again. */
  onBreak(listener: () => void): void;
  /** It is over. */
  onEnd(listener: (error: GuffError) => void): void;
}

/** A server that has given no seat by then will not. */
const JOIN_SECONDS = 15;
const ASK_AGAIN_MS = 200;
const RETRY_MS = 1000;
/** Colyseus's first tries come sooner than that. */
const QUICK_TRIES = 3;
/** Colyseus's `ErrorCode.MATCHMAKE_EXPIRED`, with which a server refuses one who comes back too late. */
const SEAT_EXPIRED = 524;

/** Takes a seat in a server's room. */
export async function joinRoom(
  server: string | URL,
  { name, room }: JoinOptions,
  signal?: AbortSignal,
): Promise<RoomLink> {
  const url = readAddress(server);
  if (room !== undefined && !isRoomName(room)) {
    throw new GuffError("bad-argument", `A room's name is 1 to 64 letters, digits, - and _, not "${String(room)}".`);
  }
  const sdk = await import("@colyseus/sdk").catch((cause: unknown) => {
    const advice = 'If it is not installed, run "npm install @colyseus/sdk@0.17".';
    throw new GuffError("colyseus-missing", `Colyseus's client did not load. ${advice}`, { cause });
  });
  for (;;) {
    const link = await askForSeat(sdk.Client, url, { name, room });
    if (link) return link;
    await new Promise((resolve) => setTimeout(resolve, ASK_AGAIN_MS));
    signal?.throwIfAborted();
  }
}

/** Gives undefined if the server is still starting. */
async function askForSeat(Sdk: typeof Client, url: URL, options: JoinOptions): Promise<RoomLink | undefined> {
  const deadline = AbortSignal.timeout(JOIN_SECONDS * 1000);
  let answer: Response | undefined;
  const fetchFn: typeof fetch = async (address, init) => {
    answer = await fetch(address, { ...init, signal: deadline });
    // Colyseus reads a reason only from JSON.
    const isReason = !answer.ok && answer.headers.get("content-type")?.startsWith("text/plain");
    if (isReason) throw new Error((await answer.text()).trim());
    return answer;
  };
  const joining = new Sdk(url.origin + url.pathname, { fetchFn }).joinOrCreate(ROOM_NAME, options).then(linkOf);
  try {
    return await new Promise((resolve, reject) => {
      deadline.addEventListener("abort", () => reject(new Error()));
      joining.then(resolve, reject);
    });
  } catch (cause) {
    if (answer?.status === STILL_STARTING) return undefined;
    // A seat that comes after all is given back.
    joining.then(
      (link) => link.close("left"),
      () => {},
    );
    const reason = messageOf(cause) || explainSilence(answer);
    throw new GuffError("cannot-connect", `Cannot join the server at ${url.host}: ${reason}`, { cause });
  }
}

function explainSilence(answer: Response | undefined): string {
  if (!answer) return "it does not answer";
  if (!answer.ok) return `it answers with status ${answer.status}`;
  return "it gave a seat, but its WebSocket did not open. A proxy in front of it must pass WebSockets.";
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
  const noteSign = watchLine(room);
  let hear: (bytes: Uint8Array) => void = () => {};
  let isClosed = false;
  const leave = (): void => void (room.connection.isOpen && room.leave());
  room.onMessage(LINK_MESSAGE, (bytes: Uint8Array) => {
    noteSign();
    hear(bytes);
  });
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
