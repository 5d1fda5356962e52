import { continueWorld, hashWorld, loadWorld, Player, playReplay, Recorder, saveWorld } from "guff";
import { addBots } from "guff/navigation";
import { openFiles } from "guff/quake3";
import { expect, onTestFinished, test, vi } from "vitest";
import { bakeCaches } from "../../src/world/systems/bake.js";
import { simulateNet } from "../support/simulated-net.js";
import { run } from "../support/worlds.js";
import { block, chaseFiles, chaseInput, Chaser, filesOf, hall, LIFT, PAD } from "./course.js";

const entities = [Chaser];
const TICKS = 420;
const haveArrived = (world) => world.all(Chaser).map(({ position }) => position.y > 6);

test.each([
  ["a pad", PAD, "thrown"],
  ["a lift", LIFT, "riding"],
])("a chase over %s goes on exactly from every save, and replays", async (_, plan, stage) => {
  const files = await openFiles([chaseFiles(plan)]);
  const world = await loadWorld(files, "course", { entities });
  const recorder = new Recorder();
  recorder.follow(world);
  const [hashes, saves, stages] = [[], [], new Set()];
  while (world.ticks < TICKS) {
    world.tick(chaseInput(world.ticks));
    hashes[world.ticks] = hashWorld(world);
    if (world.ticks % 23 !== 1) continue;
    saves.push(await saveWorld(world));
    for (const { data } of world.all(Chaser)) stages.add(data.journey.stage);
  }
  expect(stages).toContain(stage);
  expect(haveArrived(world)).toContain(true);

  for (const save of saves) {
    const continued = await continueWorld(files, save, { entities });
    const end = Math.min(TICKS, continued.ticks + 100);
    while (continued.ticks < end) continued.tick(chaseInput(continued.ticks));
    expect(hashWorld(continued)).toBe(hashes[end]);
  }
  const fresh = await openFiles([chaseFiles(plan)]);
  expect(await playReplay(fresh, recorder.bytes(), { entities })).toMatchObject({
    ticks: TICKS,
    firstDifference: undefined,
  });
});

test("a chase goes on after an update has changed the level", async () => {
  const world = await loadWorld(await openFiles([chaseFiles(PAD)]), "course", { entities });
  run(world, 20);
  const edited = await openFiles([
    chaseFiles({ ...PAD, brushes: [...PAD.brushes, block([-240, -64, 0], [-224, 64, 128])] }),
  ]);
  const continued = await continueWorld(edited, await saveWorld(world), { entities });
  run(continued, 500);
  expect(haveArrived(continued)).toEqual([true, true, true]);
});

test("building and chasing call nothing that differs between engines", async () => {
  const names = ["sin", "cos", "tan", "acos", "atan2", "exp", "log", "pow", "hypot", "random"];
  const files = await openFiles([chaseFiles(PAD)]);
  const spies = names.map((name) => vi.spyOn(Math, name));
  onTestFinished(() => void vi.restoreAllMocks());
  run(await loadWorld(files, "course", { entities }), 200);
  expect(spies.filter((spy) => spy.mock.calls.length > 0).map((spy) => spy.getMockName())).toEqual([]);
});

test("a baked mesh is used as it is, and one that is stale or damaged is built anew", async () => {
  async function load(...sources) {
    const [files, written] = [await openFiles(sources), {}];
    bakeCaches.set(files, { read: async () => undefined, write: async (path, bytes) => void (written[path] = bytes) });
    const world = await loadWorld(files, "course", { entities });
    run(world, 200);
    return { written, hash: hashWorld(world) };
  }
  const { written, hash } = await load(chaseFiles(PAD));
  const [[path, bytes]] = Object.entries(written);
  expect(path).toMatch(/^baked\/maps\/course\.bsp\.navigation-\w{8}\.bin$/);
  expect(await load(chaseFiles(PAD), written)).toEqual({ written: {}, hash });
  expect(await load(chaseFiles(PAD), { [path]: bytes.slice(0, -9) })).toEqual({ written, hash });
  expect((await load(chaseFiles(LIFT), written)).hash).toBe((await load(chaseFiles(LIFT))).hash);
});

test("bots roam by input alone, so their game replays without them", async () => {
  const spawns = ["-400 100 24.125", "-400 -100 24.125"].map((origin) => ({
    classname: "info_player_deathmatch",
    origin,
  }));
  const files = await openFiles([filesOf({ ...PAD, entities: [...PAD.entities, ...spawns] }, "-400 0 24.125")]);
  const world = await loadWorld(files, "course", { players: 0 });
  const recorder = new Recorder();
  recorder.follow(world);
  const bots = await addBots(world, files, { count: 3, player: Player });
  const climbers = new Set();
  while (world.ticks < 1200) {
    world.tick();
    for (const bot of bots.players) if (bot.onGround && bot.position.y > 6) climbers.add(bot);
  }
  expect(climbers.size).toBe(3);
  expect(await playReplay(files, recorder.bytes())).toMatchObject({ ticks: 1200, firstDifference: undefined });
  bots.dispose();
  expect(world.players).toEqual([]);
  await expect(
    addBots(await loadWorld(await openFiles([filesOf({ brushes: hall() })]), "course"), files, {
      count: -1,
      player: Player,
    }),
  ).rejects.toThrow("count");
});

const twoHalls = () => {
  const bytes = filesOf({ brushes: hall() }, "0 0 24.125")["maps/course.bsp"];
  return openFiles([{ "maps/one.bsp": bytes, "maps/two.bsp": bytes }]);
};

test("bots go along to another level, and leave a person's player alone", async () => {
  const files = await twoHalls();
  const world = await loadWorld(files, "one", { players: 2 });
  const bots = await addBots(world, files, { count: 2, player: Player });
  world.remove(world.players[0]);
  await world.changeLevel("two");
  const [person, ...others] = world.players;
  expect(bots.players.map((bot) => others.indexOf(bot))).toEqual([0, 1]);
  const starts = others.map(({ position }) => position.clone());
  const isRoaming = (bot, index) => bot.position.distanceTo(starts[index]) > 3;
  while (world.time < 60 && !others.every(isRoaming)) {
    run(world, 10);
    await new Promise((resolve) => setTimeout(resolve));
  }
  expect(others.map(isRoaming)).toEqual([true, true]);
  bots.dispose();
  expect(world.players.map((each) => each === person)).toEqual([true]);
});

test("a host's bots end with their level", async () => {
  const files = await twoHalls();
  const net = await simulateNet([], { files, map: "maps/one.bsp" });
  const { seat } = await net.join();
  const bots = await addBots(net.host.world, files, { count: 2, player: Player });
  await net.host.world.changeLevel("two");
  await net.until(() => seat.player && !seat.player.removed);
  expect([bots.players.length, net.host.world.players.length]).toEqual([0, 1]);
});
