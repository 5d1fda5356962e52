import { continueWorld, defineComponent, defineComposite, defineEntity, hashWorld, loadWorld } from "guff";
import { Player, saveWorld, t, withLooks } from "guff";
import { ComponentManager } from "guff/components";
import { json, load, save, xml } from "guff/persistence";
import { openFiles } from "guff/quake3";
import { expect, test } from "vitest";
import { hall } from "../support/simulated-net.js";
import { at, cube, hallWorld, run, withCode } from "../support/worlds.js";

const Warm = defineEntity({ name: "warm", data: { heat: t.float({ default: 20 }) }, inputs: { poke: t.float() } });
const Crate = defineEntity({ name: "crate", with: [Warm], body: { box: cube(0.5), solid: true } });

test("handlers run in the order listed, its own last, and a definition that arrives twice runs once", async () => {
  const calls = [];
  const noting = (name, mixins = []) =>
    defineEntity({
      name,
      with: mixins,
      inputs: { ping: t.signal() },
      start: () => void calls.push(`start ${name}`),
      tick: () => void calls.push(`tick ${name}`),
      on: { ping: () => void calls.push(`ping ${name}`) },
    });
  const base = noting("base");
  const Top = noting("top", [noting("left", [base]), noting("right", [base])]);
  const world = await hallWorld({ entities: [Top] });
  const top = world.spawn(Top);
  world.tick();
  top.send("ping");
  const order = ["base", "left", "right", "top"];
  expect(calls).toEqual(["start", "tick", "ping"].flatMap((hook) => order.map((name) => `${hook} ${name}`)));
});

test("a handler that throws stops none of the others", () => {
  const Faulty = defineComponent({
    name: "faulty",
    tick() {
      throw new Error("broken");
    },
  });
  const Counter = defineComponent({
    name: "counter",
    with: [Faulty],
    data: { n: t.integer() },
    tick: (self) => {
      self.data.n++;
    },
  });
  const manager = new ComponentManager();
  const counter = manager.create(Counter);
  expect(() => manager.tick()).toThrow("broken");
  expect(counter.data.n).toBe(1);
});

test("a player with one more field keeps its body, health and hazards", async () => {
  const Hero = defineEntity({ name: "player", with: [Player], data: { ammo: t.integer({ default: 30 }) } });
  const lava = { min: [-64, -64, 0], max: [64, 64, 32], contents: 8 };
  const world = await hallWorld({ entities: [Hero], brushes: [lava] });
  run(world, 2);
  expect({ ...world.player.data }).toMatchObject({ ammo: 30, health: 70 });
  expect([world.player.isA(Player), world.player.isA(Hero), world.player.isA(Crate)]).toEqual([true, true, false]);
});

test("its own body, looks, defaults and first state win", async () => {
  const Part = defineEntity({
    name: "part",
    body: { box: cube(1) },
    config: { size: t.float({ default: 1 }) },
    states: ["cold", "hot"],
    model: "a.glb",
    clips: { cold: "Cold", hot: "Hot" },
  });
  const Whole = defineEntity({
    name: "whole",
    with: [Part],
    body: { box: cube(2) },
    config: { size: t.float({ default: 5 }) },
    states: ["new"],
    clips: { hot: "Glow" },
  });
  const whole = (await hallWorld({ entities: [Whole] })).spawn(Whole);
  expect([whole.box.max.x, whole.config.size, whole.state]).toEqual([2, 5, "new"]);
  expect(Whole.traits).toMatchObject({ model: "a.glb", clips: { cold: "Cold", hot: "Glow" } });
});

test.each([
  ["data.x", { data: { x: t.float() } }, { data: { x: t.float() } }],
  ["config.x", { config: { x: t.float() } }, { config: { x: t.float() } }],
  ["inputs.x, as float and as string", { inputs: { x: t.float() } }, { inputs: { x: t.string() } }],
  ["outputs.x, as float and as signal", { outputs: { x: t.float() } }, { outputs: { x: t.signal() } }],
  ["timers.x", { timers: { x() {} } }, { timers: { x() {} } }],
  ["a body", { body: { box: cube(1) } }, { body: { box: cube(2) } }],
  ["a model", { model: "a.glb" }, { model: "b.glb" }],
])("a clash over %s names both sides", (about, first, second) => {
  const mixins = [defineEntity({ name: "one", ...first }), defineEntity({ name: "two", ...second })];
  expect(() => defineEntity({ name: "both", with: mixins })).toThrow(`In both, both one and two declare ${about}`);
});

