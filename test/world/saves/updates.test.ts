import { Box3, defineComposite, defineEntity, hashWorld, Random, saveWorld, t, Vector3 } from "guff";
import { continueWorld, loadWorld, openFiles, toWorld } from "guff/quake3";
import { expect, test } from "vitest";
import { GRAPH } from "../../../src/components/manager.js";
import { Contents } from "../../../src/level/flags.js";
import { levelBytes, room } from "../../support/levels.js";
import { run } from "../../support/worlds.js";
import * as works from "./works.js";

const SPAWN = { classname: "info_player_start", origin: "-400 -400 25" };

/** An entity with a `box` gets it as its brush. */
function filesOf(placed, { walls = [], wiring, size = 512 }: any = {}) {
  const models: any[] = [];
  const entities = [SPAWN, ...placed].map(({ box, ...keys }) => {
    if (!box) return keys;
    const contents = keys.classname.startsWith("trigger") ? Contents.trigger : Contents.solid;
    return { ...keys, model: `*${models.push([{ min: box.slice(0, 3), max: box.slice(3), contents }])}` };
  });
  const level = levelBytes({ brushes: [...room([-512, -512, 0], [size, size, 384]), ...walls], models, entities });
  const file = wiring && { "maps/m.wiring.json": JSON.stringify({ guff: "wiring", version: 1, ...wiring }) };
  return openFiles([{ "maps/m.bsp": level, ...file }]);
}

const open = async (placed, { entities, ...more }: any = {}): Promise<any> =>
  loadWorld(await filesOf(placed, more), "m", { entities });
const update = async (world, placed, { entities, ...more }: any = {}): Promise<any> =>
  continueWorld(await filesOf(placed, more), await saveWorld(world), { entities });

const door = (targetname, x, keys = {}) => ({
  classname: "func_door",
  ...(targetname && { targetname }),
  box: [x, 0, 0, x + 16, 128, 128],
  angle: "-1",
  speed: "120",
  wait: "-1",
  ...keys,
});
const relay = (targetname, keys = {}) => ({ classname: "target_relay", targetname, ...keys });
const wiresOf = (world) =>
  world.manager.connections.map(({ from, to, input }) => `${world.nameOf(from)} ${world.nameOf(to)}.${input}`);
const codesOf = (world) => world.warnings.map(({ code }) => code);

test("what the player changed is kept, and all else comes from the new map", async () => {
  const world = await open([door("a", 0), door("b", 100), door("c", 200)]);
  world.find("a").send("open");
  world.find("b").send("lock");
  world.manager.reconfigure(world.find("b"), { dmg: 7 });
  run(world, 70);
  const keys = { dmg: "1", wait: "3", locked: "1" };
  const next = await update(world, [
    door("c", 300, keys),
    door("new", 400, keys),
    door("b", 100, { dmg: "1", wait: "3" }),
    door("a", 0),
  ]);
  const [a, b, c, added] = ["a", "b", "c", "new"].map((name) => next.find(name));
  expect([a.id, a.state, a.position]).toEqual([world.find("a").id, "open", world.find("a").position]);
  expect([b.config.dmg, b.config.wait, b.data.locked]).toEqual([7, 3, true]);
  expect([c.config.dmg, c.data.locked, c.bounds().min.x * 32]).toEqual([1, true, 300]);
  expect(added.data).toMatchObject({ locked: true, away: { y: 120 / 32 } });
  expect([next.ticks, next.random.state, codesOf(next)]).toEqual([70, world.random.state, ["map-changed"]]);
});

test("a door that is midway or open is as far along its new way", async () => {
  const world = await open([door("half", 0), door("full", 100)]);
  world.find("full").send("open");
  run(world, 40);
  world.find("half").send("open");
  run(world, 30);
  const next = await update(world, [door("half", 0, { angle: "90", lip: "28" }), door("full", 100, { lip: "64" })]);
  expect(next.find("half").position.distanceTo(toWorld(0, 50, 0))).toBeCloseTo(0);
  expect(next.find("full").position).toMatchObject({ y: 2 });
  run(next, 30);
  expect(next.find("half").state).toBe("open");
});

test("the mates of an edited door notice players at the team's new place", async () => {
  const pair = (x) => [door("", 0, { team: "t" }), door("", x, { team: "t", box: [x, 128, 0, x + 16, 256, 128] })];
  const world = await open(pair(0));
  run(world, 5);
  const [next, fresh] = [await update(world, pair(40)), await open(pair(40))];
  run(fresh, 5);
  expect(next.all("func_door")[0].data).toEqual(fresh.all("func_door")[0].data);
  expect(next.all("func_door")[0].data.nearMax).not.toEqual(world.all("func_door")[0].data.nearMax);
});

