import { defineEntity, t } from "guff";
import { expect, test } from "vitest";
import { LIMITS } from "../../src/core/limits.js";
import { Host } from "../../src/net/host/host.js";
import { defineMessages, fingerprintMessages, packMessage } from "../../src/net/messages.js";
import { emptyHall, Guest, hallHost, play } from "../support/hosts.js";
import { cube, hallWorld, withCode } from "../support/worlds.js";

const messages = defineMessages({
  chat: t.string(),
  vote: t.struct("Vote", { map: t.enum(["a", "b"]) }),
  wave: t.signal(),
});

test("a player enters once its client is ready, however late, and goes when it leaves", async () => {
  const lines = [];
  const host = await hallHost({ log: (line) => lines.push(line) });
  const first = new Guest(host, "first").ready();
  play(host, 50);
  const late = new Guest(host);
  play(host, 2);
  expect([late.player, late.last("snapshot")]).toEqual([null, undefined]);
  late.ready();
  play(host, 2);
  expect(late.last("snapshot")).toMatchObject({ tick: 54, player: late.player.id });
  expect(first.last("seats").seats).toEqual([
    { id: 1, name: "first", player: first.player.id, connected: true },
    { id: 2, name: "Player 2", player: late.player.id, connected: true },
  ]);

  host.leave(first.seat);
  host.leave(first.seat);
  host.tick();
  expect(host.world.players.map(({ id }) => id)).toEqual([late.player.id]);
  expect(late.last("seats").seats).toHaveLength(1);
  expect(lines).toEqual(['"first" (seat 1) joined', '"Player 2" (seat 2) joined', '"first" (seat 1) left']);
});

test("no two seats have names that look alike, however long", async () => {
  const host = await hallHost();
  const link = { send() {}, onMessage() {}, close() {} };
  const long = "x".repeat(24);
  const names = ["Ann", "ANN", "Ａnn", "Ann 2", long, long].map((name) => host.join(link, { name }).name);
  expect(names).toEqual(["Ann", "ANN 2", "Ａnn 3", "Ann 2 2", long, `${long.slice(2)} 2`]);
});

test("a seat keeps its player while it reconnects, and its old link counts no more", async () => {
  const host = await hallHost();
  const guest = new Guest(host).ready();
  play(host, 30, () => guest.input({ moveY: 1 }));
  const { player, sendBytes: oldLink } = guest;
  host.suspend(guest.seat);
  guest.heard = [];
  play(host, 60);
  expect([guest.heard.length, guest.seat.connected, player.velocity.length()]).toEqual([0, false, 0]);

  host.resume(guest.seat, guest.link);
  oldLink(new Uint8Array([99]));
  guest.ready();
  const before = player.position.x;
  play(host, 30, () => guest.input({ moveY: 1 }));
  expect(guest.player).toBe(player);
  expect(player.position.x).toBeGreaterThan(before + 2);

  host.leave(guest.seat);
  host.resume(guest.seat, guest.link);
  expect(guest.closed).toBe("seat-gone");
});

test("a change of level, even inside a tick, takes all seats along and passes over stale input", async () => {
  const [host, next] = [await hallHost(), await emptyHall()];
  const [here, away] = [new Guest(host).ready(), new Guest(host).ready()];
  const old = host.world;
  host.suspend(away.seat);
  old.on("tick", () => host.changeLevel(next));
  host.tick();
  expect(() => old.tick()).toThrow(withCode("disposed"));
  here.input({ moveY: 1 }, { epoch: 1 });
  host.resume(away.seat, away.link);
  for (const guest of [here, away]) {
    expect(guest.ready().player.world).toBe(next);
    expect(guest.closed).toBeUndefined();
  }
});

test("it refuses a world that it cannot host", async () => {
  const [host, peopled, slower] = [await hallHost(), await hallWorld(), await emptyHall({ tickRate: 30 })];
  expect(() => new Host(peopled)).toThrow(withCode("bad-argument"));
  expect(() => new Host(slower, { snapshotTicks: 0 })).toThrow(withCode("bad-argument"));
  for (const world of [peopled, slower, host.world]) {
    expect(() => host.changeLevel(world)).toThrow(withCode("bad-argument"));
  }
});

test("a client whose player the game removes begins anew", async () => {
  const host = await hallHost();
  const guest = new Guest(host).ready();
  host.world.on("tick", () => host.world.ticks === 2 && host.world.remove(guest.player));
  play(host, 4);
  expect(guest.last("level").epoch).toBe(2);
  expect(guest.ready().player.removed).toBe(false);
});

test("a client with another map, definitions, messages or version is told so", async () => {
  const host = await hallHost();
  const fingerprintOf = async (options) => new Guest(new Host(await emptyHall(options))).last("level").fingerprint;
  const cases = [
    [{ fingerprint: await fingerprintOf({ placed: [] }) }, "map-mismatch"],
    [{ fingerprint: await fingerprintOf({ entities: [defineEntity({ name: "extra" })] }) }, "definitions-mismatch"],
    [{ messages: fingerprintMessages(messages) }, "definitions-mismatch"],
    [{ version: 0 }, "version-mismatch"],
  ];
  for (const [changes, code] of cases) {
    const guest = new Guest(host).ready(changes);
    expect([guest.last("dropped").code, guest.closed]).toEqual([code, code]);
  }
  expect([host.seats.length, host.world.players.length]).toEqual([0, 0]);
});

test("one that never loads gives up its seat", async () => {
  const host = new Host(await emptyHall({ tickRate: 1 }));
  const guest = new Guest(host);
  play(host, LIMITS.joinSeconds);
  expect(guest.closed).toBeUndefined();
  host.tick();
  expect(guest.closed).toBe("join-timeout");
});

test("messages are passed on as they are, with their true sender", async () => {
  const host = await hallHost({ messages });
  const [one, other] = [new Guest(host).ready(), new Guest(host).ready()];
  one.send({ kind: "message", name: "chat", value: "<b>hi</b>", from: other.seat.id });
  one.send({ kind: "message", name: "wave" });
  host.send("vote", { map: "b" }, { to: other.seat });
  expect(other.all("message")).toEqual([
    { kind: "message", name: "chat", value: "<b>hi</b>", from: one.seat.id },
    { kind: "message", name: "wave", from: one.seat.id },
    { kind: "message", name: "vote", value: { map: "b" } },
  ]);
  expect(one.all("message")).toHaveLength(2);
  expect(() => host.send("vote", { map: "c" })).toThrow(withCode("bad-value"));
  expect(() => host.send("chta", "")).toThrow(withCode("unknown-message"));
  expect(() => packMessage(messages, "chat", "x".repeat(LIMITS.packetBytes))).toThrow(withCode("too-large"));
  expect(() => defineMessages({ aim: t.vector(t.ref()) })).toThrow(withCode("bad-definition"));
});

test("the game's own errors drop nobody, and end the next tick", async () => {
  const fail = (text) => () => {
    throw new Error(text);
  };
  const Faulty = defineEntity({ name: "player", body: { box: cube(0.4) }, start: fail("start"), tick: fail("tick") });
  const host = await hallHost({ messages, entities: [Faulty], onMessage: fail("message"), snapshotTicks: 1 });
  const guest = new Guest(host).ready();
  guest.send({ kind: "message", name: "wave" });
  expect(() => host.tick()).toThrow("start; message");
  expect(() => play(host, 60)).toThrow("tick");
  expect(guest.last("snapshot")).toMatchObject({ tick: host.world.ticks, player: guest.player.id });
  expect(guest.closed).toBeUndefined();
});
