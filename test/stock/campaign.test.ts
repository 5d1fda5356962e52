// One small game with all that a campaign is made of: a ladder, a key, a weapon, a cutscene and two levels.
import { continueWorld, countOf, defineEntity, defineSequence, hashWorld, health, loadWorld, pickup } from "guff";
import { Player, playReplay, Recorder, saveWorld, weapon } from "guff";
import { openFiles } from "guff/node";
import { expect, test } from "vitest";
import { LEDGE } from "../support/ladder.js";
import { levelBytes, room } from "../support/levels.js";
import { hall, simulateNet } from "../support/simulated-net.js";
import { cube, withCode } from "../support/worlds.js";

const entities = [
  defineEntity({
    name: "player",
    with: [Player, weapon({ item: "gun", ammo: "bullets", damage: 20, spread: 0.01 })],
    carry: ["health"],
  }),
  defineEntity({ name: "loot", with: [pickup()] }),
  defineEntity({ name: "dummy", with: [health({ max: 50 })], body: { box: cube(1), solid: true } }),
  defineSequence({
    name: "welcome",
    steps: [
      { letterbox: true },
      { camera: "cam", lookAt: "dummy", seconds: 0.5 },
      { say: "Shoot it.", seconds: 0.5 },
      { camera: null },
      { until: "dummy.died" },
      { send: "score.add", value: 10 },
    ],
  }),
];

const walls = room([-1024, -1024, 0], [1024, 1024, 512]);
const loot = (item, count, origin) => ({ classname: "loot", item, count, origin });
const files = await openFiles([
  {
    // Ahead lie the ladder, a gun, bullets, the key and the exit.
    "maps/one.bsp": levelBytes({
      brushes: [...walls, ...LEDGE],
      models: [[{ min: [400, -64, 128], max: [432, 64, 256], contents: 0x40000000 }]],
      entities: [
        { classname: "info_player_start", origin: "0 0 24.125" },
        { classname: "info_player_start", origin: "0 400 24.125" },
        loot("gun", "1", "200 0 150"),
        loot("bullets", "12", "250 0 150"),
        loot("key", "1", "300 0 150"),
        loot("bullets", "5", "0 400 24"),
        { classname: "trigger_changelevel", map: "two", spawn: "hall", model: "*1" },
      ],
    }),
    // Ahead lie a door that takes the key, and a dummy.
    "maps/two.bsp": levelBytes({
      brushes: walls,
      models: [[{ min: [-400, -64, 0], max: [-384, 64, 128] }]],
      entities: [
        { classname: "info_player_start", targetname: "hall", origin: "-512 0 24.125" },
        { classname: "trigger_always", target: "scene" },
        { classname: "welcome", targetname: "scene" },
        { classname: "info_notnull", targetname: "cam", origin: "0 256 128" },
        { classname: "func_door", key: "key", angle: "-1", wait: "-1", model: "*1" },
        { classname: "dummy", targetname: "dummy", origin: "-200 0 32" },
        { classname: "logic_value", targetname: "score" },
      ],
    }),
  },
]);

async function step(world) {
  const isThroughDoor = world.previousLevel && world.player.position.x > -11;
  world.tick(isThroughDoor ? { down: ["fire"] } : { moveY: 1 });
  await world.ready();
}

test("saved on every tenth tick, each save goes on exactly, and it replays", async () => {
  const world: any = await loadWorld(files, "one", { entities, seed: 5 });
  const recorder = new Recorder();
  recorder.follow(world);
  const [hashes, saves, seen] = [[], [], new Set()];
  while (world.values.score !== 10 && hashes.length < 1000) {
    if (hashes.length % 10 === 0) saves.push(await saveWorld(world));
    await step(world);
    hashes.push(hashWorld(world));
    if (world.player.climbing) seen.add("ladder");
    if (world.find("scene")?.data.line) seen.add("cutscene");
  }
  expect([...seen]).toEqual(["ladder", "cutscene"]);
  expect([world.values.score, countOf(world.player, "bullets"), world.warnings]).toEqual([10, 9, []]);

  for (const [index, save] of saves.entries()) {
    const copy = await continueWorld(files, save, { entities });
    for (let tick = index * 10; tick < hashes.length; tick++) {
      await step(copy);
      if (tick % 10 === 0 || tick === hashes.length - 1) expect(hashWorld(copy)).toBe(hashes[tick]);
    }
  }
  expect(await playReplay(files, recorder.bytes(), { entities })).toMatchObject({
    ticks: hashes.length,
    firstDifference: undefined,
  });
});

