import { readFileSync } from "node:fs";
import { defineEntity, playReplay, t } from "guff";
import { openFiles } from "guff/quake3";
import { expect, test } from "vitest";
import { levelBytes, room } from "../support/levels.js";
import { at, cube, hallWorld, run } from "../support/worlds.js";

const Crate = defineEntity({ name: "crate", body: { box: cube(0.5), solid: true } });
const LIFT = { classname: "func_plat", model: "*1", targetname: "lift", height: "128", wait: "-1" };
/** The deck is 4.5 metres high at the top, and 0.5 at the bottom. */
const DECK = [{ min: [200, -96, 128], max: [400, 96, 144] }];

/** Raises the lift and lowers it again. Gives how far each body is from where it would be, had it ridden all the way. */
function ride(world, bodies) {
  const lift = world.find("lift");
  const heights = () => bodies.map(({ position }) => position.y - lift.position.y);
  const before = heights();
  let slips = bodies.map(() => 0);
  for (const [input, state] of [
    ["raise", "up"],
    ["lower", "down"],
  ]) {
    lift.send(input);
    for (let tick = 0; tick < 45; tick++) {
      world.tick();
      slips = heights().map((height, index) => Math.max(slips[index], Math.abs(height - before[index])));
    }
    expect(lift.state).toBe(state);
  }
  return slips.map((slip) => Math.round(slip * 10) / 10);
}

test("a lift carries pickups, whichever the map lists first, but not those that hang or lie beside it", async () => {
  const item = (origin, keys) => ({ classname: "item_health", origin, ...keys });
  const placed = [
    item("250 0 170"),
    LIFT,
    item("350 0 170"),
    item("300 50 71.2", { spawnflags: "1" }),
    item("150 0 30"),
  ];
  const world = await hallWorld({ models: [DECK], placed });
  expect(ride(world, world.all("item_health"))).toEqual([0, 0, 4, 4]);
});

test("a lift carries stacks of walkers and of crates, with a pickup on top", async () => {
  const world = await hallWorld({ models: [DECK], placed: [LIFT], players: 3 });
  world.players.toReversed().forEach((player, index) => player.teleport(at(8, 1.3 + 1.8 * index, 0)));
  const crates = [2, 1].map((height) => world.spawn(Crate, { position: at(11, height, 0) }));
  const pickup = world.spawn("item_health", { position: at(11, 4, 0) });
  run(world, 30);
  expect(ride(world, [...world.players, ...crates, pickup])).toEqual([0, 0, 0, 0, 0, 0]);
  expect(world.players.map(({ data }) => data.health)).toEqual([100, 100, 100]);
});

test("a stack that meets the ceiling turns the lift back, and its top is hurt", async () => {
  const brushes = [{ min: [200, -96, 220], max: [400, 96, 240] }];
  const world = await hallWorld({ brushes, models: [DECK], placed: [LIFT], players: 2 });
  world.players.forEach((player, index) => player.teleport(at(8, 1.3 + 1.8 * index, 0)));
  run(world, 30);
  world.find("lift").send("raise");
  run(world, 90);
  expect([world.find("lift").state, ...world.players.map(({ data }) => data.health)]).toEqual(["down", 100, 98]);
  expect(world.players[1].bounds().min.y).toBeGreaterThan(world.players[0].bounds().max.y);
});

test.each([
  ["a float", t.float(), 40],
  ["a whole number", t.integer(), 40],
  ["a narrow range", t.float({ max: 0.5 }), 30],
  ["a struct", t.struct("Blow", { kind: t.string(), amount: t.integer() }), 40],
  ["a signal", t.signal(), 60],
  ["a boolean", t.boolean(), 60],
])("a crusher and a hurting trigger hurt through %s", async (_, type, eachSecond) => {
  const Victim = defineEntity({
    name: "victim",
    body: { box: cube(0.5), solid: true },
    data: { harm: t.double() },
    inputs: { damage: type },
    on: { damage: (self, blow) => void (self.data.harm += Number(blow?.amount ?? blow ?? 1)) },
    tick: (self, step) => self.world.walk(self, { move: at(0, 0, 0) }, step),
  });
  const placed = [
    { classname: "func_door", model: "*1", targetname: "press", angle: "-2", lip: "-112", spawnflags: "4" },
    { classname: "trigger_hurt", model: "*2", dmg: "2.5" },
  ];
  const world = await hallWorld({ models: [DECK, [{ min: [-400, -96, 0], max: [-200, 96, 64] }]], placed });
  const [crushed, burnt] = [9, -9].map((x) => world.spawn(Victim, { position: at(x, 0.6, 0) }));
  world.find("press").send("open");
  run(world, 30);
  crushed.data.harm = 0;
  run(world, 60);
  expect(crushed.data.harm).toBeCloseTo(eachSecond, 3);
  expect(burnt.data.harm).toBeGreaterThan(0);
});

// The first release wrote the file. Two players ride in a stack, beside a pickup, on a lift that they set off.
test("a replay of version 1 plays as it was recorded, when neither stacks nor pickups rode", async () => {
  const spawns = [42, 100].map((height) => ({ classname: "info_player_start", origin: `280 0 ${height}` }));
  const placed = [...spawns, { classname: "item_health", origin: "370 0 170" }, { ...LIFT, targetname: "" }];
  const level = levelBytes({ brushes: room([-512, -512, 0], [512, 512, 512]), models: [DECK], entities: placed });
  const replay = readFileSync(new URL("../fixtures/riders-replay-v1.json", import.meta.url));
  const { ticks, firstDifference } = await playReplay(await openFiles([{ "maps/lift.bsp": level }]), replay);
  expect([ticks, firstDifference]).toEqual([60, undefined]);
});
