import { Client as Colyseus } from "@colyseus/sdk";
import { onTestFinished, vi } from "vitest";
import { Client } from "../../src/net/client/client.js";
import type { ClientOptions } from "../../src/net/client/client-types.js";
import { GRACE_MESSAGE, type JoinOptions, LINK_MESSAGE, ROOM_NAME } from "../../src/net/room.js";

export function eventually<T>(check: () => T | Promise<T>): Promise<T> {
  return vi.waitFor(check, { timeout: 20_000, interval: 20 });
}

/** Joins a real server, with Colyseus's room in reach so that a test can misuse it. Resolves once it plays. */
export async function joinRoom(url: string, join: JoinOptions, options: ClientOptions<any>) {
  const room = await new Colyseus(url).joinOrCreate(ROOM_NAME, join);
  room.reconnection.enabled = false;
  room.onMessage(GRACE_MESSAGE, () => {});
  const client = new Client<any>(
    {
      send: (bytes) => room.connection.isOpen && room.sendBytes(LINK_MESSAGE, bytes),
      onMessage: (listener) => void room.onMessage(LINK_MESSAGE, listener),
      close: () => {},
    },
    options,
  );
  const left = new Promise<{ code: number; reason?: string }>((resolve) => {
    room.onLeave((code, reason) => resolve({ code, reason }));
  });
  const heard: unknown[] = [];
  client.on("message", ({ value }) => heard.push(value));
  const ticker = setInterval(() => client.tick(), 1000 / 60);
  onTestFinished(() => {
    clearInterval(ticker);
    client.dispose();
    room.reconnection.enabled = false;
    if (room.connection.isOpen) void room.leave();
  });
  await new Promise((resolve, reject) => {
    client.on("world", resolve);
    client.on("closed", reject);
  });
  const names = () => client.seats.map(({ name }) => name);
  return { room, client, left, heard, names };
}
