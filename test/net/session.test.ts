import { createServer } from "node:net";
import { once } from "node:events";
import { defineEntity, State, t, withLooks } from "guff";
import { connect, defineMessages, joinWorld } from "guff/net";
import { createHeadlessGame, openFiles, serve } from "guff/node";
import { Player } from "guff/quake3";
import { afterAll, expect, onTestFinished, test } from "vitest";
import { builtInFiles } from "../../src/node/built-in-level.js";
import { startSlowProxy } from "../support/slow-proxy.js";

const SOON = { timeout: 15_000, interval: 10 };
const messages = defineMessages({ chat: t.string() });
const level = builtInFiles();
const sources = [level, { "maps/second.bsp": level["maps/courtyard.bsp"] }];
const files = await openFiles(sources);
const printedIn = [];
function onWorld(world) {
  const { path } = world.level;
  world.on("print", () => printedIn.push(path));
}
const server = await serve({ sources, map: "courtyard", messages, onWorld, log() {} });
afterAll(() => server.close());

const roomOf = (name) => server.rooms.find((room) => room.name === name);

async function startGame(room, options = {}) {
  class Play extends State {
    async onLoad() {
      this.session = await joinWorld(this, server.url, { room, messages, name: "One" });
    }
  }
  const game = await createHeadlessGame({ files, states: { play: Play, pause: State }, ...options });
  onTestFinished(() => game.dispose());
  await game.step(1);
  return game;
}

test("a state plays through a change of level, goes on while covered, and leaves on exit", async () => {
  const game = await startGame("state");
  const { session } = game.state;
  const room = roomOf("state");
  const playUntil = (condition) => expect.poll(() => game.step(1).then(condition), SOON).toBe(true);

  await room.changeLevel("second");
  await playUntil(() => session.status === "playing" && session.world.level.path === "maps/second.bsp");
  const { player } = room.seats[0];
  const start = player.position.clone().setY(0);
  game.input.set("moveY", 1);
  await playUntil(() => player.position.clone().setY(0).distanceTo(start) > 1);
  expect(session.seatOf(session.player).name).toBe("One");

  game.state.parent.pushState("pause");
  await playUntil(() => game.state.name === "pause");
  room.world.damage(player, 40);
  await playUntil(() => session.player.data.health === 60 && session.player.velocity.length() === 0);

  game.dispose();
  expect(session.status).toBe("closed");
  await expect.poll(() => roomOf("state"), SOON).toBeUndefined();
});

test("a room follows its world to the next level, where onWorld runs again", async () => {
  using session = await connect(server.url, { files, messages, room: "campaign" });
  const { world } = roomOf("campaign");
  await world.changeLevel("second");
  world.print("here");
  expect(printedIn).toEqual(["maps/second.bsp"]);
  await expect.poll(() => session.status === "playing" && session.world.level.path, SOON).toBe("maps/second.bsp");
});

test("a message that comes before anyone listens is kept, and other looks are no other game", async () => {
  const entities = [withLooks(Player, { model: "hero.glb" })];
  using session = await connect(server.url, { files, messages, entities, room: "early" });
  roomOf("early").send("chat", "Welcome");
  using _other = await connect(server.url, { files, messages, room: "early" });
  await expect.poll(() => session.seats.length, SOON).toBe(2);
  const heard = [];
  session.on("message", ({ value }) => heard.push(value));
  expect(heard).toEqual(["Welcome"]);
});

test("leaving while the line is broken gives up the seat once it mends", async () => {
  const line = await startSlowProxy(server.url);
  const session = await connect(line.url, { files, messages, room: "broken" });
  line.cut();
  await expect.poll(() => session.status, SOON).toBe("reconnecting");
  session.dispose();
  line.mend();
  await expect.poll(() => roomOf("broken"), SOON).toBeUndefined();
});

test("a game that differs from the server's is told how", async () => {
  const entities = [defineEntity({ name: "stranger" })];
  await expect(connect(server.url, { files, messages, entities })).rejects.toMatchObject({
    code: "definitions-mismatch",
  });
  await expect(startGame("rate", { config: { tickRate: 30 } })).rejects.toMatchObject({ code: "tick-rate-mismatch" });
});

test("a wrong address, room or argument, and an abort, are refused", async () => {
  const mute = createServer((socket) => socket.destroy());
  await once(mute.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void mute.close());
  const address = `http://127.0.0.1:${mute.address().port}`;
  await expect(connect(address, { files })).rejects.toMatchObject({ code: "cannot-connect" });

  const refused = { code: "bad-argument" };
  await expect(connect("no address", { files })).rejects.toMatchObject(refused);
  await expect(connect(server.url, { files, room: "a b" })).rejects.toMatchObject(refused);
  await expect(connect(server.url, {})).rejects.toMatchObject(refused);
  expect(() => withLooks(Player, { clips: { asleep: "Idle" } })).toThrow(/asleep/);

  const control = new AbortController();
  const joining = connect(server.url, { files, messages, room: "aborted", signal: control.signal });
  control.abort();
  await expect(joining).rejects.toMatchObject({ name: "AbortError" });
  await expect.poll(() => roomOf("aborted"), SOON).toBeUndefined();
});