test.each([
  [/both warm and own declare data.heat, as float and as string/, { with: [Warm], data: { heat: t.string() } }],
  [/with\[0\] must be a definition, not a function. Call it/, { with: [() => Warm] }],
  [/with\[0\] must be a definition, not undefined/, { with: [undefined] }],
  [/composite/, { with: [defineComposite({ name: "group", parts: { a: Warm } })] }],
  [/with must be a list/, { with: Warm }],
])("a wrong with is refused: %s", (message, spec) => {
  expect(() => defineEntity({ name: "own", ...spec })).toThrow(message);
});

test("a plain component cannot take in an entity", () => {
  expect(() => defineComponent({ name: "plain", with: [Warm] })).toThrow(/make it with defineEntity/);
});

test("isA, all and find go by the definition, not by its name", async () => {
  const Impostor = defineEntity({ name: "player", body: { box: cube(0.3) } });
  const Dressed = withLooks(Crate, { model: "crate.glb" });
  const world = await hallWorld({ entities: [Impostor, Dressed], placed: [{ classname: "crate", targetname: "box" }] });
  const box = world.find("box", Warm);
  expect([box.type, box.isA(Crate), world.player.isA(Player)]).toEqual(["crate", true, false]);
  expect(world.all(Warm)).toEqual([box]);
  world.remove(box);
  expect(world.all(Warm)).toEqual([]);
});

test("t.entity holds only its definition's entities, through a map, a write and a save", async () => {
  const Aim = defineEntity({
    name: "aim",
    config: { target: t.entity(Warm) },
    data: { at: t.entity(Warm), any: t.entity() },
  });
  const placed = [
    { classname: "crate", targetname: "box", origin: "200 0 64" },
    { classname: "aim", targetname: "good", target: "box" },
    { classname: "aim", target: "good" },
  ];
  const files = await openFiles([{ "maps/one.bsp": hall(placed) }]);
  const entities = [Aim, Crate];
  const world = await loadWorld(files, "one", { entities });
  const [good, bad] = world.all(Aim);
  expect([good.config.target.name, bad.config.target]).toEqual(["box", null]);
  expect(world.warnings).toContainEqual(withCode("bad-map-key"));
  expect(() => (good.data.at = world.player)).toThrow(/must be a warm or null, not player/);
  good.data.at = good.config.target;
  good.data.any = world.player;
  const continued = await continueWorld(files, await saveWorld(world), { entities });
  expect(continued.all(Aim)[0].data.at.position).toEqual(at(6.25, 2, 0));
  expect(hashWorld(continued)).toBe(hashWorld(world));
});

test.each([json, xml])("each definition of a with migrates from its own version, in $name", async (format) => {
  const Old = defineComponent({ name: "health", data: { hp: t.float({ default: 7 }) } });
  const before = new ComponentManager();
  before.create(defineComponent({ name: "ogre", with: [Old], data: { rage: t.integer({ default: 2 }) } }));
  const bytes = await save(before, format);

  const Health = defineComponent({
    name: "health",
    version: 2,
    data: { health: t.float() },
    migrate({ data }) {
      data.health = data.hp * 10;
      delete data.hp;
    },
  });
  const Added = defineComponent({
    name: "added",
    version: 3,
    data: { mana: t.float({ default: 5 }) },
    migrate: ({ data }) => void (data.mana = -1),
  });
  const Ogre = defineComponent({
    name: "ogre",
    with: [Health, Added],
    version: 2,
    data: { rage: t.integer() },
    migrate: ({ data }) => void (data.rage += data.health),
  });
  const after = new ComponentManager();
  after.register(Ogre);
  expect((await load(after, bytes)).warnings).toEqual([]);
  expect({ ...after.components[0].data }).toEqual({ health: 70, mana: 5, rage: 72 });

  const older = new ComponentManager();
  older.register(defineComponent({ name: "ogre", with: [Old], version: 2 }));
  await expect(load(older, await save(after, format))).rejects.toThrow(/version 2 of health/);
});

