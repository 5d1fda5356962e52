import { describe, expect, it } from "vitest";
import { defineEntity, playReplay, saveWorld, t } from "guff";
import { continueWorld, loadWorld, openFiles, toMap, toWorld } from "guff/quake3";
import { compileText } from "../../src/quake3/compiler/compile-map.js";
import { writeBsp } from "../../src/quake3/formats/write-bsp.js";
import { ownFile } from "../fuzz/target.js";
import { createJob, mapText } from "../support/compile.js";
import { levelBytes, room } from "../support/levels.js";
import { run } from "../support/worlds.js";
import { quakeMap, teamMap } from "../world/saves/quake-v1.js";

const START = { classname: "info_player_start", origin: "0 0 25" };
const QUAKE = { _dialect: "quake" };
const FORWARD = { moveY: 1 };

/** Compiles a hall whose player looks along +X. An entity's `box` is its brush: the least corner, then the greatest. */
async function play(listed, world = {}, spawns = [START]) {
  const entities = listed.map(({ box, ...keys }) => {
    const texture = keys.classname.startsWith("trigger") ? "trigger" : "__TB_empty";
    return box ? { ...keys, brushes: [{ min: box.slice(0, 3), max: box.slice(3), texture }] } : keys;
  });
  const brushes = room([-256, -256, 0], [512, 256, 256], "__TB_empty") as any;
  const files = await openFiles([]);
  const text = mapText({ world, brushes, entities: [...spawns, ...entities] });
  await files.mount([{ "maps/a.bsp": writeBsp((await compileText(text, createJob({ files, draft: true }))).bsp) }]);
  const played: any = await loadWorld(files, "a");
  const printed = [];
  played.on("print", ({ text }) => printed.push(text));
  return { world: played, files, printed, codes: played.warnings.map(({ code }) => code) };
}

const at = ({ position }) =>
  toMap(position)
    .toArray()
    .map((value) => Math.round(value) + 0);
const put = (world, x, y, z = 25) => world.player.teleport(toWorld(x, y, z));
const slab = (x, y = -64) => [x, y, 0, x + 16, y + 128, 128];
const tally = { classname: "logic_counter", targetname: "tally" };
const count = (world) => world.find("tally").data.value;

describe("brush classes", () => {
  it.each([
    ["func_wall", true, []],
    ["func_illusionary", false, []],
    ["func_breakable", true, ["unknown-classname"]],
    ["trigger_mystery", false, ["unknown-classname"]],
  ])("%s stops the player: %s, and warns %j", async (classname, stops, warnings) => {
    const poke = { classname: "trigger_always", target: "it" };
    const { world, codes } = await play([
      poke,
      ...[100, 200].map((x) => ({ classname, targetname: "it", box: slab(x) })),
    ]);
    run(world, 80, FORWARD);
    expect([at(world.player)[0] < 100, codes]).toEqual([stops, warnings]);
    expect(world.named("it").map(({ visible }) => visible)).toEqual(
      classname === "trigger_mystery" ? [] : [true, true],
    );
  });
});

describe("firing", () => {
  it("a trigger_once shows its message, removes its killtarget and fires, once and after its delay", async () => {
    const trigger = {
      classname: "trigger_once",
      box: slab(-8),
      target: "tally",
      killtarget: "wall",
      message: "Go\\non",
      delay: "0.5",
    };
    const { world, printed, codes } = await play([
      trigger,
      tally,
      { classname: "func_wall", targetname: "wall", box: slab(100) },
    ]);
    run(world, 25, {});
    expect([count(world), printed, world.named("wall").length]).toEqual([0, [], 1]);
    run(world, 100, {});
    expect([count(world), printed, world.named("wall").length, codes]).toEqual([1, ["Go\non"], 0, []]);
  });

  it("each signal to a trigger_relay has its own delay, which a save keeps", async () => {
    const { world, files } = await play([
      { classname: "trigger_relay", targetname: "relay", target: "tally", delay: "1" },
      tally,
    ]);
    for (let signal = 0; signal < 2; signal++) {
      world.find("relay").send("fire");
      run(world, 20, {});
    }
    const continued = await continueWorld(files, await saveWorld(world));
    const counts = [15, 10, 20].map((ticks) => (run(continued, ticks, {}), count(continued)));
    expect(counts).toEqual([0, 1, 2]);
  });

  it("a trigger_counter counts down aloud, and fires once", async () => {
    const { world, printed } = await play([{ classname: "trigger_counter", targetname: "c", target: "tally" }, tally]);
    for (let signal = 0; signal < 4; signal++) world.find("c").send("add");
    expect([count(world), printed]).toEqual([1, ["1 more to go.", "Sequence complete."]]);
  });

  it("a secret is told of, and an exit leads on", async () => {
    const { world, printed } = await play([
      { classname: "trigger_secret", box: slab(-8) },
      { classname: "trigger_changelevel", map: "e1m2", box: slab(-8) },
    ]);
    run(world, 5, {});
    expect([printed, world.nextLevel]).toEqual([["You have found a secret."], "e1m2"]);
  });
});

