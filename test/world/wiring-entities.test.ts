import { expect, onTestFinished, test } from "vitest";
import { defineComponent, defineEntity, hashWorld, playReplay, Recorder, saveWorld, t } from "guff";
import { connect } from "guff/net";
import { serve } from "guff/node";
import { continueWorld, loadWorld, openFiles } from "guff/quake3";
import { levelBytes, room } from "../support/levels.js";
import { cube, run } from "../support/worlds.js";

const Gem = defineEntity({
  name: "gem",
  body: { box: cube(0.4) },
  outputs: { taken: t.signal() },
  touch(self) {
    self.out.taken();
    self.remove();
  },
});
const Tally = defineComponent({
  name: "Tally",
  version: 2,
  config: { step: t.integer({ default: 1 }) },
  data: { sum: t.integer() },
  inputs: { add: t.signal() },
  on: { add: (self) => void (self.data.sum += self.config.step) },
  migrate(saved) {
    saved.config.step = saved.config.by;
    delete saved.config.by;
  },
});
const entities = [Gem, Tally];
const PLACED = [
  { classname: "info_player_start", origin: "0 0 25" },
  { classname: "gem", origin: "128 0 32" },
  { classname: "gem", origin: "-128 0 32" },
  { classname: "func_door", targetname: "gate", model: "*1", wait: "-1" },
];
const DOOR = [[{ min: [200, 200, 0], max: [216, 240, 64] }]];
const wire = (from, to) => {
  const [[source, output], [target, input]] = [from.split("."), to.split(".")];
  return { from: source, output, to: target, input };
};
const LOCK = {
  name: "Lock",
  parts: { count: { type: "logic_counter", config: { count: 2 } }, show: { type: "sequence" } },
  wires: [{ from: "count.reached", to: "show.play" }],
  inputs: { add: ["count.add"] },
  outputs: { done: "show.finished" },
  config: { steps: ["show.steps"] },
};
const WIRING = {
  composites: [LOCK],
  remove: ["gem at -128 0 32"],
  move: { "gem at 128 0 32": { position: [4, 1, 2] } },
  add: { prize: { type: "gem", position: [-3, 1, 3], yaw: 90 }, lock: { type: "Lock" }, tally: { type: "Tally" } },
  config: { lock: { steps: [{ say: "Open.", seconds: 0.1, unless: "prize.shown" }] }, tally: { step: 5 } },
  connect: [
    wire("gem at 128 0 32.taken", "lock.add"),
    wire("prize.taken", "lock.add"),
    wire("prize.taken", "tally.add"),
    wire("lock.done", "gate.open"),
  ],
};

function sourcesOf(wiring, placed = PLACED) {
  const level = levelBytes({ brushes: room([-256, -256, 0], [256, 256, 256]), models: DOOR, entities: placed });
  const text = JSON.stringify({ guff: "wiring", version: 2, ...wiring });
  return [{ "maps/hall.bsp": level, "maps/hall.wiring.json": text, "maps/bare.bsp": level }];
}
const filesOf = (wiring, placed?) => openFiles(sourcesOf(wiring, placed));
const load = async (wiring, placed?) => loadWorld(await filesOf(wiring, placed), "hall", { entities });
const placesOf = (world) => world.all(Gem).map(({ position }) => position.toArray());

function takeNext(world) {
  world.player.teleport(world.all(Gem)[0].position);
  run(world, 15);
}

test("a wiring file adds, moves and removes entities, whatever an edit of the map does to the rest", async () => {
  const edited = [{ classname: "target_relay", targetname: "Lock" }, ...PLACED.toReversed()];
  for (const placed of [PLACED, edited]) {
    const world = await load(WIRING, placed);
    expect(world.warnings).toEqual([]);
    expect(placesOf(world)).toEqual([
      [4, 1, 2],
      [-3, 1, 3],
    ]);
    expect(world.find("prize").yaw).toBe(Math.PI / 2);
    takeNext(world);
    expect(world.find("gate").state).toBe("closed");
    takeNext(world);
    expect([world.find("gate").state, world.find("tally", Tally).data.sum]).toEqual([
      expect.stringMatching(/^open/),
      5,
    ]);
  }
});

