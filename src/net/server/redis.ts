import { setTimeout as sleep } from "node:timers/promises";
import type { MatchMakerDriver, Presence } from "@colyseus/core";
import { GuffError, messageOf } from "../../core/errors.js";
import { importRedis } from "./import-colyseus.js";

/** Where Colyseus keeps its list of rooms, and how its processes talk. */
export interface SharedRooms {
  readonly presence: Presence;
  readonly driver: MatchMakerDriver;
  /** Hangs up at once, whether or not Redis answers. */
  disconnect(): void;
}

const PATIENCE_MS = 5000;

export function isRedisUrl(text: string): boolean {
  return /^rediss?:\/\/./.test(text) && URL.canParse(text);
}

/** Fails now if Redis is not there. An outage after that is logged, and the client reconnects by itself. */
export async function connectRedis(url: string, log: (line: string) => void): Promise<SharedRooms> {
  if (!isRedisUrl(url)) throw new GuffError("redis-failed", "Redis is named by a URL such as redis://127.0.0.1:6379.");
  const [{ RedisPresence }, { RedisDriver }] = await importRedis();
  const presence = new RedisPresence(url);
  const connections = [presence["pub"], presence["sub"]];
  const disconnect = (): void => connections.forEach((connection) => connection.disconnect());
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
  const reportLoss = (): void => {
    log(`Lost Redis at ${host}. Rooms play on, but nobody can join.`);
    commands.once("ready", () => {
      log(`Redis at ${host} is back.`);
      commands.once("reconnecting", reportLoss);
    });
  };
  commands.once("reconnecting", reportLoss);

  // The two share a connection, which can quit only once. The driver's shutdown is the one that is awaited.
  const driver = new RedisDriver(commands);
  presence.shutdown = () => {};
  driver.shutdown = async () => {
    await Promise.all(connections.map((connection) => connection.quit()));
  };
  return { presence, driver, disconnect };
}