it.each(["0", "24"])("a teleporter's destination at the height %s has room for the player", async (height) => {
  const { world } = await play(
    [
      { classname: "trigger_teleport", target: "there", spawnflags: "1", box: slab(-8) },
      { classname: "info_teleport_destination", targetname: "there", origin: `300 0 ${height}`, angle: "90" },
    ],
    QUAKE,
  );
  run(world, 60, {});
  const [x, y, z] = at(world.player);
  expect([x, y > 32, z]).toEqual([300, true, 24]);
});

it("any kind of spawn serves a map that has no usual one", async () => {
  const others = ["info_player_intermission", "info_player_team1", "team_redspawn"].map((classname) => ({
    ...START,
    classname,
  }));
  const kinds = async (spawns) => (await play([], {}, spawns)).world.level.spawns.map(({ classname }) => classname);
  expect(await kinds(others)).toEqual(["info_player_team1", "team_redspawn"]);
  expect(await kinds([...others, START])).toEqual(["info_player_start"]);
});

describe("in a Quake map", () => {
  const leaves = (keys = {}) => [
    { classname: "func_door", angle: "270", box: slab(200, -128), ...keys },
    { classname: "func_door", angle: "90", box: slab(200, 0), ...keys },
  ];
  const states = (world) => world.all("func_door").map(({ state }) => state);

  it("doors that touch open together, at Quake's pace, unless a flag parts them", async () => {
    for (const [spawnflags, expected] of [
      ["0", "opening"],
      ["4", "closed"],
    ]) {
      const { world } = await play(leaves({ spawnflags }), QUAKE);
      put(world, 120, -64);
      run(world, 60, {});
      expect(states(world)).toEqual(["opening", expected]);
    }
  });

  it("a key door asks for its key, and opens for good once that is taken", async () => {
    const key = { classname: "item_key2", origin: "-100 0 24" };
    const { world, printed, codes } = await play([...leaves({ spawnflags: "8" }), key], QUAKE);
    for (const x of [150, -100, 150, -200]) {
      put(world, x, 0);
      run(world, 200, {});
    }
    expect([new Set(printed), states(world), codes]).toEqual([
      new Set(["You need the gold key.", "You have the gold key."]),
      ["open", "open"],
      [],
    ]);
  });

  it("a door that waits for a wire explains itself, and one that toggles closes at the next signal", async () => {
    const relay = { classname: "trigger_relay", targetname: "relay", target: "gate" };
    const { world, printed } = await play(
      [...leaves({ spawnflags: "32", targetname: "gate", message: "Elsewhere" }), relay],
      QUAKE,
    );
    run(world, 90, FORWARD);
    put(world, 0, 0);
    const after = () => (world.find("relay").send("fire"), run(world, 400, {}), states(world));
    expect([printed, after(), after()]).toEqual([["Elsewhere"], ["open", "open"], ["closed", "closed"]]);
  });

  it("a secret door steps back, slides aside and returns", async () => {
    const { world } = await play(
      [{ classname: "func_door_secret", angle: "90", t_length: "50", wait: "1", box: slab(200) }],
      QUAKE,
    );
    const [door] = world.all("func_door_secret");
    door.send("damage", 1);
    expect([40, 120, 240].map((ticks) => (run(world, ticks, {}), at(door)))).toEqual([
      [16, 0, 0],
      [16, 50, 0],
      [0, 0, 0],
    ]);
  });

  it("a named lift, train and teleporter wait for a signal", async () => {
    const { world, codes } = await play(
      [
        { classname: "func_plat", targetname: "go", box: [300, 0, 0, 364, 64, 64] },
        { classname: "func_train", targetname: "go", target: "a", box: [100, 100, 100, 116, 116, 116] },
        { classname: "path_corner", targetname: "a", target: "b", origin: "0 100 100" },
        { classname: "path_corner", targetname: "b", origin: "0 150 100" },
        { classname: "trigger_teleport", targetname: "go", target: "there", box: slab(-8) },
        { classname: "info_teleport_destination", targetname: "there", origin: "-100 -200 0", angle: "180" },
        { classname: "trigger_relay", targetname: "relay", target: "go" },
      ],
      QUAKE,
    );
    const places = () => (
      run(world, 60, {}),
      [at(world.all("func_plat")[0])[2], at(world.all("func_train")[0]), at(world.player)[1]]
    );
    expect(places()).toEqual([0, [0, 100, 100], 0]);
    world.find("relay").send("fire");
    expect([places(), codes]).toEqual([[-56, [0, 150, 100], -200], []]);
  });

  it("a story leaves out what is for deathmatch, and starts at its start", async () => {
    const walls = ["1792", "2048"].map((spawnflags) => ({
      classname: "func_wall",
      targetname: spawnflags,
      spawnflags,
      box: slab(200),
    }));
    const duel = { classname: "info_player_deathmatch", origin: "-100 0 25" };
    const exit = { classname: "trigger_changelevel", box: slab(400) };
    const look = async (entities, keys = {}) => {
      const { world } = await play(entities, { ...QUAKE, ...keys }, [duel, START]);
      return [world.all("func_wall").map(({ name }) => name), at(world.player)[0]];
    };
    expect(await look([...walls, exit])).toEqual([["2048"], 0]);
    expect(await look(walls)).toEqual([["1792"], -100]);
    expect(await look([...walls, exit], { _deathmatch: "1" })).toEqual([["1792"], -100]);
  });
});

