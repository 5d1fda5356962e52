import { request } from "node:http";
import { Client as Colyseus } from "@colyseus/sdk";
import { afterAll, describe, expect, onTestFinished, test } from "vitest";
import { defineEntity } from "guff";
import { t } from "guff/components";
import { connect } from "guff/net";
import { openFiles, serve, type ServeOptions } from "guff/node";
import { CLOSE, ROOM_NAME } from "../../src/net/room.js";
import { builtInFiles } from "../../src/node/built-in-level.js";
import { temporaryFolder } from "../support/commands.js";
import { eventually, joinRoom } from "../support/room-player.js";
import { startSlowProxy } from "../support/slow-proxy.js";

const level = builtInFiles();
const sources = [level, { "maps/second.bsp": level["maps/courtyard.bsp"] }];
const files = await openFiles(sources);
afterAll(() => files.dispose());
const pages = temporaryFolder({ "index.html": "<h1>Mine</h1>" });
const scripted = temporaryFolder({ "index.html": "<title>Ñ</title><script></script>" });
const messages = { say: t.string() };

async function start(options: Partial<ServeOptions<typeof messages>> = {}) {
  const lines: string[] = [];
  const log = (line: string) => void lines.push(line);
  const server = await serve({ sources, map: "courtyard", pages, messages, log, ...options });
  onTestFinished(() => server.close());
  const join = (name: string, room?: string) =>
    joinRoom(server.url, { name, room }, { files, messages, entities: options.entities });
  return { server, lines, join };
}

function statusOf(url: string, headers: Record<string, string>, body?: string): Promise<number | undefined> {
  return new Promise((resolve, reject) => {
    const options = { headers, method: body === undefined ? "GET" : "POST" };
    request(url, options, (response) => resolve(response.resume().statusCode))
      .on("error", reject)
      .end(body);
  });
}

test("a game's page is told, before its scripts run, that its server has rooms", async () => {
  const { server } = await start({ pages: scripted });
  const page = '<title>Ñ</title><meta name="guff-game-server" content=""><script></script>';
  expect(await (await fetch(server.url)).text()).toBe(page);
});

test("one port has the page, the health route and rooms by name", async () => {
  const { server, join } = await start();
  const [ann, bob, cy] = [await join("Ann", "red"), await join("Bob", "red"), await join("Cy")];
  await eventually(() => expect(ann.names()).toEqual(["Ann", "Bob"]));
  expect(cy.names()).toEqual(["Cy"]);
  expect(server.rooms.map(({ name }) => name)).toEqual(["red", "main"]);
  expect(await (await fetch(server.url)).text()).toBe("<h1>Mine</h1>");
  expect(await (await fetch(`${server.url}health`)).json()).toEqual({ status: "ok", rooms: 2, players: 3 });

  await Promise.all([bob.room.leave(), cy.room.leave()]);
  await eventually(() => expect(ann.names()).toEqual(["Ann"]));
  await eventually(() => expect(server.rooms).toHaveLength(1));
  await server.close();
  expect((await ann.left).code).toBe(CLOSE.serverStopped);
});

test("a broken connection keeps its seat for the grace time, and no longer", async () => {
  const { server, join } = await start({ graceSeconds: 2 });
  const [ann, bob] = [await join("Ann"), await join("Bob")];
  const [{ seats }] = server.rooms;
  const [seat] = seats;
  const { player } = seat;
  Object.assign(ann.room.reconnection, { enabled: true, minUptime: 0, delay: 10 });
  const before = ann.client.world;
  for (const { room } of [ann, bob]) (room.connection.transport as any).ws.close();

  await eventually(() => expect(ann.client.world).not.toBe(before));
  expect(seat.connected).toBe(true);
  expect(seat.player).toBe(player);
  await eventually(() => expect(ann.names()).toEqual(["Ann"]));
});

test("a game hears messages and changes level, and its faults are logged once", async () => {
  const Faulty = defineEntity({
    name: "faulty",
    tick() {
      throw new Error("Oops");
    },
  });
  const { server, join, lines } = await start({
    entities: [Faulty],
    onWorld: (world) => world.spawn(Faulty),
    onMessage: async ({ value }, room) => room.send("say", String(await room.changeLevel(value))),
  });
  const ann = await join("Ann");
  ann.client.send("say", "nowhere");
  await eventually(() => expect(ann.heard).toEqual(["false"]));
  ann.client.send("say", "second");
  await eventually(() => expect(ann.client.world?.level.path).toBe("maps/second.bsp"));
  expect(server.rooms[0].world.all(Faulty)).toHaveLength(1);
  expect(lines.filter((line) => line.includes("Oops"))).toHaveLength(1);
  expect(lines.join("\n")).toContain("[main] Cannot change to nowhere");
});

