import { continueWorld, defineEntity, defineSystem, hashWorld, loadWorld, Player, playReplay, Recorder } from "guff";
import { SaveSlots, saveWorld, State, t } from "guff";
import { createHeadlessGame, openFiles } from "guff/node";
import { rigidBody } from "guff/physics";
import { describe, expect, onTestFinished, test } from "vitest";
import { hall, simulateNet } from "../support/simulated-net.js";
import { cube, run, withCode } from "../support/worlds.js";

const Hero = defineEntity({
  name: "player",
  with: [Player],
  data: { coins: t.integer(), bag: t.vector(t.string()), steps: t.integer(), friend: t.entity() },
  carry: ["health", "coins", "bag", "friend"],
});
const entities = [Hero];

/** Walking ahead leads from "one" to "two", and from there back. */
const ONE = [
  { classname: "trigger_changelevel", map: "two", spawn: "cellar", box: [200, -64, 0, 232, 64, 128] },
  { classname: "logic_counter", targetname: "count", count: "9" },
  { classname: "target_delay", targetname: "later", wait: "2", target: "count" },
  { classname: "info_notnull", targetname: "porch", origin: "210 0 0", angle: "180" },
];
const TWO = [
  { classname: "info_player_start", targetname: "cellar", origin: "-500 500 24.125", angle: "0" },
  { classname: "trigger_changelevel", map: "one", spawn: "porch", box: [-300, 400, 0, -268, 600, 128] },
  { classname: "trigger_checkpoint", box: [-400, 400, 0, -390, 600, 128] },
];
const sourcesOf = (one = ONE, two = TWO) => [{ "maps/one.bsp": hall(one), "maps/two.bsp": hall(two) }];
const files = await openFiles(sourcesOf());
const begin = (options = {}): Promise<any> => loadWorld(files, "one", { entities, ...options });

async function walkTo(world, path) {
  for (let tick = 0; tick < 200 && world.level.path !== path; tick++) {
    world.tick({ moveY: 1 });
    await world.ready();
  }
  expect(world.level.path).toBe(path);
}

