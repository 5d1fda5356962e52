import { expect, test } from "vitest";
import { defineComponent, defineEntity, GuffError, hashWorld, isEntity, Random, saveWorld, t } from "guff";
import { continueWorld } from "guff/quake3";
import { partsOf } from "../../../src/game/worlds.js";
import { prepareLevel } from "../../../src/world/build-world.js";
import { Replica } from "../../../src/world/replica.js";
import { cube, run } from "../../support/worlds.js";
import { LAYOUT, project, WIRING } from "./fake-project.js";

const Gem = defineEntity({
  name: "gem",
  body: { box: cube(0.4) },
  outputs: { taken: t.signal() },
  touch(self) {
    self.out.taken();
    self.remove();
  },
});
const Bell = defineComponent({
  name: "Bell",
  config: { pitch: t.float({ default: 1 }), friends: t.vector(t.ref()) },
  inputs: { ring: t.signal() },
  outputs: { rang: t.signal() },
  start(self) {
    if (self.config.pitch < 0) throw new Error("Cracked.");
  },
});
const entities = [Gem, Bell];
const placed = [
  { classname: "info_player_start", origin: "0 0 25" },
  { classname: "gem", targetname: "ruby", origin: "128 0 32", target: "gate" },
  { classname: "gem", origin: "-128 0 32" },
  { classname: "func_door", targetname: "gate", model: "*1", wait: "-1", lip: "4", team: "a" },
  { classname: "func_door", targetname: "mate", model: "*2", wait: "-1", team: "a" },
  { classname: "logic_counter", targetname: "tally", count: "5", reached: "bell once" },
  { classname: "Bell", targetname: "bell", friends: "ruby" },
];
const AT = { x: 0, y: 0 };
const NOTHING = { guff: "wiring", version: 1, config: {}, disconnect: [], connect: [] };

async function open(content?, game = project(content, { placed, entities })) {
  return { ...game, ...withWiring(await game.openTab()) };
}

function withWiring(tab) {
  const keyOf = (name) => tab.node(name)?.key ?? name;
  function connect(source, target) {
    const [[from, output], [to, input]] = [source.split("."), target.split(".")];
    return tab.edits.connect({ from: keyOf(from), output, to: keyOf(to), input });
  }
  const set = (name, config) => tab.edits.configure(keyOf(name), config);
  return { ...tab, connect, set, wireFrom: (name) => tab.graph.get().wires.find(({ from }) => from === keyOf(name)) };
}

function take(world, gem) {
  world.player.teleport(gem.position);
  run(world, 2, { moveY: 0.1 });
}

/** All that a level is, without the ids, which go by the order of making. */
function describe(world) {
  const name = (component) => component && (world.nameOf(component) || component.type);
  const plain = (value) => JSON.stringify(value, (_, each) => (each?.send ? name(each) : each));
  const describeOne = (each) => [
    each.type,
    each.state,
    plain(each.config),
    plain({ ...each.data }),
    isEntity(each) && !each.isPlayer ? [each.position.toArray(), each.yaw] : [],
    Object.values(each.parts ?? {}).map(describeOne),
  ];
  const wiresFrom = (source) =>
    world.manager.connections
      .filter(({ from }) => from === source)
      .map(({ output, to, input, delay }) => [output, name(to), input, delay]);
  return Object.fromEntries(world.manager.components.map((each) => [name(each), [describeOne(each), wiresFrom(each)]]));
}

