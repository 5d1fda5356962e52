import { checkOptions } from "../core/checks.js";
import { GuffError } from "../core/errors.js";
import { Scope } from "../core/scope.js";
import type { ClientOptions } from "./client/client-types.js";
import type { Messages } from "./messages.js";
import { joinRoom } from "./room-link.js";
import type { JoinOptions } from "./room.js";
import { Session } from "./session.js";

export const CONNECT_OPTIONS = ["files", "entities", "messages", "room", "name"] as const;

/** What `connect` takes. */
export interface ConnectOptions<M extends Messages = Messages> extends ClientOptions<M>, JoinOptions {
  /** Gives up joining. */
  signal?: AbortSignal;
}

/** Joins a room of a server, from a page or from Node. Resolves once its world has arrived. */
export async function connect<M extends Messages = Messages>(
  server: string | URL,
  options: ConnectOptions<M>,
): Promise<Session<M>> {
  checkOptions(options, [...CONNECT_OPTIONS, "signal"], "connect");
  if (typeof options?.files?.read !== "function") {
    throw new GuffError("bad-argument", 'connect needs "files" that hold the maps, as openFiles gives them.');
  }
  const { signal, files, entities, messages } = options;
  signal?.throwIfAborted();
  const session = new Session(await joinRoom(server, options, signal), { files, entities, messages });
  const waiting = new Scope();
  try {
    signal?.throwIfAborted();
    await new Promise((resolve, reject) => {
      waiting.own(session.on("world", resolve));
      waiting.own(session.on("closed", reject));
      if (signal) waiting.listen(signal, "abort", () => reject(signal.reason));
    });
    return session;
  } catch (error) {
    session.dispose();
    throw error;
  } finally {
    waiting.dispose();
  }
}
