import { continueWorld, defineSequence, hashWorld, loadWorld, playReplay, Recorder, saveWorld } from "guff";
import { openFiles } from "guff/node";
import { expect, test } from "vitest";
import { hall, simulateNet } from "../support/simulated-net.js";
import { run, withCode } from "../support/worlds.js";

const PLACED = [
  { classname: "scene", targetname: "scene", target: "ends" },
  { classname: "logic_value", targetname: "ends" },
  { classname: "logic_value", targetname: "score" },
  { classname: "target_relay", targetname: "far", target: "near" },
  { classname: "target_relay", targetname: "near", target: "score.set(1)" },
  { classname: "func_door", targetname: "gate", wait: "-1", opened: "opens", box: [400, -32, 0, 464, 32, 128] },
  { classname: "logic_value", targetname: "opens" },
  { classname: "info_notnull", targetname: "cam1", origin: "0 256 128", angles: "30 90 0" },
];
const files = await openFiles([{ "maps/test.bsp": hall(PLACED) }]);
const ESCAPE = [
  { wait: 0.5 },
  { say: "Run.", speaker: "Warden" },
  { send: "gate.open" },
  { until: "gate.opened" },
  { camera: "cam1", seconds: 2 },
];

async function play(steps, options = {}) {
  const entities = [defineSequence({ name: "scene", steps, ...options })];
  const world: any = await loadWorld(files, "test", { entities });
  const scene = world.find("scene");
  expect(world.warnings).toEqual([]);
  scene.send("play");
  return { world, scene, entities };
}

function runUntil(world, condition) {
  const first = world.ticks;
  while (!condition() && world.ticks - first < 1000) world.tick();
  return world.ticks - first;
}

test("steps take their time, and the player is held while the camera is away", async () => {
  const { world, scene } = await play(ESCAPE);
  expect(runUntil(world, () => scene.data.line === "Run.")).toBe(31);
  expect(runUntil(world, () => world.find("gate").is("opening"))).toBe(90);
  runUntil(world, () => world.find("gate").is("open"));
  expect(scene.data.to).toMatchObject({ position: { y: 4, z: -8 }, yaw: 0, pitch: -Math.PI / 6 });
  run(world, 119, { moveY: 1, turnYaw: 1 });
  expect([world.player.position.x, world.values.ends]).toEqual([0, 0]);
  run(world, 2, { moveY: 1 });
  expect([world.player.position.x > 0, world.values.ends, scene.state]).toEqual([true, 1, "finished"]);
  expect(world.manager.connections.filter(({ to }) => to === scene)).toEqual([]);
});

test("a save made midway goes on exactly", async () => {
  const { world, entities } = await play(ESCAPE);
  const copies = [];
  for (let tick = 0; tick < 300; tick++) {
    if (tick % 25 === 0) copies.push(await continueWorld(files, await saveWorld(world), { entities }));
    for (const each of [world, ...copies]) each.tick();
  }
  expect(world.values.ends).toBe(1);
  expect(new Set([world, ...copies].map(hashWorld)).size).toBe(1);
});

test.each([0, 10, 45, 100])("a skip after %i ticks has the outcome of playing", async (ticks) => {
  const steps = [
    { send: "far.fire" },
    { wait: 0.5 },
    { send: "score.add", value: 10, if: "values.score == 1" },
    { send: "score.add", value: 100, unless: "values.score > 1" },
    { send: "gate.open" },
    { until: "gate.opened" },
    { send: "gate.close" },
    { say: "Too slow.", seconds: 2 },
    { send: "player.damage", value: 30 },
  ];
  const outcomes = [];
  for (const skips of [false, true]) {
    const { world, scene } = await play(steps);
    run(world, ticks);
    if (skips) scene.send("skip");
    const took = ticks + runUntil(world, () => scene.is("finished"));
    expect(took < 120).toBe(skips);
    run(world, 120);
    outcomes.push([world.values, world.find("gate").state, world.player.data.health, JSON.stringify(scene.data)]);
  }
  expect(outcomes[0].slice(0, 3)).toEqual([{ ends: 1, score: 11, opens: 1 }, "closed", 70]);
  expect(outcomes[1]).toEqual(outcomes[0]);
});

test("a jump skips, up to a step that cannot be skipped, and that replays", async () => {
  const steps = [
    { camera: "cam1", seconds: 9 },
    { camera: null },
    { until: "values.score", skippable: false },
    { wait: 1 },
  ];
  const { world, scene, entities } = await play(steps);
  const recorder = new Recorder();
  recorder.follow(world);
  run(world, 5);
  world.tick({ pressed: ["jump"], down: ["jump"] });
  run(world, 5);
  expect([scene.data.step, world.player.onGround]).toEqual([2, true]);
  expect((await playReplay(files, recorder.bytes(), { entities })).firstDifference).toBeUndefined();
  world.find("score").send("increment");
  expect(runUntil(world, () => scene.is("finished"))).toBe(61);
});

