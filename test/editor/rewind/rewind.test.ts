import { continueWorld, defineEntity, hashWorld, loadWorld, playReplay, saveWorld, t } from "guff";
import { defineComposite } from "guff/components";
import { openFiles } from "guff/quake3";
import { expect, test } from "vitest";
import { GRAPH } from "../../../src/components/manager.js";
import { EarlierRunSlot } from "../../../src/editor/rewind/earlier-run.js";
import { liveWorld } from "../../../src/world/live-world.js";
import { Chaser } from "../../navigation/course.js";
import { at, Crate, entities as bodies, origin, yard } from "../../physics/yard.js";
import { debugWorld } from "./debugged-world.js";

const Litter = defineEntity({
  name: "litter",
  tick({ world }) {
    if (world.ticks % 9 !== 0) return;
    if (world.ticks % 27 === 0) world.remove(world.random.pick(world.all(Crate)));
    else world.spawn(Crate, { position: at(-6 + world.random.float(0, 1), 3, 0) });
  },
});
const Fuse = defineEntity({
  name: "fuse",
  inputs: { light: t.signal() },
  outputs: { burnt: t.signal() },
  on: { light: (self) => self.after(0.2, "burn") },
  timers: { burn: (self) => self.out.burnt() },
});
const Charge = defineEntity({
  name: "charge",
  inputs: { blow: t.signal() },
  on: {
    blow(self) {
      self.world.values.blasts = Number(self.world.values.blasts ?? 0) + 1;
      self.remove();
    },
  },
});
const Bomb = defineComposite({
  name: "bomb",
  parts: { fuse: Fuse, charge: Charge },
  wires: [{ from: "fuse.burnt", to: "charge.blow" }],
  inputs: { light: "fuse.light" },
});
const spikes = (harm) =>
  defineEntity({
    name: "spikes",
    config: { harm: t.float({ default: harm }) },
    inputs: { spring: t.signal() },
    on: {
      spring({ world, config }) {
        world.print("Snap");
        world.damage(world.player, config.harm);
      },
    },
  });

const TRAP = [
  { classname: "trigger_once", targetname: "plate", target: "spikes", box: [4, 0, -2, 5, 2, 2] },
  { classname: "spikes", targetname: "spikes" },
];
const walk = (tick) => ({ moveY: 1, turnYaw: tick % 2 ? 0.01 : -0.01 });

async function open(placed, { more = [], harm = 1000, seed = 1, ...parts }: any = {}) {
  const files = await openFiles([yard(placed)]);
  const entities = [spikes(harm), ...more];
  const world: any = await loadWorld(files, "yard", { entities, seed });
  return { world, files, entities, ...debugWorld(world, parts) };
}

test("every tick comes back with its hash, with bodies, pathfinders and composites, in the same objects", async () => {
  const { world, debug, play, session, keyOf } = await open(
    [
      { classname: "litter" },
      { classname: "chaser", origin: origin(-12, 0.76, 6) },
      { classname: "trigger_once", targetname: "plate", target: "bomb", box: [4, 0, -2, 5, 2, 2] },
      { classname: "bomb", targetname: "bomb" },
    ],
    { more: [...bodies, Litter, Chaser, Bomb] },
  );
  const [bomb, { player }] = [world.find("bomb", Bomb), world];
  const hashes = [hashWorld(world)];
  play(120, walk, () => hashes.push(hashWorld(world)));
  expect([bomb.removed, world.values.blasts, world.all(Crate).length]).toEqual([true, 1, 5]);

  for (const tick of [119, 61, 0, 90, 29, 30, 31, 120, 7]) {
    debug.scrub(tick);
    expect([world.ticks, hashWorld(world)]).toEqual([tick, hashes[tick]]);
  }
  expect(debug.status.get()).toMatchObject({ paused: true, viewing: 7, tick: 120, stoppedBy: undefined });
  expect([bomb.removed, world.player, world.find("bomb", Bomb)]).toEqual([false, player, bomb]);
  expect(session.graph.get().wires).toMatchObject([{ from: keyOf("plate") }]);

  // The game's own input does not count while the recording runs.
  await debug.rewind.runAgain();
  play(1000, () => ({ moveX: 1 }));
  expect([world.ticks, hashWorld(world)]).toEqual([120, hashes[120]]);
});

test("play goes on from the past, and the log forgets what had followed", async () => {
  const { world, debug, play, lines } = await open(TRAP);
  const printed = [];
  world.on("print", ({ text }) => printed.push(text));
  play(60, walk);
  expect(lines()).toContain("player is dead (was alive)");
  debug.scrub(59);
  expect(lines().filter((line) => line.includes("dead"))).toHaveLength(1);
  debug.scrub(5);
  debug.step();
  expect(debug.status.get()).toMatchObject({ viewing: 6, tick: 60, log: [] });

  debug.resume();
  play(70);
  expect([world.player.state, debug.status.get().tick, lines()]).toEqual(["alive", 76, []]);
  play(60, walk);
  expect(printed).toEqual(["Snap", "Snap"]);
});

