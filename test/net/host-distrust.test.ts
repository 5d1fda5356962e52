import fc from "fast-check";
import { t } from "guff";
import { expect, test } from "vitest";
import { LIMITS } from "../../src/core/limits.js";
import { defineMessages } from "../../src/net/messages.js";
import { decodeClientPackets, encodePacket } from "../../src/net/protocol.js";
import { IDLE } from "../../src/world/player-input.js";
import { Guest, hallHost, play } from "../support/hosts.js";

const messages = defineMessages({ chat: t.string(), mark: t.struct("Mark", { at: t.vec3() }) });
const json = (text) => new TextEncoder().encode(`\0${text}`);
const say = (guest, name, value) => guest.send({ kind: "message", name, value });
const repeat = (times, work) => Array.from({ length: times }, work);

test.each([
  ["nothing", "bad-packet", (guest) => guest.sendBytes(new Uint8Array())],
  ["no bytes at all", "bad-packet", (guest) => guest.sendBytes(null)],
  ["broken JSON", "bad-packet", (guest) => guest.sendBytes(json("{"))],
  ["a host's packet", "bad-packet", (guest) => guest.send({ kind: "seats", seats: [] })],
  ["NaN", "bad-packet", (guest) => guest.input({ moveX: NaN })],
  ["an endless view", "bad-packet", (guest) => guest.input({}, { viewTick: Infinity })],
  ["a vast turn", "bad-packet", (guest) => guest.input({ turnYaw: 1e308 })],
  ["one input twice", "bad-packet", (guest) => repeat(2, () => guest.input({}, { sequence: 1 }))],
  ["input for a later level", "bad-packet", (guest) => guest.input({}, { epoch: 9 })],
  ["a second ready", "bad-packet", (guest) => guest.ready()],
  ["too much", "too-large", (guest) => say(guest, "chat", "x".repeat(LIMITS.packetBytes))],
  ["a flood of input", "too-frequent", (guest) => repeat(1000, () => guest.input())],
  [
    "a flood of input in few packets",
    "too-frequent",
    (guest) => {
      const stale = encodePacket({ kind: "input", epoch: 0, sequence: 1, viewTick: 0, input: IDLE });
      repeat(20, () => guest.sendBytes(Buffer.concat(repeat(50, () => stale))));
    },
  ],
  ["a flood of stale input", "too-frequent", (guest) => repeat(1000, () => guest.input({}, { epoch: 0 }))],
  ["a flood of chat", "too-frequent", (guest) => repeat(100, () => say(guest, "chat", "hi"))],
  ["an inherited name", "unknown-message", (guest) => say(guest, "__proto__", {})],
  ["a line for the log", "unknown-field", (guest) => say(guest, "mark", { "\n\u2028\u009b": 1 })],
  ["an object as chat", "bad-value", (guest) => say(guest, "chat", { html: "" })],
  [
    "an endless number",
    "bad-value",
    (guest) => guest.sendBytes(json('{"kind":"message","name":"mark","value":{"at":{"x":1e999,"y":0,"z":0}}}')),
  ],
])("a client that sends %s is dropped alone", async (_, code, misbehave) => {
  const lines = [];
  const host = await hallHost({ messages, log: (line) => lines.push(line) });
  const [good, bad] = [new Guest(host).ready(), new Guest(host).ready()];
  misbehave(bad);
  play(host, 20, () => good.input({ moveY: 1 }));
  expect([bad.closed, bad.heard.at(-1).code, good.closed]).toEqual([code, code, undefined]);
  expect(host.world.players.map(({ id }) => id)).toEqual([good.player.id]);
  expect(good.player.position.x).toBeGreaterThan(1);
  expect(lines.at(-1)).toMatch(/^"Player 2" \(seat 2\) was dropped: [ -~]+$/);
});

test("a client at the limits, with a stall of five seconds, stays", async () => {
  const host = await hallHost({ messages });
  const guest = new Guest(host).ready();
  play(host, 300);
  repeat(300, () => guest.input());
  play(host, 900, (tick) => {
    repeat(2, () => guest.input());
    if (tick % 6 === 0) say(guest, "chat", "hi");
  });
  expect([guest.closed, guest.all("message").length]).toEqual([undefined, 150]);
});

test.each([
  ["<b>bold</b>", "<b>bold</b>"],
  [" two\r\nlines\u001b\u202e ", "two lines"],
  ["😀".repeat(99), "😀".repeat(LIMITS.playerNameLength)],
  ["\u200d\ud800", "Player 1"],
  [{ length: 1 }, "Player 1"],
])("the name %j becomes one short line of text", async (given, name) => {
  expect(new Guest(await hallHost(), given).seat.name).toBe(name);
});

const number = fc.double({ min: -LIMITS.inputTurn, max: LIMITS.inputTurn, noNaN: true });
const actions = fc.array(
  fc.oneof(fc.constantFrom("jump", "crouch", "use"), fc.string({ unit: "grapheme", maxLength: 4 })),
);
const inputPacket = fc.record({
  kind: fc.constant("input"),
  epoch: fc.constant(1),
  sequence: fc.integer({ min: 1, max: 2 ** 31 - 1 }),
  viewTick: number,
  input: fc.record({
    moveX: number,
    moveY: number,
    turnYaw: number,
    turnPitch: number,
    down: actions,
    pressed: actions,
  }),
});

test("an input arrives exactly as sent", () => {
  const arrives = (packet) => {
    expect(decodeClientPackets(encodePacket(packet))).toEqual([packet]);
  };
  fc.assert(fc.property(inputPacket, arrives), { seed: 1 });
});

test("no packets disturb the host or another player", async () => {
  const host = await hallHost({ messages });
  const good = new Guest(host).ready();
  const messagePacket = fc.record({
    kind: fc.constantFrom("message", "ready"),
    name: fc.constantFrom("chat", "mark", "constructor"),
    value: fc.jsonValue(),
  });
  const whole = fc.oneof(inputPacket, messagePacket).map(encodePacket);
  const damaged = fc
    .tuple(whole, fc.nat(), fc.nat(255))
    .map(([bytes, at, value]) => bytes.with(at % bytes.length, value));
  const cut = fc.tuple(whole, fc.nat()).map(([bytes, at]) => bytes.slice(0, at % bytes.length));
  const outcomes = new Set();

  const survives = (packets) => {
    const bad = new Guest(host).ready();
    const { player } = bad;
    for (const bytes of packets) bad.sendBytes(bytes);
    play(host, 8, () => good.input(IDLE));
    outcomes.add(bad.closed);
    expect(player.position.length() + player.yaw + player.pitch).toBeLessThan(40);
    host.leave(bad.seat);
    expect([good.closed, host.world.players.length]).toEqual([undefined, 1]);
    good.heard.splice(1);
  };
  const packets = fc.array(fc.oneof(whole, damaged, cut, fc.uint8Array()), { minLength: 1, maxLength: 3 });
  fc.assert(fc.property(packets, survives), { seed: 2, numRuns: 600 });
  expect([...outcomes]).toEqual(expect.arrayContaining([undefined, "bad-packet", "bad-value", "unknown-message"]));
});