describe("changing level", () => {
  test("the same world arrives at the spawn, with its values, its listeners and what the player carries", async () => {
    const world = await begin({ values: { score: 3 } });
    const { values, player } = world;
    const heard = [];
    world.on("level", ({ from }) => heard.push(from));
    world.on("print", ({ text }) => heard.push(text));
    Object.assign(player.data, { health: 40, coins: 7, bag: ["key"], steps: 5, friend: world.find("count") });
    run(world, 30);

    expect(await world.changeLevel("two", { spawn: "Cellar" })).toBe(world);
    world.print("here");
    expect(heard).toEqual(["maps/one.bsp", "here"]);
    expect([world.level.path, world.previousLevel]).toEqual(["maps/two.bsp", "maps/one.bsp"]);
    expect([world.ticks, world.totalTime]).toEqual([0, 0.5]);
    expect(world.values).toBe(values);
    expect({ ...world.player.data }).toMatchObject({ health: 40, coins: 7, bag: ["key"], steps: 0, friend: null });
    expect([world.player.position.x, world.player.position.z]).toEqual([-500 / 32, -500 / 32]);
    expect(player.removed).toBe(true);
    expect(() => world.control(player, {})).toThrow(/earlier level/);
  });

  test("a loop that never pauses is told what to do, and can then do it", async () => {
    const world = await begin();
    expect(() => run(world, 200, { moveY: 1 })).toThrow(/await world\.ready\(\)/);
    expect(world.nextLevel).toBe("two");
    await world.ready();
    expect(world.level.path).toBe("maps/two.bsp");
  });

  test("a loop that only pauses gets there too", async () => {
    const world = await begin();
    while (world.level.path !== "maps/two.bsp") {
      world.tick({ moveY: 1 });
      await new Promise((resolve) => setImmediate(resolve));
    }
    expect(world.ticks).toBe(0);
  });

  test("a level is as it was left, across a save, and one who arrives in an exit stays", async () => {
    const first = await begin();
    first.find("count").send("add");
    first.find("later").send("start");
    await walkTo(first, "maps/two.bsp");
    const leftAt = first.totalTime;
    first.values.score = 5;
    const world: any = await continueWorld(files, await saveWorld(first), { entities });
    expect(hashWorld(world)).toBe(hashWorld(first));

    await walkTo(world, "maps/one.bsp");
    expect([world.time, world.find("count").data.value, world.values.score]).toEqual([leftAt, 1, 5]);
    expect(world.totalTime).toBeGreaterThan(leftAt + 0.5);
    run(world, 120);
    expect([world.find("count").data.value, world.nextLevel, world.players.length]).toEqual([2, undefined, 1]);
    expect(world.player.onGround).toBe(true);

    await world.changeLevel("one", { fresh: true });
    expect([world.ticks, world.find("count").data.value]).toEqual([0, 0]);
  });

  test("an update of both maps keeps the kit, the place and what was done in the level that was left", async () => {
    const first = await begin();
    first.player.data.coins = 7;
    first.find("count").send("add");
    await first.changeLevel("two", { spawn: "cellar" });
    const lamp = { classname: "logic_toggle", targetname: "lamp" };
    const updated = await openFiles(sourcesOf([lamp, ...ONE], [lamp, ...TWO]));
    const world: any = await continueWorld(updated, await saveWorld(first), { entities });
    expect([world.player.data.coins, world.player.position.x]).toEqual([7, -500 / 32]);
    await world.changeLevel("one");
    expect([world.find("count").data.value, world.find("lamp").state, world.player.data.coins]).toEqual([1, "off", 7]);
  });

  test("a change that fails leaves the world as it was, and is told once", async () => {
    const Bomb = defineEntity({
      name: "bomb",
      start({ world }) {
        world.values.score = 0;
        throw new Error("Bang.");
      },
    });
    const broken = await openFiles(sourcesOf(ONE, [{ classname: "bomb" }]));
    const world = await loadWorld(broken, "one", { entities: [Hero, Bomb], values: { score: 3 } });
    const hash = hashWorld(world);
    await expect(world.changeLevel("three")).rejects.toEqual(withCode("file-not-found"));
    await expect(world.changeLevel("one", { spawn: "porsh" })).rejects.toThrow(/Did you mean "porch"/);
    await expect(world.changeLevel("two")).rejects.toThrow("Bang.");
    expect(hashWorld(world)).toBe(hash);
    world.tick();

    void world.changeLevel("three");
    await saveWorld(world);
    expect(() => world.tick()).toThrow(withCode("file-not-found"));
    world.tick();
    expect(world.ticks).toBe(2);
  });

  test("a level's systems and their listeners end with it", async () => {
    const log = [];
    const ear = defineSystem({
      name: "ear",
      start(world, { scope }) {
        const { path } = world.level;
        world.on("print", () => log.push(path));
        scope.defer(() => log.push(`end of ${path}`));
      },
    });
    const world = await begin({ entities: [defineEntity({ name: "any", systems: [ear] })] });
    await world.changeLevel("two");
    world.print("hello");
    expect(log).toEqual(["end of maps/one.bsp", "maps/two.bsp"]);
  });

  test("a falling body goes on as if nobody had been away, however often they were", async () => {
    const Crate = defineEntity({
      name: "crate",
      body: { box: cube(0.5), solid: true },
      with: [rigidBody({ mass: 5 })],
    });
    const crate = { classname: "crate", targetname: "crate", origin: "300 300 100", angles: "20 30 0" };
    const both = await openFiles(sourcesOf([crate], [crate]));
    using stays = await loadWorld(both, "one", { entities: [Crate] });
    using travels = await loadWorld(both, "one", { entities: [Crate] });
    for (let trip = 0; trip < 5; trip++) {
      for (const world of [stays, travels]) run(world, 10);
      await travels.changeLevel("two");
      run(travels, 3);
      await travels.changeLevel("one");
    }
    expect(stays.find("crate").position.y).toBeLessThan(2);
    expect(travels.find("crate").position.toArray()).toEqual(stays.find("crate").position.toArray());
  });

  test("carry names a data field", () => {
    const define = () => defineEntity({ name: "player", with: [Player], carry: ["helth" as never] });
    expect(define).toThrow(/Did you mean "health"/);
  });

  test("a replay follows triggers and calls from outside", async () => {
    const world = await begin();
    const recorder = new Recorder();
    recorder.follow(world);
    await walkTo(world, "maps/two.bsp");
    await walkTo(world, "maps/one.bsp");
    await world.changeLevel("two", { fresh: true });
    run(world, 10, { moveX: 1 });
    const result = await playReplay(files, recorder.bytes(), { entities });
    expect(result.firstDifference).toBeUndefined();
    expect(hashWorld(result.world)).toBe(hashWorld(world));
  });

  test("a state's world goes on with no code, and the game loses no tick to the load", async () => {
    class Play extends State {
      world;
      async onLoad() {
        this.world = await this.loadWorld("one", { entities });
      }
    }
    const game = await createHeadlessGame({ files: sourcesOf(), states: { play: Play } });
    onTestFinished(() => game.dispose());
    const { world } = game.state as Play;
    game.input.set("moveY", 1);
    const ticks = await game.until(() => world.level.path === "maps/two.bsp");
    await game.step(6);
    expect([world.ticks, Math.round(world.totalTime * 60)]).toEqual([6, ticks + 6]);

    void world.changeLevel("three");
    await expect(game.step()).rejects.toEqual(withCode("file-not-found"));
    await game.step();
    expect(world.ticks).toBe(7);
  });

  test("every seat crosses with its own kit, and the host's recording replays", async () => {
    const net = await simulateNet([], { files, entities, map: "one" });
    const recorder = new Recorder();
    recorder.follow(net.host.world);
    const guests = [await net.join(), await net.join()];
    net.run(55, { moveY: 1 });
    const hasArrived = ({ client }) => client.player && client.world.level.path === "maps/two.bsp";
    await net.until(() => guests.every(hasArrived));
    net.run(20);
    const [one, other] = guests.map(({ seat }) => seat.player.position);
    expect(one.distanceTo(other)).toBeCloseTo(31 / 32);
    expect((await playReplay(files, recorder.bytes(), { entities })).firstDifference).toBeUndefined();

    for (const [index, { seat }] of guests.entries()) seat.player.data.coins = index + 1;
    // The second change comes before any client has loaded the first.
    await net.host.world.changeLevel("one");
    await net.host.world.changeLevel("two");
    await net.until(() => guests.every(({ client }) => client.player?.data.coins > 0 && hasArrived({ client })));
    await net.until(() => net.host.world.players.length === 2);
    expect(guests.map(({ seat }) => seat.player.data.coins)).toEqual([1, 2]);
    expect(guests.flatMap(({ ends }) => ends)).toEqual([]);
  });
});