test("such a level saves on any tick, and replays", async () => {
  const files = await filesOf(WIRING);
  const world = await loadWorld(files, "hall", { entities });
  const recorder = new Recorder();
  recorder.follow(world);
  run(world, 20, { moveY: 1 });
  expect((await playReplay(files, recorder.bytes(), { entities })).firstDifference).toBeUndefined();

  takeNext(world);
  world.player.teleport(world.find("prize").position);
  run(world, 3);
  const continued = await continueWorld(files, await saveWorld(world), { entities });
  for (const each of [world, continued]) run(each, 20);
  expect([hashWorld(continued), continued.warnings]).toEqual([hashWorld(world), []]);
  expect(continued.find("gate").state).toMatch(/^open/);
});

test("a save gains and loses what the file does, and knows an entity that the file has moved", async () => {
  const before = await load({});
  takeNext(before);
  const gained = await continueWorld(await filesOf(WIRING), await saveWorld(before), { entities });
  expect([placesOf(gained), gained.warnings]).toEqual([[[-3, 1, 3]], []]);
  const lost = await continueWorld(await filesOf({}), await saveWorld(gained), { entities });
  expect([placesOf(lost), lost.manager.components.length, lost.warnings]).toEqual([[[-4, 1, 0]], 3, []]);
});

test("a level has the definitions that its own file asks for, and no others", async () => {
  const names = (world) => world.manager.describe().map(({ name }) => name);
  const world = await load({ ...WIRING, add: { ...WIRING.add, fire: { type: "env_effect" } } });
  expect(names(world)).toEqual(expect.arrayContaining(["Lock", "sequence", "env_effect"]));
  await world.changeLevel("bare");
  expect(names(world).filter((name) => ["Lock", "sequence", "env_effect"].includes(name))).toEqual([]);
  await world.changeLevel("hall");
  expect([world.find("fire").state, world.warnings]).toEqual(["on", []]);
});

test("a composite follows the migrations of its parts", async () => {
  const composites = [{ name: "Old", parts: { tally: { type: "Tally", config: { by: 7 } } } }];
  const world = await load({ composites, add: { old: { type: "Old" } } });
  expect([world.manager.components.find(({ type }) => type === "Old").parts.tally.config, world.warnings]).toEqual([
    { step: 7 },
    [],
  ]);
});

test.each([
  [{ add: { a: { type: "gemm" } } }, /"a" is ignored.*Did you mean "gem"/],
  [{ add: { a: { type: "func_door" } } }, /needs brushes/],
  [{ add: { Player: { type: "gem" } } }, /another name/],
  [{ add: { a: { type: "Tally" }, A: { type: "Tally" } } }, /other capitals/],
  [{ move: { gate: { position: [0, 0, 0] } } }, /Brushes stand/],
  [{ remove: ["gaet"] }, /Did you mean "gate"/],
  [{ composites: [{ name: "Gem" }] }, /The game defines "gem"/],
  [{ composites: [{ name: "A", parts: { a: { type: "A" } } }] }, /contains itself/],
  [{ composites: [{ ...LOCK, inputs: { add: ["count.ad"] } }] }, /"Lock" is ignored.*"add"/],
])("an entry that does not fit is a warning, and the rest holds (%#)", async (wiring, message) => {
  const world = await load({ ...wiring, config: { gate: { wait: 9 } } });
  expect(world.warnings).toEqual([{ code: "stale-wiring", message: expect.stringMatching(message) }]);
  expect([world.find("gate").config.wait, world.all(Gem).length]).toEqual([9, 2]);
});

test.each([
  [{ add: { a: { type: "gem", postion: [0, 0, 0] } } }, /Did you mean "position"/],
  [{ add: { a: { type: "gem", position: [0, 0] } } }, /add\.a\.position.*three numbers/],
  [{ add: [] }, /add.*an object/],
  [{ composites: [LOCK, LOCK] }, /two are named "Lock"/],
])("a damaged entry is named (%#)", async (wiring, message) => {
  expect((await load(wiring)).warnings).toEqual([{ code: "bad-wiring", message: expect.stringMatching(message) }]);
});

test("a server plays such a level, and its clients see it", async () => {
  const sources = sourcesOf(WIRING);
  const server = await serve({ sources, map: "hall", entities, messages: {}, port: 0, log() {} });
  onTestFinished(() => server.close());
  const client = await connect(server.url, { files: await openFiles(sources), entities });
  onTestFinished(() => client.dispose());
  const seen = () => [client.world.find("prize")?.position.x, client.world.all("sequence").length];
  await expect.poll(() => (client.tick(), seen()), { timeout: 15_000, interval: 10 }).toEqual([-3, 1]);
});
