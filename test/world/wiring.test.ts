import { expect, test } from "vitest";
import { defineEntity, playReplay, Recorder, saveWorld, t } from "guff";
import { continueWorld, loadWorld, openFiles } from "guff/quake3";
import { writeDocument } from "../../src/world/saves/document.js";
import { levelBytes, room } from "../support/levels.js";
import { hallWorld, run } from "../support/worlds.js";

const Bell = defineEntity({
  name: "bell",
  config: { seconds: t.float({ default: 1, min: 0 }), friends: t.vector(t.ref()) },
  data: { rings: t.integer(), secondsAtStart: t.float() },
  inputs: { ring: t.signal() },
  outputs: { rang: t.signal() },
  start: (self) => void (self.data.secondsAtStart = self.config.seconds),
  on: {
    ring(self) {
      self.data.rings++;
      self.out.rang();
    },
  },
});
const entities = [Bell];
const PLACED = [
  { classname: "info_player_start", origin: "0 0 25" },
  { classname: "bell", origin: "64 0 32", target: "near" },
  { classname: "bell", targetname: "near" },
  { classname: "bell", targetname: "Far" },
  { classname: "bell", targetname: "twin", origin: "8 0 0" },
  { classname: "bell", targetname: "twin", origin: "16 0 0" },
];
const FIRST = "bell at 64 0 32";
const wire = (from, to, more?) => ({ from, output: "rang", to, input: "ring", ...more });

async function load(wiring?, placed = PLACED) {
  const level = levelBytes({ brushes: room([-256, -256, 0], [256, 256, 256]), entities: placed });
  const text = typeof wiring === "string" ? wiring : writeDocument("wiring", wiring ?? {});
  const files = await openFiles([{ "maps/hall.bsp": level, ...(wiring && { "maps/hall.wiring.json": text }) }]);
  return { files, world: await loadWorld(files, "hall", { entities }) };
}

const ringsOf = (world) => ["near", "far"].map((name) => world.find(name).data.rings);

test("a wiring file rewires and configures a level before it starts, whatever the order of its entities", async () => {
  const wiring = {
    config: { far: { seconds: 4, friends: ["twin at 16 0 0"] } },
    disconnect: [wire(FIRST, "near")],
    connect: [wire(FIRST, "far", { delay: 0.5 })],
  };
  for (const placed of [PLACED, PLACED.toReversed()]) {
    const { world } = await load(wiring, placed);
    expect(world.warnings).toEqual([]);
    expect(world.find("far").data.secondsAtStart).toBe(4);
    expect(world.find("far").config.friends.map(({ position }) => position.x)).toEqual([0.5]);
    const first = world.all(Bell).find(({ name }) => name === "");
    first.send("ring");
    run(world, 29);
    expect(ringsOf(world)).toEqual([0, 0]);
    run(world, 1);
    expect(ringsOf(world)).toEqual([0, 1]);
  }
});

test("each entry that no longer fits is a warning, and the others hold", async () => {
  const { world } = await load({
    config: { near: { seconds: -1, colour: 1 }, far: { seconds: 2, friends: ["gone"] } },
    disconnect: [wire("near", "far")],
    connect: [wire("neer", "far"), wire("near", "far", { input: "toll" }), wire("near", "far")],
  });
  expect(world.warnings.map(({ code }) => code)).toEqual(Array(6).fill("stale-wiring"));
  expect(world.warnings[4].message).toMatch(/^maps\/hall\.wiring\.json: .*Did you mean "near"\?$/);
  expect(world.find("far").config.seconds).toBe(2);
  world.find("near").send("ring");
  expect(ringsOf(world)).toEqual([1, 1]);
});

test.each(["", "{ torn", '{ "guff": "wiring", "version": 1, "connect": [{ "from": 3 }] }', '{ "guff": "save" }'])(
  "a damaged wiring file is a warning: %s",
  async (text) => {
    const { world } = await load(text || " ");
    expect(world.warnings.map(({ code }) => code)).toEqual(["bad-wiring"]);
    expect(world.manager.connections).toHaveLength(1);
  },
);

const TYPED = `{ "guff": "wiring", "version": 1, "connect": [${JSON.stringify(wire("near", "far", { delay: 1 }))}] }`;