test("a counter, a cutscene and a gem are added, work at once, and are in the file", async () => {
  const { world, edits, node, connect, set, settled, load, json, texts } = await open();
  const [counter, sequence, gem] = ["logic_counter", "sequence", "gem"].map((type) => edits.add(type, AT));
  edits.rename(counter, "gems");
  edits.changePose(gem, { position: [0, 1, 4], yaw: 45 });
  set(sequence, { steps: [{ say: "Open.", seconds: 0.1 }, { send: "mate.open" }] });
  connect("gem3.taken", "gems.add");
  connect("gem3.taken", "tally.add");
  set("gems", { count: 1 });
  connect("gems.reached", "sequence1.play");
  await settled();
  expect(json(WIRING)).toMatchObject({
    version: 2,
    add: { gems: { type: "logic_counter" }, gem3: { type: "gem", position: [0, 1, 4], yaw: 45 } },
    config: { gems: { count: 1 }, sequence1: { steps: [{ say: "Open." }, { send: "mate.open" }] } },
  });
  expect(texts.get(WIRING).split("\n")).toContain('    "gems": { "count": 1 }');
  expect([json(LAYOUT).nodes.gems, node("gem3").added, node("ruby").added]).toEqual([AT, true, false]);
  for (const each of [world, await load()]) {
    take(each, each.find("gem3"));
    expect([each.find("sequence1").data.line, each.find("gate").state]).toEqual(["Open.", "closed"]);
    run(each, 10);
    expect([each.find("gate").state, each.warnings]).toEqual([expect.stringMatching(/^open/), []]);
  }
});

test("a chain of causes leads back through a sequence, and a taken gem leaves no wire marked as dead", async () => {
  const { world, level, edits, node, connect, set } = await open();
  const { debug } = level.session;
  set(edits.add("sequence", AT), { steps: [{ wait: 0.1 }, { send: "bell.ring" }, { wait: 0.1 }] });
  set("tally", { count: 1 });
  connect("ruby.taken", "tally.add");
  connect("tally.reached", "sequence1.play");
  edits.add("Bell", AT);
  connect("sequence1.finished", "bell2.ring");
  take(world, world.find("ruby"));
  run(world, 20);
  level.session.refresh();
  const chain = (name) => debug.causesOf(debug.explain(node(name).key).get().message).map(({ text }) => text);
  const start = [
    "sequence1 is playing (was idle)",
    "tally.reached → sequence1.play",
    "ruby.taken → tally.add",
    "player touched ruby",
  ];
  expect(chain("bell")).toEqual(["sequence1 ran step 2", ...start]);
  expect(chain("bell2")).toEqual(["sequence1 is finished (was playing)", ...start]);
  expect(debug.neverFiring.get().size).toBe(0);
});

test("a save of an edited level has each entity once, as it was played", async () => {
  const { world, edits, connect, settled, assets } = await open();
  edits.add("gem", AT);
  edits.add("sequence", AT);
  connect("gem3.taken", "tally.add");
  edits.remove([edits.add("Bell", AT)]);
  take(world, world.find("gem3"));
  await settled();
  const continued = await continueWorld(await assets(), await saveWorld(world), { entities });
  expect([hashWorld(continued), continued.warnings]).toEqual([hashWorld(world), []]);
});

test("a wire comes back on undo though its gem has been taken, and what play removed stays on the canvas", async () => {
  const { world, level, edits, node, wireFrom, set, settled, json, openPanel, load } = await open();
  edits.remove([wireFrom("ruby").key]);
  take(world, world.find("ruby"));
  await settled();
  edits.undo();
  expect([await settled(), json(WIRING), wireFrom("ruby").to]).toEqual(["saved", NOTHING, node("gate").key]);
  expect([node("ruby").removed, node("bell").config.friends]).toEqual([true, [node("ruby").key]]);

  // A wire that has fired once stays too, and no other edit arms it again.
  for (let count = 0; count < 5; count++) world.find("tally").send("add");
  set("bell", { pitch: 2 });
  expect([wireFrom("tally").once, world.manager.connections]).toEqual([true, []]);

  level.session.dispose();
  const again = withWiring({ world, ...(await openPanel()) });
  again.connect("ruby.taken", "tally.add");
  await settled();
  expect((await load()).manager.connections).toHaveLength(3);
  again.edits.changePose(node("ruby").key, { position: [0, 1, 5] });
  expect([again.node("ruby").removed, world.manager.connections.length]).toEqual([false, 2]);
});

