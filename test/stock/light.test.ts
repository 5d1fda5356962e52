import { readFileSync } from "node:fs";
import { continueWorld, defineEntity, hashWorld, loadWorld, playReplay, saveWorld } from "guff";
import { openFiles } from "guff/quake3";
import { expect, test } from "vitest";
import { mirrorsOf, partLevel } from "../support/mirror.js";
import { at, hallWorld, run } from "../support/worlds.js";
import { lampRoom } from "./lamp-room.js";

const files = await openFiles([lampRoom]);
const fixture = (name) => readFileSync(new URL(`../fixtures/lights-v1/${name}`, import.meta.url));
const lightsOf = (world) =>
  world
    .all()
    .filter(({ type }) => type === "light")
    .map(({ name, state }) => `${name} ${state}`);

test("a light with a name is an entity, which switches, dims and is saved", async () => {
  const world: any = await loadWorld(files, "lamps");
  expect([lightsOf(world), world.warnings]).toEqual([["lamp on", "tube off"], []]);
  run(world, 90, { moveY: 1 });
  world.find("tube").send("on");
  world.find("tube").send("strength", 0.5);
  world.find("lamp").send("strength", -3);
  const continued: any = await continueWorld(files, await saveWorld(world));
  expect(lightsOf(continued)).toEqual(["lamp off", "tube on"]);
  expect(["lamp", "tube"].map((name) => continued.find(name).data.strength)).toEqual([0, 0.5]);
  expect(hashWorld(continued)).toBe(hashWorld(world));
});

test("a client hears of a lamp that it cannot see, whose light it may", async () => {
  const world: any = await hallWorld({
    players: 0,
    placed: [{ classname: "light", targetname: "far", origin: "-900 0 64" }],
  });
  partLevel(world.level);
  const mirrors = mirrorsOf(world);
  const client = mirrors.add();
  client.player.teleport(at(30, 1, 0));
  mirrors.send();
  for (let tick = 0; tick < 200; tick++) {
    if (tick === 199) world.find("far").send("off");
    world.tick();
    mirrors.send();
  }
  expect(lightsOf(client.world)).toEqual(["far off"]);
});

test("a game's own light still gets every light of the map", async () => {
  const world = await loadWorld(files, "lamps", { entities: [defineEntity({ name: "light" })] });
  expect(lightsOf(world)).toEqual([" ", "lamp "]);
});

test("a replay of version 1 on a map with named lights matches", async () => {
  expect(await playReplay(files, fixture("replay.json"))).toMatchObject({ ticks: 90, firstDifference: undefined });
});

test("a save of version 1 gains its lights and their wires, and goes on with the same moves", async () => {
  const world: any = await continueWorld(files, fixture("save.json"));
  expect([lightsOf(world), world.warnings]).toEqual([["lamp on", "tube off"], []]);
  run(world, 65, { moveY: 1 });
  expect(world.player.position.toArray()).toEqual(JSON.parse(fixture("end.json").toString()));
  expect(lightsOf(await continueWorld(files, await saveWorld(world)))).toEqual(["lamp off", "tube off"]);
});