test("an entity is known by its name, or else by its class and place", async () => {
  const twin = (x) => door("twin", x);
  const world = await open([
    door("", 0),
    door("old", 50),
    door("moved", 100),
    twin(150),
    twin(200),
    door("", 250),
    door("other", 300),
  ]);
  for (const each of world.all("func_door")) if (each.bounds().min.x * 32 !== 150) each.send("lock");
  const wall = { ...door("other", 300), classname: "func_static" };
  const next = await update(world, [
    twin(200),
    twin(150),
    door("named", 0),
    door("new", 50),
    door("MOVED", 110),
    door("", 260),
    wall,
  ]);
  const seen = next.all().map((each) => [each.name, each.bounds().min.x * 32, each.data.locked]);
  expect(seen.filter((_, index) => index !== 5)).toEqual([
    ["named", 0, true],
    ["new", 50, true],
    ["MOVED", 110, true],
    ["twin", 150, false],
    ["twin", 200, true],
    ["", 260, false],
    ["other", 300, undefined],
  ]);
});

test("what the player removed stays away, and what they spawned stays, through several updates", async () => {
  const world = await open([door("a", 0), door("b", 100), door("c", 200)]);
  world.find("a").remove();
  world.spawn("target_relay", { name: "mine" });
  const [kept, lost] = ["b", "c"].map((name) => world.manager.clone(world.find(name)).id);
  const second = await update(world, [door("z", 300), door("b", 100), door("a", 0, { wait: "5" })]);
  const third = await update(second, [door("a", 20), door("b", 100), door("z", 300)]);
  expect(
    third
      .all()
      .map(({ name }) => name)
      .filter(Boolean),
  ).toEqual(["b", "mine", "z"]);
  expect([third.manager.get(kept).bounds().min.x * 32, third.manager.get(lost)]).toEqual([100, undefined]);
});

test("wires come from the new map and wiring file, but for those that the player made or cut", async () => {
  const placed = (fired) => [relay("r", { fired }), door("a", 0), door("b", 100), door("c", 200)];
  const wiring = (to, wait) => ({
    config: { a: { wait } },
    connect: [{ from: "r", output: "fired", to, input: "lock" }],
  });
  const world = await open(placed("a b"), { wiring: wiring("a", 1) });
  world.manager.disconnect(world.manager.connections[0]);
  world.manager.connect(world.find("a"), "opened", world.find("c"), "close");
  const next = await update(world, placed("a c"), { wiring: wiring("a", 1) });
  expect(wiresOf(next)).toEqual(["r c.open", "r a.lock", "a c.close"]);
  const rewired = await update(next, placed("a c"), { wiring: wiring("b", 4) });
  expect([wiresOf(rewired), rewired.find("a").config.wait]).toEqual([["r c.open", "r b.lock", "a c.close"], 4]);
});

test("a deleted entity takes its timers, messages and references with it", async () => {
  const corner = (targetname, target, x) => ({ classname: "path_corner", targetname, target, origin: `${x} 300 100` });
  const train = { classname: "func_train", target: "p", box: [-8, -8, -8, 8, 8, 8], origin: "0 300 100" };
  const world = await open([
    relay("r"),
    door("a", 0, { wait: "5" }),
    door("b", 100),
    train,
    corner("p", "q", 0),
    corner("q", "p", 400),
  ]);
  const [from, a, b] = ["r", "a", "b"].map((name) => world.find(name));
  a.send("open");
  run(world, 70);
  for (const to of [a, b]) world.manager.connect(from, "fired", to, "toggle", { delay: 0.5 });
  from.send([...world.manager[GRAPH].cellOf(from).blueprint.inputs.keys()][0]);
  const next = await update(world, [door("b", 100), train, corner("p", "s", 0), corner("s", "p", -400)]);
  expect([codesOf(next), wiresOf(next)]).toEqual([["map-changed"], []]);
  run(next, 200);
  expect(next.find("b").state).toBe("open");
  expect(next.all("func_train")[0].position.x).toBeLessThan(-1);
});