test("a wire that is cut in the past changes what the same input does, and the stretch saves as a replay", async () => {
  const { world, files, entities, debug, play, session } = await open(TRAP);
  play(60, walk);
  debug.scrub(5);
  const fatal = await debug.rewind.exportReplay();
  session.edits.remove([session.graph.get().wires[0].key]);
  await debug.rewind.runAgain();
  play(1000);
  expect([world.ticks, world.player.state, world.find("plate").state]).toEqual([60, "alive", "off"]);

  const replays = [fatal, await debug.rewind.exportReplay()];
  const results = await Promise.all(replays.map(({ bytes }) => playReplay(files, bytes, { entities })));
  expect(results).toMatchObject([0, 1].map(() => ({ ticks: 55, firstDifference: undefined })));
  expect([results[0].world.player.state, hashWorld(results[1].world)]).toEqual(["dead", hashWorld(world)]);
});

test("what a state does between ticks is kept, in the past and in a replay", async () => {
  const { world, files, entities, debug, play } = await open(TRAP);
  play(10, walk);
  world.player.teleport(at(-8, 1, 0));
  const hashes = [];
  play(15, walk, () => (hashes[world.ticks] = hashWorld(world)));
  const { bytes } = await debug.rewind.exportReplay();
  debug.scrub(3);
  debug.scrub(20);
  expect(hashWorld(world)).toBe(hashes[20]);
  const played = await playReplay(files, bytes, { entities });
  expect([played.ticks, hashWorld(played.world)]).toEqual([25, hashes[25]]);
});

test("a game that does not repeat itself goes to the last whole tick, and says so", async () => {
  let outside = 0;
  const Cheat = defineEntity({
    name: "cheat",
    data: { n: t.integer() },
    tick: ({ data }) => void (data.n = ++outside),
  });
  const { world, debug, play } = await open([{ classname: "cheat" }], { more: [Cheat] });
  play(50);
  debug.scrub(40);
  expect([world.ticks, world.all(Cheat)[0].data.n]).toEqual([30, 30]);
  expect(debug.status.get().stoppedBy).toMatch(/^This is tick 30.*did not repeat itself/);
});

test("it holds no more than its seconds and its bytes, and nothing once it has ended", async () => {
  const brief = await open(TRAP, { bounds: { seconds: 1, bytes: 1e9 } });
  brief.play(300);
  expect(brief.debug.status.get()).toMatchObject({ oldest: 240, tick: 300 });
  expect(() => brief.debug.showTick(239)).toThrow("no longer held");

  const size = (await saveWorld(brief.world)).length;
  const { world, debug, play, session, rewinder } = await open(TRAP, { bounds: { seconds: 30, bytes: 5 * size } });
  play(100, undefined, () => (world.values.count = world.ticks));
  expect(debug.status.get().oldest).toBeGreaterThan(85);
  session.dispose();
  rewinder.dispose();
  const { dispatcher, schedule } = liveWorld(world).manager[GRAPH].messenger;
  expect([world.aroundTick, dispatcher.tracer, schedule.onAdd, dispatcher.isObserved]).toEqual([
    undefined,
    undefined,
    undefined,
    false,
  ]);
});

function tabStorage() {
  const stored = new Map();
  const storage = {
    getItem: (key) => stored.get(key),
    setItem: (key, text) => stored.set(key, text),
    removeItem: (key) => stored.delete(key),
  };
  return { stored, newSlot: () => new EarlierRunSlot(() => storage, "run") };
}

test("the last seconds outlive a reload, and run again with the new code", async () => {
  const { stored, newSlot } = tabStorage();
  const before = await open(TRAP, { earlierRun: newSlot() });
  before.play(60, walk);
  before.rewinder.handOver();

  // The code is saved twice.
  const between = await open(TRAP, { earlierRun: newSlot() });
  between.play(10);
  between.rewinder.handOver();

  const { world, files, entities, debug, play } = await open(TRAP, { harm: 30, seed: 2, earlierRun: newSlot() });
  const { player } = world;
  expect(debug.status.get().hasEarlierRun).toBe(true);
  await debug.rewind.runAgain();
  play(1000);
  expect([world.ticks, player.data.health, world.seed, stored.size]).toEqual([60, 70, 1, 0]);
  expect(hashWorld(await continueWorld(files, await saveWorld(world), { entities }))).toBe(hashWorld(world));
});

test("a page that reloads into another level goes to the stretch's own", async () => {
  const { newSlot } = tabStorage();
  const before = await open(TRAP, { earlierRun: newSlot() });
  before.play(60, walk);
  before.rewinder.handOver();

  const earlierRun = newSlot();
  const files = await openFiles([yard(TRAP), { "maps/first.bsp": yard()["maps/yard.bsp"] }]);
  const world = await loadWorld(files, "first", { entities: before.entities });
  await debugWorld(world, { earlierRun }).debug.rewind.runAgain();
  const { debug, play } = debugWorld(world, { earlierRun });
  await expect.poll(() => debug.status.get()).toMatchObject({ isRunningAgain: true, paused: false });
  play(1000);
  expect(hashWorld(world)).toBe(hashWorld(before.world));
});