test.each(["// Notes\n", "\ufeff/* Notes */ ", "\r\n  // One\r\n// Two\r\n"])(
  "a comment may come first: %j",
  async (text) => {
    const { world } = await load(text + TYPED);
    expect([world.warnings, world.manager.connections.length]).toEqual([[], 2]);
  },
);

test.each([
  ["connect", "conect"],
  ["delay", "dealy"],
  ["output", "Output"],
  ["version", "verison"],
  ["guff", "guf"],
])("a misspelt %s is named with the nearest match", async (key, wrong) => {
  const { world } = await load(TYPED.replace(key, wrong));
  const message = expect.stringMatching(`"${wrong}".*Did you mean "${key}"`);
  expect(world.warnings[0]).toEqual({ code: "bad-wiring", message });
});

test.each([
  [TYPED.replace('"delay":1', '"delay":1,5'), /Line 1: 1,5 has a decimal comma. Write 1.5/],
  ["```json\n" + TYPED, /It begins with "```json"/],
  [TYPED.replace('"guff": "wiring",', ""), /It lacks "guff": "wiring"/],
  [TYPED.replace('"delay"', "“delay”"), /Line 1: “ is a curly quote/],
  [" ", /It is empty/],
])("a wiring file that cannot be read names the cause (%#)", async (text, message) => {
  expect((await load(text)).world.warnings).toEqual([{ code: "bad-wiring", message: expect.stringMatching(message) }]);
});

test("a decimal comma in a map is read, or named where it may mean something else", async () => {
  const config = { wait: t.float(), tint: t.vec3(), steps: t.vector(t.float()), route: t.vector(t.vec3()) };
  const Lamp = defineEntity({ name: "lamp", config, map: { plain: ["tint"] } });
  const placed = [
    { classname: "lamp", wait: "-2,5", tint: "0,5 1 0,125", steps: "1,2,3", origin: "16,5 0 0", angle: "112,5" },
    { classname: "lamp", wait: "0,125", tint: "1,2,3", steps: "0.5, 1.5" },
    { classname: "lamp", wait: "1,500", tint: "1, 2, 3", steps: "0,5 1,5", route: "0,5 0 0, 1 2 3" },
    { classname: "lamp", wait: "1.000,5" },
  ];
  const world = await hallWorld({ placed, entities: [Lamp] });
  const [first, second, third] = world.all(Lamp);
  expect(first.config).toMatchObject({ wait: -2.5, tint: { x: 0.5, y: 1, z: 0.125 }, steps: [1, 2, 3] });
  expect([first.position.x * 32, first.yaw]).toEqual([16.5, expect.closeTo(Math.PI / 8)]);
  expect(second.config).toMatchObject({ wait: 0.125, tint: { x: 1, y: 2, z: 3 }, steps: [0.5, 1.5] });
  expect(third.config).toEqual({ wait: 0, tint: { x: 1, y: 2, z: 3 }, steps: [], route: [] });
  expect(world.warnings).toEqual(
    Array(4).fill({ code: "bad-map-key", message: expect.stringMatching(/decimal comma/) }),
  );
});

test("a rewired level is saved and replayed with each wire once", async () => {
  const { files, world } = await load({ connect: [wire("near", "far")] });
  const recorder = new Recorder();
  recorder.follow(world);
  run(world, 3);
  expect((await continueWorld(files, await saveWorld(world), { entities })).manager.connections).toHaveLength(2);
  const replayed = await playReplay(files, recorder.bytes(), { entities });
  expect(replayed.firstDifference).toBeUndefined();
  expect(replayed.world.manager.connections).toHaveLength(2);
});

test("a misspelt config key of a game's own entity is a warning, and other unknown keys are not", async () => {
  const placed = [
    { classname: "bell", secnds: "3", _seconds: "1", note: "loud" },
    { classname: "bell", seconds: "3", second: "the one on the left" },
    { classname: "target_delay", wai: "3" },
  ];
  const { warnings } = await hallWorld({ placed, entities });
  expect(warnings).toEqual([{ code: "bad-map-key", message: expect.stringMatching(/"secnds".*mean "seconds"/) }]);
});