test("a save of the stock player continues in a game that has since extended it", async () => {
  const files = await openFiles([{ "maps/one.bsp": hall() }]);
  const world = await loadWorld(files, "one");
  world.damage(world.player, 25);
  const Hero = defineEntity({ name: "player", with: [Player], data: { ammo: t.integer({ default: 30 }) } });
  const continued = await continueWorld(files, await saveWorld(world), { entities: [Hero] });
  expect({ ...continued.player.data }).toMatchObject({ health: 75, ammo: 30 });
});

test("once a handler has removed its entity, the later ones do not run", async () => {
  const Brief = defineEntity({ name: "brief", tick: (self) => self.world.remove(self) });
  const Spark = defineEntity({
    name: "spark",
    with: [Brief],
    tick: (self) => {
      self.world.values.burns++;
    },
  });
  const world = await hallWorld({ entities: [Spark], values: { burns: 0 } });
  world.spawn(Spark);
  world.tick();
  expect([world.all(Spark), world.values.burns]).toEqual([[], 0]);
});

test("definitions of one name keep their versions apart, as a game wraps and unwraps them", async () => {
  const migrated = [];
  const gem = (version, mixins = []) =>
    defineEntity({ name: "gem", with: mixins, version, migrate: (_, from) => void migrated.push([from, version]) });
  const inner = gem(3);
  const middle = gem(2, [inner]);
  const files = await openFiles([{ "maps/one.bsp": hall([{ classname: "gem" }]) }]);
  const carryOver = async (before, after) => {
    const saved = await saveWorld(await loadWorld(files, "one", { entities: [before] }));
    const world = await continueWorld(files, saved, { entities: [after] });
    expect([world.all("gem").length, world.warnings]).toEqual([1, []]);
    return migrated.splice(0);
  };
  const outer = gem(1, [middle]);
  for (const [before, after] of [
    [outer, outer],
    [middle, outer],
    [outer, middle],
    [gem(1, [inner]), inner],
  ]) {
    expect(await carryOver(before, after)).toEqual([]);
  }
  expect(await carryOver(outer, gem(1, [gem(5, [gem(4)])]))).toEqual([
    [3, 4],
    [2, 5],
  ]);
});

test("changed looks count, though the plain definition arrives too", () => {
  const [Armed, Dressed] = [defineEntity({ name: "armed", with: [Player] }), withLooks(Player, { model: "a.glb" })];
  for (const mixins of [
    [Armed, Dressed],
    [Dressed, Armed],
  ]) {
    expect(defineEntity({ name: "player", with: mixins }).traits).toMatchObject({ model: "a.glb" });
  }
});

test("all gives the same after a save, once the last that was with a replaced definition has gone", async () => {
  const Bot = defineEntity({ name: "bot", with: [Player] });
  const entities = [Bot, defineEntity({ name: "player", body: { box: cube(0.5) } })];
  const files = await openFiles([{ "maps/one.bsp": hall() }]);
  const world = await loadWorld(files, "one", { entities });
  world.remove(world.spawn(Bot));
  const continued = await continueWorld(files, await saveWorld(world), { entities });
  expect([world.all(Player).length, continued.all(Player).length]).toEqual([1, 1]);
});

test.each([[[]], [["whole"]]])(
  "a save outlives a definition's leaving a with, beside the states %j",
  async (states) => {
    const Burning = defineEntity({
      name: "burning",
      states: ["cold", "alight"],
      inputs: { light: t.signal() },
      outputs: { lit: t.signal() },
      timers: { out() {} },
      start(self) {
        self.enter("alight");
        self.after(5, "out");
        self.world.manager.connect(self, "lit", self, "light", { delay: 1 });
        self.out.lit();
      },
    });
    const log = (mixins) => defineEntity({ name: "log", with: mixins, states, data: { rings: t.integer() } });
    const files = await openFiles([{ "maps/one.bsp": hall([{ classname: "log" }]) }]);
    const world = await loadWorld(files, "one", { entities: [log([Burning])] });
    world.all("log")[0].data.rings = 7;
    world.tick();

    const continued = await continueWorld(files, await saveWorld(world), { entities: [log([])] });
    run(continued, 400);
    expect(continued.all("log").map(({ state, data }) => [state, data.rings])).toEqual([[states[0] ?? "", 7]]);
    expect(new Set(continued.warnings.map(({ code }) => code))).toEqual(new Set(["unknown-field"]));
  },
);