test("a timer that the map now starts runs, and one that it no longer starts stops", async () => {
  const timers = (on) =>
    ["x", "y"].map((targetname) => ({ classname: "func_timer", targetname, startOn: String(targetname === on) }));
  const world = await open(timers("x"));
  run(world, 10);
  const next = await update(world, timers("y"));
  const seen = next.all("func_timer").map((timer) => [timer.state, timer.remaining("fire") !== undefined]);
  expect(seen).toEqual([
    ["off", false],
    ["on", true],
  ]);
});

test("only a new entity's start changes the world, and what an old one drew or spawned stays", async () => {
  const Nest = defineEntity({
    name: "nest",
    data: { code: t.integer(), number: t.integer(), egg: t.ref() },
    start({ world, data }: any) {
      data.code = world.random.integer(0, 1e9);
      data.number = world.values.nests = (world.values.nests ?? 0) + 1;
      data.egg = world.spawn("target_relay");
    },
  });
  const nest = (targetname, origin = "0 0 0") => ({ classname: "nest", targetname, origin });
  const world = await open([nest("a"), nest("b", "8 0 0")], { entities: [Nest] });
  const timer = { classname: "target_speaker", wait: "1", random: "0.5" };
  const next = await update(world, [timer, nest("a"), nest("b", "8 0 0"), nest("c", "16 0 0")], { entities: [Nest] });
  const dataOf = (each, name) => ({ ...each.find(name).data, egg: each.find(name).data.egg.id });
  for (const name of ["a", "b"]) expect(dataOf(next, name)).toEqual(dataOf(world, name));
  expect([next.values.nests, next.find("c").data.number, next.all("target_relay").length]).toEqual([3, 3, 3]);
});

test("new defaults and parts of a definition arrive, with the map unchanged", async () => {
  const lamp = (watts) =>
    defineEntity({
      name: "lamp",
      config: { watts: t.float({ default: watts }) },
      data: { heat: t.float() },
      start: (self) => void (self.data.heat = self.config.watts),
    });
  const define = (watts, parts) => {
    const Lamp = lamp(watts);
    return [Lamp, defineComposite({ name: "rig", parts: Object.fromEntries(parts.map((part) => [part, Lamp])) })];
  };
  const placed = [{ classname: "lamp" }, { classname: "lamp", watts: "5" }, { classname: "rig", origin: "64 0 0" }];
  const world = await open(placed, { entities: define(40, ["left", "right"]) });
  world.all("lamp")[3].data.heat = 1;
  const next = await update(world, placed, { entities: define(60, ["right", "top"]) });
  const seen = next.all("lamp").map(({ config, data, position }) => [config.watts, data.heat, position.x]);
  expect([next.warnings, seen]).toEqual([
    [],
    [
      [60, 60, 0],
      [5, 5, 0],
      [60, 1, 2],
      [60, 60, 2],
    ],
  ]);
});

test.each<any>([
  ["a wall", [], { walls: [{ min: [200, 200, 0], max: [300, 300, 384] }] }],
  ["a door", [door("d", 250, { box: [200, 200, 0, 300, 300, 128] })], {}],
  ["the outside", [], { size: 128 }],
])("a player who is now in %s goes to a spawn", async (_what, placed, more) => {
  const world = await open([]);
  world.player.teleport(toWorld(250, 250, 25));
  world.player.data.health = 30;
  const next = await update(world, placed, more);
  expect([next.player.position, next.player.data.health]).toEqual([toWorld(-400, -400, 25), 30]);
  expect(codesOf(next)).toContain("player-moved");
});

test("a pickup follows a raised floor, and a monster that is walled in goes home", async () => {
  const box = new Box3(new Vector3().setScalar(-0.5), new Vector3().setScalar(0.5));
  const entities = [defineEntity({ name: "monster", body: { box, solid: true } })];
  const placed = [
    { classname: "item_health", origin: "0 0 100" },
    { classname: "monster", origin: "200 0 20" },
  ];
  const world = await open(placed, { entities });
  world.all("monster")[0].teleport(toWorld(0, 0, 20));
  const next = await update(world, placed, { entities, walls: [{ min: [-64, -64, 0], max: [64, 64, 64] }] });
  expect(next.all("item_health")[0].position.y).toBeCloseTo(world.all("item_health")[0].position.y + 2);
  expect(next.all("monster")[0].position).toEqual(toWorld(200, 0, 20));
});

test("an edit that changes no entity leaves the play exact", async () => {
  const options = { entities: works.entities, seed: 7, players: 6 };
  const world = await loadWorld(await openFiles([works.works()]), "works", options);
  const lit = await openFiles([works.works((placed) => [{ classname: "light", origin: "0 0 300" }, ...placed])]);
  for (const tick of [0, 1, 70, 150]) {
    works.playTo(world, tick);
    expect(hashWorld(await continueWorld(lit, await saveWorld(world), options)), `tick ${tick}`).toBe(hashWorld(world));
  }
});