describe("slots", () => {
  test("an autosave follows levels and checkpoints, where players then respawn", async () => {
    const saves = new SaveSlots("game");
    const first = await begin();
    saves.autosave(first);
    await walkTo(first, "maps/two.bsp");
    expect(await saves.list()).toMatchObject([{ slot: "auto", title: "two", totalTime: first.totalTime }]);

    run(first, 32, { moveY: 1 });
    const world = await continueWorld(files, await saves.latest(), { entities });
    const { x } = world.player.position;
    expect(x * 32).toBeGreaterThan(-416);
    expect(x).toBeLessThan(first.player.position.x);
    world.player.position.z += 5;
    world.respawn(world.player);
    expect([world.player.position.x, world.player.position.z]).toEqual([x, -500 / 32]);
  });

  test("a slot goes out and comes in as a file, and junk replaces nothing", async () => {
    const [here, there] = [new SaveSlots("game"), new SaveSlots("game", { count: 1 })];
    const world = await begin();
    await world.changeLevel("two");
    await here.save(2, world);
    const file = await here.export("2");
    const [info] = await here.list();
    expect(await there.import("1", new Blob([file]))).toEqual({ ...info, slot: "1" });

    const text = new TextDecoder().decode(file);
    const damaged = new TextEncoder().encode(text.replace('"map": "maps/one.bsp"', '"map": 1'));
    await expect(there.import("1", damaged)).rejects.toThrow(/campaign\.left\[0\]\.map/);
    await expect(there.import("1", new Blob(["hello"]))).rejects.toEqual(withCode("unknown-format"));
    await expect(there.export("auto")).rejects.toEqual(withCode("empty-slot"));
    await expect(there.save("2", world)).rejects.toEqual(withCode("bad-argument"));

    await there.slot("auto").write(damaged);
    expect((await there.list()).map(({ problem }) => problem === undefined)).toEqual([true, false]);
    expect(hashWorld(await continueWorld(files, await there.latest(), { entities }))).toBe(hashWorld(world));
  });
});