test("a bad frame drops its sender alone, and frees the seat at once", async () => {
  const { join, server } = await start();
  const ann = await join("Ann");
  const frames = [[], [99], [13, 0xdb, 255, 255, 255, 255], [17, 0xdb, 255, 255, 255, 255], [17, 0], [17, 0, 9, 9]];
  const tooLong = [5000, 100_000].map((length) => [17, ...new Uint8Array(length)]);
  for (const frame of [...frames, ...tooLong]) {
    const rogue = await join("Rogue");
    rogue.room.connection.send(new Uint8Array(frame));
    expect((await rogue.left).code).toBe(frame.length > 10_000 ? 1009 : CLOSE.dropped);
    expect(server.rooms[0].seats.map(({ name }) => name)).toEqual(["Ann"]);
  }
  ann.client.send("say", "Still here");
  await eventually(() => expect(ann.heard).toEqual(["Still here"]));
});

test("those who come at once share one room, and rooms share one level", async () => {
  const { server, join } = await start();
  await Promise.all([join("Ann"), join("Bob"), join("Cy"), join("Di")]);
  await join("Ed", "other");
  const [main, other] = server.rooms;
  expect(server.rooms.map(({ seats }) => seats.length)).toEqual([4, 1]);
  expect(other.world.level).toBe(main.world.level);
});

test("a full room gets a twin, until the server is full", async () => {
  const { server, join } = await start({ maxPlayers: 1, maxRooms: 2 });
  await join("Ann");
  await join("Bob");
  expect(server.rooms.map(({ seats }) => seats.length)).toEqual([1, 1]);
  await expect(join("Cy")).rejects.toThrow("The server is full");
});

test("a line that goes silent is mended, and what was said on it arrives", async () => {
  const { server, join, lines } = await start();
  const line = await startSlowProxy(server.url);
  using session = await connect(line.url, { files, messages, name: "Ann" });
  const bob = await join("Bob");
  const { world, player } = session;
  line.silence();
  session.send("say", "Anyone?");
  await eventually(() => expect(session.world).not.toBe(world));
  expect([session.status, session.player!.id]).toEqual(["playing", player!.id]);
  await eventually(() => expect(bob.heard).toEqual(["Anyone?"]));
  expect(lines.filter((text) => text.includes("came back"))).toHaveLength(1);
});

test("one address cannot hold every room, whether or not it plays in them", async () => {
  const { server, join } = await start({ maxRooms: 8 });
  const names = () => server.rooms.map(({ name }) => name);
  for (let index = 0; index < 10; index++) {
    const room = await new Colyseus(server.url).joinOrCreate(ROOM_NAME, { room: `idle${index}`, address: index });
    room.onMessage("*", () => {});
  }
  expect(names()).toEqual(["idle8", "idle9"]);
  await join("Ann", "red");
  await join("Bob", "blue");
  await expect(join("Cy", "green")).rejects.toThrow("as many rooms as one may: 2");
  await join("Di");
  await join("Ed", "red");
  expect(names()).toEqual(["red", "blue", "main"]);
});

describe("requests", () => {
  test("that are malformed or too long open no room", async () => {
    const { server } = await start();
    const url = `${server.url}matchmake/joinOrCreate/${ROOM_NAME}`;
    const json = { "Content-Type": "application/json" };
    for (const body of ["{", "null", "[]", '{"room":{}}', `"${"x".repeat(5000)}"`]) {
      expect(await statusOf(url, json, body), body.slice(0, 20)).toBeGreaterThanOrEqual(400);
    }
    expect(await statusOf(url, { ...json, "X-Forwarded-Proto": "?" }, "[]")).toBeGreaterThanOrEqual(400);
    expect(await statusOf(url, { ...json, "Transfer-Encoding": "chunked" }, "{}")).toBe(411);
    await expect(new Colyseus(server.url).joinOrCreate(ROOM_NAME, { room: "a b" })).rejects.toThrow("1 to 64 letters");
    expect(server.rooms).toEqual([]);
  });

  test("through a proxy that is set up wrongly are told the cure, which is logged once", async () => {
    const { server, lines } = await start();
    const ask = () => fetch(server.url, { headers: { Origin: "https://game.example" } });
    await ask();
    expect(await (await ask()).text()).toContain("--public-address game.example");
    expect(await statusOf(`${server.url}a/b?sessionId=c`, { "Sec-WebSocket-Key": "key" })).toBe(426);
    expect(lines).toEqual([expect.stringContaining("--public-address"), expect.stringContaining("Upgrade")]);
  });

  test.each([
    [{}, 403],
    [{ host: "127.0.0.1" }, 200],
    [{ publicAddress: "game.example" }, 200],
  ])("that name another site, with %j, get %i", async (options, status) => {
    const { server } = await start(options);
    expect(await statusOf(server.url, { Host: "game.example" })).toBe(status);
    expect(await statusOf(server.url, { Origin: "https://game.example" })).toBe(status);
    expect(await statusOf(server.url, { Origin: "http://localhost:5173" })).toBe(200);
  });
});

test("a server that cannot start says why, and harms no other", async () => {
  await expect(start({ maxPlayers: 0 })).rejects.toMatchObject({ code: "bad-argument" });
  await expect(start({ map: "nowhere" })).rejects.toThrow("nowhere");
  const { server, join } = await start();
  await expect(start({ port: server.port })).rejects.toMatchObject({ code: "port-in-use" });
  await expect(start()).rejects.toMatchObject({ code: "already-serving" });
  expect((await join("Ann")).names()).toEqual(["Ann"]);
});
