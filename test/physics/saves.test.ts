import { continueWorld, hashWorld, loadWorld, playReplay, Recorder, saveWorld } from "guff";
import { FixedJoint, physics } from "guff/physics";
import { openFiles } from "guff/quake3";
import { expect, test } from "vitest";
import { heaps } from "../../src/physics/jolt/heaps.js";
import { liveWorld } from "../../src/world/live-world.js";
import { run } from "../support/worlds.js";
import { at, block, Crate, entities, heap, heapEntities, origin, yard } from "./yard.js";

const files = await openFiles([heap]);
const options = { entities: heapEntities };
const SAVED_AT = [0, 1, 20, 42, 71, 105, 150];
const WALK = { moveY: 1 };

// test/reference/physics.test.ts saves on every tick.
test("a heap of 100 tumbling crates goes on from a save with the same hashes, and replays", async () => {
  using world = await loadWorld(files, "yard", options);
  const recorder = new Recorder();
  recorder.follow(world);
  const [hashes, saves]: any[][] = [[], []];
  for (let tick = 0; tick < 180; tick++) {
    if (SAVED_AT.includes(tick)) saves.push(await saveWorld(world));
    world.tick(WALK);
    if (SAVED_AT.includes(world.ticks - 25)) hashes[world.ticks] = hashWorld(world);
  }
  expect(world.warnings).toEqual([]);
  expect(world.all(Crate).filter((crate) => crate.position.y > 1.2).length).toBeGreaterThan(10);
  for (const save of saves) {
    using continued = await continueWorld(files, save, options);
    run(continued, 25, WALK);
    expect([continued.ticks, hashWorld(continued)]).toEqual([continued.ticks, hashes[continued.ticks]]);
  }
  const replay = await playReplay(files, recorder.bytes(), options);
  replay.world.dispose();
  expect(replay).toMatchObject({ ticks: 180, firstDifference: undefined });
});

const stack = [0, 1, 2].map((y) => ({ classname: "crate", targetname: `c${y}`, origin: origin(4, 0.5 + y, 0) }));
const stackFiles = await openFiles([yard(stack)]);

test.each<[string, (world, crate) => unknown]>([
  ["a removal", (world, crate) => world.remove(crate)],
  ["a spawn", (world) => world.spawn(Crate, { position: at(4.3, 4, 0) })],
  ["a teleport", (_, crate) => crate.teleport(at(8, 3, 0))],
  ["a turn", (_, crate) => (crate.roll = 0.5)],
  ["a push off its middle", (world, crate) => world.system(physics).pushAt(crate, at(0, 0, 200), at(4.4, 0.5, 0))],
  ["a spin", (world, crate) => world.system(physics).setSpin(crate, at(0, 20, 0))],
  ["ceasing to be solid", (_, crate) => (crate.solid = false)],
  ["a joint", (world, body) => world.spawn(FixedJoint, { config: { body } }) && body.send("push", at(90, 0, 0))],
])("%s between two ticks is saved, awake or asleep", async (_, change) => {
  for (const ticks of [5, 90]) {
    using world = await loadWorld(stackFiles, "yard", { entities });
    run(world, ticks);
    change(world, world.find("c0"));
    using continued = await continueWorld(stackFiles, await saveWorld(world), { entities });
    for (const each of [world, continued]) run(each, 40);
    expect(hashWorld(continued)).toBe(hashWorld(world));
    expect(continued.warnings).toEqual([]);
  }
});

test("a save outlives an edit that adds a body, deletes one, and takes away a floor", async () => {
  const shelved = { classname: "crate", targetname: "shelved", origin: origin(-5, 3.5, 0) };
  const tilted = { classname: "func_physics", targetname: "slab", box: [8, 1, 0, 9, 1.5, 2] };
  const before = await openFiles([yard([...stack, shelved, tilted], [block([-6, 2, -1, -4, 3, 1])])]);
  using world = await loadWorld(before, "yard", { entities });
  world.find("c2")!.send("push", at(0, 60, 150));
  run(world, 150);
  const [thrown, slab] = ["c2", "slab"].map((name) => world.find(name)!.position.clone());
  const added = { classname: "crate", targetname: "new", origin: origin(0, 4, 6) };
  const after = await openFiles([yard([added, ...stack.slice(1), shelved, tilted])]);
  using continued = await continueWorld(after, await saveWorld(world), { entities });
  run(continued, 90);
  expect(continued.warnings.map(({ code }) => code)).toEqual(["map-changed"]);
  expect(continued.find("c0")).toBeUndefined();
  expect(continued.find("c2")!.position.distanceTo(thrown)).toBeLessThan(0.02);
  expect(continued.find("slab")!.position.distanceTo(slab)).toBeLessThan(0.02);
  for (const name of ["c1", "shelved", "new"]) expect(continued.find(name)!.position.y).toBeCloseTo(0.5, 1);
});

test("a body that nobody has moved goes where an edit puts it", async () => {
  const open = (x) =>
    openFiles([yard([{ classname: "crate", targetname: "c", origin: origin(x, 1, 3), angles: "1 20 0" }])]);
  using world = await loadWorld(await open(4), "yard", { entities });
  run(world, 90);
  using continued = await continueWorld(await open(9), await saveWorld(world), { entities });
  run(continued, 60);
  expect(continued.find("c")!.position.distanceTo(at(9, 0.5, 3))).toBeLessThan(0.05);
});

test("damaged bytes are a warning, and the bodies go on from their places", async () => {
  using world = await loadWorld(stackFiles, "yard", { entities });
  run(world, 5);
  const { systems } = liveWorld(world);
  const saved = systems.capture();
  saved.find(({ name }) => name === "physics")!.bytes[200] ^= 1;
  systems.restore(saved);
  run(world, 60);
  expect(world.warnings.map(({ code }) => code)).toEqual(["physics-restarted"]);
  expect(world.find("c2")!.position.y).toBeCloseTo(2.5, 1);
});

test("more worlds than the heaps hold take turns, and all play alike", async () => {
  const worlds = await Promise.all(Array.from({ length: 32 }, () => loadWorld(stackFiles, "yard", { entities })));
  const play = (ticks) => {
    for (let tick = 0; tick < ticks; tick++) for (const world of worlds) world.tick(WALK);
  };
  const tenants = () => heaps.reduce((sum, each) => sum + each.tenants.size, 0);
  play(20);
  expect(tenants()).toBe(32);
  for (let index = 0; index < 10; index++) {
    worlds.push(await continueWorld(stackFiles, await saveWorld(worlds[0]), { entities }));
  }
  using alone = await continueWorld(stackFiles, await saveWorld(worlds[0]), { entities });
  play(6);
  run(alone, 6, WALK);
  expect(tenants()).toBe(40);
  expect(new Set([alone, ...worlds].map(hashWorld)).size).toBe(1);
  for (const world of worlds) world.dispose();
});

// `bench:physics` does the same with 1,000.
test("worlds that are disposed leave Jolt's heap as it was", async () => {
  const rope = { classname: "joint_rope", body: "c2", origin: origin(4, 6, 0) };
  const roped = await openFiles([yard([...stack, rope, { classname: "ball", origin: origin(0, 3, 4) }])]);
  const playOne = async () => {
    using world = await loadWorld(roped, "yard", { entities });
    world.tick();
  };
  await playOne();
  const free = heaps[0].freeBytes;
  for (let count = 0; count < 50; count++) await playOne();
  expect(heaps[0].freeBytes).toBe(free);
});