test.each([{ locked: true }, { lip: 1 }, { angle: 90 }, { startOpen: true }, { health: 5 }])(
  "a door takes %j at once, as a new game would",
  async (config) => {
    const { world, edits, set, settled, load } = await open();
    run(world, 3);
    const before = describe(world);
    set("gate", config);
    await settled();
    const fresh = await load();
    run(fresh, 3);
    expect(describe(world)).toEqual(describe(fresh));
    edits.undo();
    expect(describe(world)).toEqual(before);
  },
);

test("an open door stays open, at the place that its new lip gives", async () => {
  const { world, set } = await open();
  const gate = world.find("gate");
  gate.send("open");
  run(world, 30);
  set("gate", { lip: 0 });
  expect([gate.state, gate.position.x]).toEqual(["open", 0.5]);
});

test("a node knows the map's config, and going back to it leaves no entry", async () => {
  const { node, set, settled, json } = await open();
  set("gate", { wait: 4 });
  set("bell", { friends: [] });
  await settled();
  expect([node("gate").mapConfig.wait, node("bell").mapConfig.friends]).toEqual([-1, [node("ruby").key]]);
  for (const name of ["gate", "bell"]) set(name, node(name).mapConfig);
  await settled();
  expect(json(WIRING)).toEqual(NOTHING);
});

test("a deleted entity of the map is brought back after a reload, with its wires and the references to it", async () => {
  const game = project({}, { placed, entities });
  const first = await open({}, game);
  const asInMap = describe(first.world);
  first.edits.remove([first.node("ruby").key, first.node("gate").key]);
  await first.settled();

  const { world, edits, graph, settled, json } = await open({}, game);
  expect(graph.get().deleted).toEqual([
    { label: "ruby", type: "gem" },
    { label: "gate", type: "func_door" },
  ]);
  for (const label of ["gate", "ruby"]) edits.bringBack(label, AT);
  expect([await settled(), json(WIRING), graph.get().deleted]).toEqual(["saved", NOTHING, []]);
  expect(describe(world)).toEqual(asInMap);
  expect(() => edits.bringBack("ruby", AT)).toThrow(/not among/);

  // The first tab's undo finds them back already, and doubles nothing.
  await first.files.follow({ path: WIRING });
  first.edits.undo();
  await first.settled();
  expect([json(WIRING), describe(first.world)]).toEqual([NOTHING, asInMap]);
  edits.undo();
  await settled();
  expect([json(WIRING).remove, world.find("ruby")]).toEqual([["ruby"], undefined]);
});

test("undo outlives the closing of the panel", async () => {
  const { world, level, edits, set, openPanel, settled, json } = await open();
  set("gate", { wait: 4 });
  edits.add("logic_gate", AT);
  level.session.dispose();
  run(world, 5);
  const again = await openPanel();
  expect(again.graph.get().undo).toBe("Add logic_gate");
  again.edits.undo();
  again.edits.undo();
  await settled();
  expect([json(WIRING), world.find("gate").config.wait, world.find("gate1")]).toEqual([NOTHING, -1, undefined]);
});

test("a level's logic becomes a composite, which another level and another tab then have", async () => {
  const game = project({}, { placed, entities });
  const [{ edits, node, connect, settled, json, load }, other] = [await open({}, game), await game.openTab()];
  const delay = edits.add("target_delay", AT);
  connect("ruby.taken", "tally.add");
  connect("tally.reached", "delay1.start");
  connect("delay1.fired", "mate.open");
  const chosen = [node("tally").key, delay];
  const lock = edits.makeComposite(chosen, "Lock", edits.suggestSlots(chosen));
  edits.open(lock);
  edits.configure(node("logic_counter").key, { count: 1 });
  await settled();
  expect(json(WIRING)).toMatchObject({ remove: ["tally"], add: { lock1: { type: "Lock" } } });
  await other.files.follow({ path: WIRING });
  expect(describe(other.world)).toEqual(describe(await load()));

  const yard = withWiring(await game.openTab(await load("yard")));
  expect(yard.graph.get().palette.slice(0, 3)).toMatchObject([
    { name: "Bell" },
    { name: "gem" },
    { name: "Lock", from: "maps/hall" },
  ]);
  yard.edits.add("Lock", AT);
  yard.connect("bell.rang", "lock1.add");
  yard.connect("lock1.fired", "gate.open");
  await yard.settled();
  game.texts.delete(WIRING);
  for (const world of [yard.world, await load("yard")]) {
    world.find("bell", Bell).out.rang();
    run(world, 70);
    expect([world.find("gate").state, world.warnings]).toEqual([expect.stringMatching(/^open/), []]);
  }
});