test("two clients cross to the next level with their own kits", async () => {
  const net = await simulateNet([], { files, entities, map: "one" });
  const guests = [await net.join(), await net.join()];
  guests[1].seat.player.send("damage", 30);
  for (let tick = 0; tick < 600 && !net.host.world.nextLevel; tick++) net.step({ moveY: 1 });
  await net.until(() => guests.every(({ client }) => client.player && client.world.level.path === "maps/two.bsp"));
  await net.until(() => guests.every(({ client }) => client.world.find("scene").data.line === "Shoot it."));

  const kitOf = ({ data }) => [data.health, data.weapon, data.items.map(({ name, count }) => `${count} ${name}`)];
  const kits = [
    [100, "gun", ["1 gun", "12 bullets", "1 key"]],
    [70, "", ["5 bullets"]],
  ];
  expect(guests.map(({ seat }) => kitOf(seat.player))).toEqual(kits);
  expect(guests.map(({ client }) => kitOf(client.player))).toEqual(kits);
});

async function arriveIn(placed) {
  const maps = await openFiles([{ "maps/a.bsp": hall(), "maps/b.bsp": hall(placed) }]);
  return (await loadWorld(maps, "a")).changeLevel("b");
}

const exitFrom = (x) => ({ classname: "trigger_changelevel", map: "a", box: [x, -64, 0, 900, 64, 100] });
const checkpointFrom = (x) => ({ classname: "trigger_checkpoint", box: [x, -64, 0, x + 10, 64, 100] });

test.each([
  ["a step from the spawn", [exitFrom(40)], "a"],
  ["just behind a checkpoint", [checkpointFrom(80), exitFrom(100)], "a"],
  ["on a checkpoint", [checkpointFrom(100), exitFrom(100)], "a"],
  ["around the spawn and its checkpoint", [checkpointFrom(-5), exitFrom(-40)], undefined],
])("an exit %s takes only a player who walks in", async (_, placed, next) => {
  const world = await arriveIn(placed);
  for (let tick = 0; tick < 40 && !world.nextLevel; tick++) world.tick({ moveY: 1 });
  expect(world.nextLevel).toBe(next);
  await world.ready();
});

test("only true starts a level anew", async () => {
  const world: any = await arriveIn([]);
  expect(() => world.changeLevel("a", { fresh: "false" })).toThrow(withCode("bad-argument"));
});

test("a target_changelevel leads to another map by a wire alone", async () => {
  const placed = [
    { classname: "info_player_start", origin: "0 0 24.125" },
    { classname: "dummy", targetname: "boss", origin: "200 0 32", died: "onward" },
    { classname: "target_changelevel", targetname: "onward", map: "two", spawn: "hall" },
  ];
  using arena = await openFiles([
    {
      "maps/arena.bsp": levelBytes({ brushes: walls, entities: placed }),
      "maps/two.bsp": await files.read("maps/two.bsp"),
    },
  ]);
  using world = await loadWorld(arena, "arena", { entities });
  expect(world.warnings).toEqual([]);
  world.damage(world.find("boss"), 99);
  world.tick();
  await world.ready();
  expect([world.level.path, world.player.position.x]).toEqual(["maps/two.bsp", -16]);
});

test("in the first level too, a player who finds every spawn taken stands beside one, and moves nobody", async () => {
  using world = await loadWorld(files, "two", { entities: entities.slice(0, 1) });
  const first = world.player;
  const second = world.addPlayer();
  expect(second.bounds().intersectsBox(first.bounds())).toBe(false);
  for (let tick = 0; tick < 30; tick++) world.tick();
  expect([first.position.x, first.position.z]).toEqual([-16, expect.closeTo(0)]);
  expect(second.position.distanceTo(first.position)).toBeLessThan(1.1);
});
