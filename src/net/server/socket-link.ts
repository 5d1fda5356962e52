import type { EventEmitter } from "node:events";
import type { Client } from "@colyseus/core";
import { GuffError } from "../../core/errors.js";
import type { Link } from "../link.js";
import { CLOSE, LINK_MESSAGE } from "../room.js";
import type { Core } from "./import-colyseus.js";

/** What is used of the `ws` package's socket. */
interface Socket extends EventEmitter {
  readonly bufferedAmount: number;
  terminate(): void;
}

const MOST_UNSENT_BYTES = 8 * 2 ** 20;
const MOST_REASON_LENGTH = 123;

/** A Colyseus client as a host's link. Make it as the client joins, so that it sees each frame before Colyseus does. */
export class SocketLink implements Link {
  /** Whether it was closed for good, so that no seat should wait for it. */
  isClosed = false;
  readonly #core: Core;
  readonly #client: Client;
  readonly #socket: Socket;
  #listener: ((bytes: Uint8Array) => void) | undefined;

  /** `onFault` hears of a breach of Colyseus's protocol or WebSocket's, and should close the link. */
  constructor(core: Core, client: Client, onFault: (fault: GuffError) => void) {
    this.#core = core;
    this.#client = client;
    this.#socket = client.ref as Socket;
    this.#socket.on("message", (frame: Uint8Array) => {
      if (this.isClosed || this.#isExpected(frame)) return;
      onFault(new GuffError("bad-packet", "A frame is of no kind that a client sends."));
    });
    this.#socket.on("error", ({ code, message }: NodeJS.ErrnoException) => {
      if (this.isClosed || !code?.startsWith("WS_ERR")) return;
      onFault(new GuffError(code.endsWith("LENGTH") ? "too-large" : "bad-packet", `${message}.`));
    });
  }

  send(bytes: Uint8Array): void {
    if (this.isClosed) return;
    // One who reads nothing would fill the memory. To the room, it is a broken connection.
    if (this.#socket.bufferedAmount > MOST_UNSENT_BYTES) this.break();
    else this.#client.sendBytes(LINK_MESSAGE, bytes);
  }

  onMessage(listener: (bytes: Uint8Array) => void): void {
    this.#listener = listener;
  }

  receive(bytes: Uint8Array): void {
    if (!this.isClosed) this.#listener?.(bytes);
  }

  /** Hangs up as a broken line would, so the seat waits. */
  break(): void {
    this.#socket.terminate();
  }

  close(reason: string): void {
    if (this.isClosed) return;
    this.isClosed = true;
    // Colyseus reads no more of a client in this state.
    this.#client.state = this.#core.ClientState.LEAVING;
    this.#client.leave(CLOSE.dropped, reason.slice(0, MOST_REASON_LENGTH));
  }

  /** Colyseus believes the lengths in a frame, so it is given only the four kinds that an honest client sends. */
  #isExpected(frame: Uint8Array): boolean {
    const { ROOM_DATA_BYTES, JOIN_ROOM, LEAVE_ROOM, PING } = this.#core.Protocol;
    const [kind, type] = [frame[0], frame[1]];
    if (kind === ROOM_DATA_BYTES) return type === LINK_MESSAGE;
    return frame.length === 1 && (kind === JOIN_ROOM || kind === LEAVE_ROOM || kind === PING);
  }
}