const BRUSH_CLASSES = ["func_door", "func_plat", "func_static", "func_button", "func_bobbing", "trigger_multiple"];

/** Every brush entity has a depth of its own, which tells whose shape an entity has. Its `model2` is that depth. */
function editor(random) {
  let depth = 20;
  const spot = () => [random.integer(-300, 380), random.integer(-300, 380)];
  const name = () => random.pick(["", "", "twin", `n${random.integer(0, 12)}`]);
  function create() {
    const [x, y] = spot();
    const keys = { targetname: name(), target: name() };
    if (random.chance(0.25))
      return { classname: random.pick(["item_health", "target_delay"]), origin: `${x} ${y} 40`, ...keys };
    depth++;
    return {
      classname: random.pick(BRUSH_CLASSES),
      box: [x, y, 0, x + 100, y + depth, 80],
      model2: `${depth}`,
      ...keys,
    };
  }
  const changes = [
    () => [],
    (entity) => [entity, create()],
    (entity) => [{ ...entity, targetname: name() }],
    (entity) => [
      { ...entity, target: name(), wait: `${random.integer(-1, 2)}`, angle: random.pick(["-1", "0", "90"]) },
    ],
    (entity) => [entity.box ? { ...entity, classname: random.pick(BRUSH_CLASSES) } : entity],
    (entity) => [
      entity.box ? { ...entity, box: entity.box.map((each, at) => (at % 3 === 0 ? each - 24 : each)) } : entity,
    ],
  ];
  function edit(placed) {
    const changed = placed.flatMap((entity) => (random.chance(0.4) ? random.pick(changes)(entity) : [entity]));
    return changed
      .map((entity) => [random.next(), entity])
      .sort(([a], [b]) => a - b)
      .map(([, entity]) => entity);
  }
  const wall = ([x, y] = spot()) => ({ min: [x, y, 0], max: [x + 120, y + 120, 384] });
  return { create, edit, wall, spot };
}

test.each([1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12])("a save outlives random edits of its map: seed %i", async (seed) => {
  const random = new Random(seed);
  const { create, edit, wall, spot } = editor(random);
  let placed = Array.from({ length: 14 }, create);
  let world = await open(placed);
  world.addPlayer();
  for (let round = 0; round < 4; round++) {
    for (const player of world.players) player.teleport(toWorld(...(spot() as [number, number]), 25));
    for (const mover of world.all("func_door")) if (random.chance(0.5)) mover.send("toggle");
    run(world, random.integer(0, 20), { moveY: 1 });
    const removed = random.pick<any>(world.all().filter(({ type }) => type !== "player"));
    if (random.chance(0.5)) removed.remove();
    const bytes = await saveWorld(world);

    placed = edit(placed);
    const files = await filesOf(placed, { walls: [wall(), wall()] });
    const saves = [bytes];
    if (round === 0) {
      // The same save as version 1 wrote it.
      const { origins: _, ...bare } = JSON.parse(new TextDecoder().decode(bytes));
      saves.unshift(new TextEncoder().encode(JSON.stringify({ ...bare, version: 1 })));
    }

    for (const save of saves) {
      const continued = (world = await continueWorld(files, save));
      const depths = continued.all().flatMap((entity) => {
        if (!BRUSH_CLASSES.includes(entity.type)) return [];
        const depth = Math.round(entity.bounds().getSize(new Vector3()).z * 32);
        const drawn = placed.find(({ model2 }) => model2 === `${depth}`);
        expect([entity.type, entity.name]).toEqual([drawn.classname, drawn.targetname]);
        if (entity.type !== "trigger_multiple") expect(entity.config.model2).toBe(drawn.model2);
        return depth;
      });
      expect(new Set(depths).size).toBe(depths.length);
      expect(depths.length).toBeGreaterThanOrEqual(placed.filter(({ box }) => box).length - round - 1);
      for (const player of continued.players) {
        const box = player.bounds().translate(player.position.clone().negate());
        const { startSolid, entity } = continued.traceBox(player.position, player.position, box, { ignore: player });
        expect(startSolid && entity?.type !== "player").toBe(false);
      }
    }
    // From here on, the new map's saves are exact again.
    expect(hashWorld(await continueWorld(files, await saveWorld(world)))).toBe(hashWorld(world));
  }
});
