import { defineEntity, GuffError, hashWorld, playReplay, Random, t } from "guff";
import { expect, onTestFinished, test } from "vitest";
import { LevelEdits } from "../../../src/editor/panel/level-edits.js";
import { LevelHost } from "../../../src/editor/panel/level-host.js";
import { LevelRewinder } from "../../../src/editor/rewind/level-rewinder.js";
import { cube } from "../../support/worlds.js";
import { project, WIRING } from "../panel/fake-project.js";

const Dust = defineEntity({ name: "dust" });
const Gem = defineEntity({
  name: "gem",
  body: { box: cube(0.4) },
  outputs: { taken: t.signal() },
  spawns: [Dust],
  touch(self) {
    self.out.taken();
    self.world.spawn(Dust);
    self.remove();
  },
});
const entities = [Gem];
const placed = [
  { classname: "info_player_start", origin: "0 0 25" },
  { classname: "gem", targetname: "ruby", origin: "128 0 32", target: "gate" },
  { classname: "func_door", targetname: "gate", model: "*1", wait: "-1" },
];

async function openWithRewinder() {
  const game = project({}, { placed, entities });
  const { world, files, level, settled }: any = await game.openTab();
  level.session.dispose();
  const kept = await LevelEdits.of(world);
  const rewinder = new LevelRewinder({ world, keepEdits: () => kept.keepOverRewind() });
  const clock = { paused: true, pause() {}, resume() {}, step() {}, rewinder };
  const { session } = await LevelHost.open({ world, clock, files, report: (error) => expect(error).toBeUndefined() });
  onTestFinished(() => session.dispose());
  return { game, world, session, settled };
}

test("edits that were made later hold in the past, undo from there, and reach the replay", async () => {
  const { game, world, session, settled } = await openWithRewinder();
  const { debug, edits, graph } = session;
  const keyOf = (wanted) => graph.get().nodes.find(({ name }) => name === wanted).key;
  for (let tick = 0; tick < 70; tick++) world.tick({ moveY: 1 });
  session.refresh();
  expect([world.find("ruby"), world.find("gate").state]).toEqual([undefined, "open"]);

  // The ruby has gone, so its wire is only in the file.
  edits.remove([graph.get().wires[0].key]);
  const counter = edits.add("logic_counter", { x: 0, y: 0 });
  edits.connect({ from: keyOf("ruby"), output: "taken", to: counter, input: "add" });
  debug.scrub(2);
  expect(world.manager.connections.map(({ to }) => to.type)).toEqual(["logic_counter"]);
  debug.scrub(70);
  expect([world.find("gate").state, debug.node(counter).get().data, world.all(Dust).length]).toEqual([
    "closed",
    { value: 1 },
    1,
  ]);

  expect(await settled()).toBe("saved");
  const assets = await game.assets();
  world.prepared = { ...world.prepared, files: assets };
  const played = await playReplay(assets, (await debug.rewind.exportReplay()).bytes, { entities });
  expect([played.firstDifference, played.world.find("gate").state]).toEqual([undefined, "closed"]);

  for (let step = 0; step < 3; step++) edits.undo();
  debug.scrub(1);
  debug.scrub(70);
  expect([world.find("gate").state, world.manager.get(Number(counter))]).toEqual(["open", undefined]);
  const hash = hashWorld(world);
  debug.scrub(40);
  debug.scrub(70);
  expect(hashWorld(world)).toBe(hash);
});

test.each([1, 22])("playing, rewinding, editing and undoing mix in any order (seed %i)", async (seed) => {
  const { game, world, session, settled } = await openWithRewinder();
  const { debug, edits, graph } = session;
  const random = new Random(seed);
  const node = () => random.pick([...graph.get().nodes]);
  const slot = ({ type }, side) => random.pick([...Object.keys(graph.get().definitions.get(type)[side]), "none"]);
  const connect = (from = node(), to = node()) =>
    edits.connect({ from: from.key, output: slot(from, "outputs"), to: to.key, input: slot(to, "inputs") });
  const play = () => {
    for (let tick = 0; tick < 20; tick++) world.tick({ moveY: 1 });
  };
  const rewind = () => debug.scrub(random.integer(0, debug.status.get().tick));
  const moves = [
    ...[play, rewind, connect, edits.undo].flatMap((move) => [move, move]),
    edits.redo,
    () => edits.add(random.pick(["gem", "logic_counter", "sequence"]), { x: 0, y: 0 }),
    () => edits.remove([random.pick([...graph.get().nodes, ...graph.get().wires]).key]),
    () => edits.bringBack(graph.get().deleted.at(0)?.label, { x: 0, y: 0 }),
    () => edits.changePose(node().key, { position: [random.integer(2, 5), 1, 0] }),
    (keys = [node().key]) => edits.makeComposite(keys, `C${random.integer(0, 9)}`, edits.suggestSlots(keys)),
  ];
  const describe = (each, name = (one) => each.nameOf(one)) => [
    each.manager.components
      .map((one) => `${name(one)} ${one.type} ${one.type === "gem" ? one.position.toArray() : ""}`)
      .sort(),
    each.manager.connections
      .map(({ from, output, to, input }) => `${name(from)}.${output} ${name(to)}.${input}`)
      .sort(),
  ];
  for (let count = 0; count < 50; count++) {
    try {
      random.pick(moves)();
    } catch (error) {
      if (!(error instanceof GuffError)) throw error;
    }
    session.refresh();
    expect(debug.status.get().stoppedBy).toBeUndefined();
  }
  debug.scrub(0);
  await settled();
  expect(describe(world)).toEqual(describe(await game.load()));
  while (graph.get().undo) edits.undo();
  await settled();
  expect(game.json(WIRING)).toEqual({ guff: "wiring", version: 1, config: {}, disconnect: [], connect: [] });
  expect(describe(world)).toEqual(describe(await game.load()));
});