test("until counts an output that came early, a door that is open, and its time limit", async () => {
  const { world, scene } = await play([
    { send: "far.fire" },
    { wait: 0.1 },
    { until: "near.fired" },
    { send: "gate.open" },
    { until: "gate.opened" },
    { send: "gate.open" },
    { until: "gate.opened" },
    { until: "near.fired", seconds: 1 },
  ]);
  runUntil(world, () => world.find("gate").is("open"));
  expect(runUntil(world, () => scene.is("finished"))).toBe(60);
});

test.each([
  [{ send: "gaet.open" }, /steps\[0\]: Nothing has the targetname "gaet"/],
  [{ send: "gate.opn" }, /Did you mean "open"/],
  [{ until: "gate.opned" }, /no state "opned"/],
  [{ wait: 1, if: "player.helth < 5" }, /no data field "helth"/],
  [{ camera: "cam2" }, /"cam2"/],
])("%o is an error, and the sequence goes on", async (step, message) => {
  const { world } = await play([step]);
  expect(() => world.tick()).toThrow(message);
  expect(world.values.ends).toBe(1);
});

test.each([
  {},
  { wait: 1, say: "a" },
  { sya: "a" },
  { until: () => true },
  { send: "gate" },
  { say: "a", lookAt: "b" },
])("%o is no step", (step: any) =>
  expect(() => defineSequence({ name: "a", steps: [step] })).toThrow(withCode("bad-definition")),
);

test("clients see the lines and the camera, are held, and may skip", async () => {
  const steps = [{ camera: "cam1" }, { say: "Run.", seconds: 60 }];
  const net = await simulateNet([], { files, entities: [defineSequence({ name: "scene", steps })] });
  const { client, seat } = await net.join();
  net.host.world.find("scene").send("play");
  net.run(30);
  const { corrections } = client.stats;
  net.run(30, { moveY: 1 });
  expect({ ...client.world.find("scene").data }).toMatchObject({ line: "Run.", to: { position: { y: 4, z: -8 } } });
  expect([client.player.position.x, seat.player.position.x, client.stats.corrections]).toEqual([0, 0, corrections]);
  net.step({ pressed: ["jump"] });
  net.run(40);
  expect(client.world.find("scene").state).toBe("finished");
});

test.each([false, true])("a gate that is given a pause to open in does open (skipped: %s)", async (isSkipped) => {
  const { world, scene } = await play([{ send: "gate.open" }, { wait: 5 }, { send: "gate.close" }]);
  if (isSkipped) scene.send("skip");
  const ticks = runUntil(world, () => scene.is("finished"));
  expect([world.values.opens, ticks < 30]).toEqual([1, isSkipped]);
});

test.each([false, true])("steps after a change of level stay behind (skipped: %s)", async (isSkipped) => {
  const exit = { classname: "trigger_changelevel", targetname: "exit", map: "next" };
  const both = await openFiles([{ "maps/test.bsp": hall([...PLACED, exit]), "maps/next.bsp": hall() }]);
  const steps = [{ send: "exit.fire" }, { wait: 1 }, { send: "score.add", value: 5 }];
  const world: any = await loadWorld(both, "test", { entities: [defineSequence({ name: "scene", steps })] });
  world.find("scene").send("play");
  if (isSkipped) world.find("scene").send("skip");
  world.tick();
  await world.ready();
  expect([world.level.path, world.values.score]).toEqual(["maps/next.bsp", 0]);
});

test.each([
  ["player.health === 100", 1],
  ["player.health !== 100", 0],
  ['values.ending == "good"', 1],
  ["values.ending != 'a && b'", 1],
  ["values.unset == false", 1],
  ["values.unset == true", 0],
  ["values.quest.done", 1],
  ["values.quest.stage > 2", 0],
  ["values.unset.done", 0],
])("the condition %s is read as it was meant", async (condition, score) => {
  const { world } = await play([{ send: "score.increment", if: condition }]);
  Object.assign(world.values, { ending: "good", quest: { done: true, stage: 2 } });
  world.tick();
  expect(world.values.score).toBe(score);
});

test.each([
  "values.a = 0",
  "values.a => 0",
  "values.a && values.b",
  "values.a == 0 || values.b == 1",
  "values.a == values.b",
  "!values.a",
])("the condition %s is refused", (until) => {
  expect(() => defineSequence({ name: "scene", steps: [{ until }] })).toThrow(withCode("bad-definition"));
});
