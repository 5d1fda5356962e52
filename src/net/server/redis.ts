import type { EventEmitter } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import type { MatchMakerDriver, Presence } from "@colyseus/core";
import { GuffError, messageOf } from "../../core/errors.js";
import { importRedis } from "./import-colyseus.js";

/** Where Colyseus keeps its list of rooms, and how its processes talk. */
export interface SharedRooms {
  readonly presence: Presence;
  readonly driver: MatchMakerDriver;
  /** While it is, commands wait, so nobody should be let in to wait with them. */
  isDown(): boolean;
  /** Hangs up at once, whether or not Redis answers. */
  disconnect(): void;
}

/** What is used of an ioredis connection. */
interface Connection extends EventEmitter {
  readonly status: string;
  ping(): Promise<unknown>;
}

const PATIENCE_MS = 5000;
const BEAT_MS = 1000;
/** A Redis that hangs, or whose line is cut, closes no connection. It is down once a ping has waited this long. */
const MOST_SILENT_BEATS = 2;

export function isRedisUrl(text: string): boolean {
  return /^rediss?:\/\/./.test(text) && URL.canParse(text);
}

/** Fails now if Redis is not there. An outage after that is logged, and the client reconnects by itself. */
export async function connectRedis(url: string, log: (line: string) => void): Promise<SharedRooms> {
  if (!isRedisUrl(url)) throw new GuffError("redis-failed", "Redis is named by a URL such as redis://127.0.0.1:6379.");
  const [{ RedisPresence }, { RedisDriver }] = await importRedis();
  const presence = new RedisPresence(url);
  const connections = [presence["pub"], presence["sub"]];
  const watching = new AbortController();
  const disconnect = (): void => {
    watching.abort();
    for (const connection of connections) connection.disconnect();
  };
  // The URL may hold a password, which must stay out of logs.
  const { host } = new URL(url);

  for (const connection of connections) connection.removeAllListeners("error").on("error", () => {});
  const [commands] = connections;
  try {
    await new Promise((resolve, reject) => {
      commands.once("ready", resolve).once("error", reject);
      void sleep(PATIENCE_MS, new Error("it does not answer"), { ref: false }).then(reject);
    });
  } catch (cause) {
    disconnect();
    const reason = (cause as NodeJS.ErrnoException).code ?? messageOf(cause);
    throw new GuffError("redis-failed", `Cannot use Redis at ${host}: ${reason}.`, { cause });
  }

  // Colyseus leaves some commands unawaited. They must wait out an outage, since a rejection would end the process.
  for (const connection of connections) Object.assign(connection.options, { maxRetriesPerRequest: null });
  const isDown = watchRedis(
    connections,
    (isLost) => {
      log(isLost ? `Lost Redis at ${host}. Rooms play on, but nobody can join.` : `Redis at ${host} is back.`);
    },
    watching.signal,
  );

  // The two share a connection, which can quit only once. The driver's shutdown is the one that is awaited.
  const driver = new RedisDriver(commands);
  presence.shutdown = () => {};
  driver.shutdown = async () => {
    watching.abort();
    await Promise.all(connections.map((connection) => connection.quit()));
  };
  return { presence, driver, isDown, disconnect };
}

/** Tells of each loss and return until the signal aborts. The result says whether Redis is down now. */
function watchRedis(
  connections: Connection[],
  onChange: (isDown: boolean) => void,
  signal: AbortSignal,
): () => boolean {
  const [commands] = connections;
  let isDown = false;
  let silentBeats = 0;

  function check(): void {
    const wasDown = isDown;
    isDown = silentBeats > MOST_SILENT_BEATS || connections.some(({ status }) => status !== "ready");
    if (isDown !== wasDown && !signal.aborted) onChange(isDown);
  }

  function hearAnswer(): void {
    silentBeats = 0;
    check();
  }

  const timer = setInterval(() => {
    if (silentBeats++ === 0) commands.ping().then(hearAnswer, hearAnswer);
    check();
  }, BEAT_MS);
  signal.addEventListener("abort", () => clearInterval(timer));
  for (const connection of connections) connection.on("reconnecting", check).on("ready", () => isDown && check());
  return () => isDown;
}