test("what a wiring file cannot hold is refused, and changes nothing", async () => {
  const { world, level, edits, node, graph, texts, settled } = await open();
  const spawned = world.spawn(Gem, { name: "stray" });
  level.session.refresh();
  const group = (name, ...keys) => edits.makeComposite(keys, name, edits.suggestSlots(keys));
  const player = graph.get().nodes.find(({ type }) => type === "player").key;
  for (const [edit, message] of [
    [() => edits.add("func_door", AT), /needs brushes/],
    [() => edits.remove([player]), /A player cannot/],
    [() => edits.remove([String(spawned.id)]), /The game made/],
    [() => edits.rename(node("gate").key, "door"), /Only what was added/],
    [() => edits.changePose(node("gate").key, { yaw: 1 }), /no place/],
    [() => edits.changePose(node("ruby").key, { yaw: Number.NaN }), /finite/],
    [() => group("Pair", node("gate").key), /has a body/],
    [() => group("Gem", node("tally").key), /cannot tell "Gem" from "gem"/],
  ]) {
    expect(edit).toThrow(message);
  }
  expect([await settled(), texts.size]).toEqual(["idle", 0]);
  const added = edits.add("Bell", AT);
  for (const name of ["GATE", "stray", "two words", ""]) expect(() => edits.rename(added, name)).toThrow(/name/);
  expect(graph.get().palette.map(({ name }) => name)).not.toContain("func_door");
});

test("a sequence's steps follow a renaming, and keep what they name out of composites", async () => {
  const { edits, node, set } = await open();
  const [camera, sequence] = ["target_position", "sequence"].map((type) => edits.add(type, AT));
  const steps = (name) => [
    { camera: name, lookAt: "gate" },
    { until: "gate.opened", if: `${name}.count > 1.5` },
  ];
  set(sequence, { steps: steps("Position1") });
  edits.rename(camera, "cam");
  expect(node("sequence1").config.steps).toMatchObject(steps("cam"));
  const group = (key) => () => edits.makeComposite([key], "Scene", { inputs: {}, outputs: {} });
  expect(group(camera)).toThrow(/cam is named in a step of sequence1/);
  expect(group(sequence)).toThrow(/waits for an output/);
  edits.undo();
  expect(node("sequence1").config.steps).toMatchObject(steps("Position1"));
});

test("over a server's world, the canvas shows the level's wires, and edits go to the file alone", async () => {
  const game = project({}, { placed, entities });
  const { world } = new Replica(
    await prepareLevel(await game.assets(), "hall", partsOf({ entities }), { isClient: true }),
  );
  const { edits, connect, wireFrom, settled } = withWiring(await game.openTab(world));
  edits.add("logic_gate", AT);
  connect("gate1.passed", "gate.open");
  edits.remove([wireFrom("ruby").key]);
  await settled();
  const wires = (await game.load()).manager.connections.map(({ output }) => output);
  expect([wires, world.manager.components]).toEqual([["reached", "passed"], []]);
});

