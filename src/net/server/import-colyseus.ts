import { GuffError } from "../../core/errors.js";

export type Core = typeof import("@colyseus/core");

const SERVER_PACKAGES = "@colyseus/core@0.17 @colyseus/ws-transport@0.17 express";
const REDIS_PACKAGES = "@colyseus/redis-presence@0.17 @colyseus/redis-driver@0.17";

export function importColyseus() {
  const imports = Promise.all([import("@colyseus/core"), import("@colyseus/ws-transport")]);
  return explain(imports, `A server needs Colyseus. Run "npm install ${SERVER_PACKAGES}".`);
}

export function importRedis() {
  const imports = Promise.all([import("@colyseus/redis-presence"), import("@colyseus/redis-driver")]);
  return explain(imports, `Sharing rooms needs Colyseus's Redis packages. Run "npm install ${REDIS_PACKAGES}".`);
}

/** They are optional peers, so that a game for one player installs none of them. */
async function explain<T>(imports: Promise<T>, advice: string): Promise<T> {
  try {
    return await imports;
  } catch (cause) {
    if ((cause as NodeJS.ErrnoException).code !== "ERR_MODULE_NOT_FOUND") throw cause;
    throw new GuffError("colyseus-missing", advice, { cause });
  }
}