it("a key that names an entity's own output stays a wire", async () => {
  const radio = defineEntity({ name: "radio", outputs: { message: t.signal() }, start: (self) => self.out.message() });
  const entities = [
    START,
    { classname: "radio", origin: "0 0 0", message: "say" },
    { classname: "target_delay", targetname: "say" },
  ];
  const map = levelBytes({ brushes: room([-128, -128, 0], [128, 128, 128]), entities });
  using files = await openFiles([{ "maps/a.bsp": map }]);
  const world = await loadWorld(files, "a", { entities: [radio] });
  expect(world.manager.connections.map(({ output, input }) => [output, input])).toEqual([["message", "start"]]);
});

it("a replay and a save of the first release play on as they did, without these classes and keys", async () => {
  using files = await openFiles([{ "maps/a.bsp": quakeMap }]);
  const { ticks, firstDifference, world } = await playReplay(files, ownFile("test/fixtures/quake-v1/replay.json"));
  expect([ticks, firstDifference, at(world.player)[0] > 200]).toEqual([100, undefined, true]);
  const continued = await continueWorld(files, ownFile("test/fixtures/quake-v1/save.json"));
  for (const each of [world, continued]) run(each, 60, FORWARD);
  expect([continued.player.position, continued.warnings]).toEqual([world.player.position, []]);
});

it("a replay of the first release starts in the middle of a map whose spawns were then unknown", async () => {
  using files = await openFiles([{ "maps/a.bsp": teamMap }]);
  const before = await loadWorld(files, "a");
  const { ticks, firstDifference } = await playReplay(files, ownFile("test/fixtures/quake-v1/team-replay.json"));
  expect([ticks, firstDifference]).toEqual([30, undefined]);
  for (const { player } of [before, await loadWorld(files, "a")]) expect(at(player).slice(0, 2)).toEqual([-96, 64]);
});