test("an edit of what the game made takes effect, and is not kept", async () => {
  const { world, level, edits, node, connect, set, wireFrom, settled, texts } = await open();
  const stray = world.spawn(Bell, { name: "stray" });
  world.manager.connect(world.find("gate"), "opened", world.find("tally"), "add");
  level.session.refresh();
  for (const edit of [
    () => connect("stray.rang", "tally.add"),
    () => edits.remove([wireFrom("gate").key]),
    () => set("stray", { pitch: 2 }),
    () => set("bell", { friends: [node("stray").key] }),
  ]) {
    edit();
    expect(level.note.get()).toMatch(/ends with the level/);
  }
  expect(world.manager.connections.map(({ output }) => output)).toEqual(["taken", "reached", "rang"]);
  expect([stray.config.pitch, world.find("bell", Bell).config.friends]).toEqual([2, [stray]]);
  expect([await settled(), texts.size]).toEqual(["idle", 0]);
});

test("a file's comments, and its entries that no longer fit, stay through edits of its entities", async () => {
  const text = `{ "guff": "wiring", "version": 2, // By hand
    "remove": ["gone"], "add": { /* For later */ "gem3": { "type": "ghost" } } }`;
  const { world, edits, node, settled, texts, load } = await open({ [WIRING]: text });
  const gem = edits.add("gem", AT);
  edits.makeComposite([node("tally").key], "Lock", edits.suggestSlots([node("tally").key]));
  await settled();
  edits.undo();
  edits.rename(gem, "GEM4");
  edits.changePose(node("ruby").key, { yaw: 10 });
  await settled();
  expect(texts.get(WIRING)).toMatch(/By hand.*"gone".*For later.*"ghost"/s);
  const fresh = await load();
  expect([describe(fresh), fresh.warnings.length]).toEqual([describe(world), 2]);
  expect(fresh.find("gem4").name).toBe("GEM4");
});

test("an error in the start of an added component is reported, and the edit stands", async () => {
  const { edits, set, node, reported } = await open();
  const bell = edits.add("Bell", AT);
  set(bell, { pitch: -1 });
  edits.rename(bell, "cracked");
  expect([node("cracked").config.pitch, reported.join()]).toEqual([-1, expect.stringContaining("Cracked.")]);
});

test.each([1, 2])("after any edits, the running level is what its file loads as (seed %i)", async (seed) => {
  const { world, edits, graph, settled, load, json } = await open();
  const random = new Random(seed);
  const node = () => random.pick([...graph.get().nodes]);
  const slot = ({ type }, side) => random.pick([...Object.keys(graph.get().definitions.get(type)[side]), "none"]);
  const wire = () => random.pick([...graph.get().wires.map(({ key }) => key), "none"]);
  const connect = (from = node(), to = node()) =>
    edits.connect({ from: from.key, output: slot(from, "outputs"), to: to.key, input: slot(to, "inputs") });
  const moves = [
    () => edits.add(random.pick(["gem", "Bell", "logic_gate", "logic_counter", graph.get().palette[1].name]), AT),
    ...Array(4).fill(connect),
    () => edits.remove([node().key]),
    () => edits.remove([wire()]),
    () => edits.bringBack(graph.get().deleted.at(0)?.label, AT),
    () => edits.changeWire(wire(), { delay: random.integer(1, 3) }),
    () => edits.changePose(node().key, { position: [random.integer(2, 5), 1, 3] }),
    () => edits.rename(node().key, `n${random.integer(0, 9)}`),
    () => edits.configure(node().key, random.pick([{ friends: [node().key] }, { startOpen: true }])),
    (keys = [node().key]) => edits.makeComposite(keys, `C${random.integer(0, 9)}`, edits.suggestSlots(keys)),
    () => edits.undo(),
  ];
  for (let count = 1; count <= 60; count++) {
    try {
      random.pick(moves)();
    } catch (error) {
      if (!(error instanceof GuffError)) throw error;
    }
    if (count % 10 > 0) continue;
    await settled();
    const fresh = await load();
    expect([describe(fresh), fresh.warnings]).toEqual([describe(world), []]);
  }
  while (graph.get().undo) edits.undo();
  await settled();
  expect([json(WIRING), describe(world)]).toEqual([NOTHING, describe(await load())]);
});
