import { defineEntity, hashWorld, playReplay, t } from "guff";
import { expect, onTestFinished, test } from "vitest";
import { LevelEdits } from "../../../src/editor/panel/level-edits.js";
import { LevelHost } from "../../../src/editor/panel/level-host.js";
import { LevelRewinder } from "../../../src/editor/rewind/level-rewinder.js";
import { cube } from "../../support/worlds.js";
import { project } from "../panel/fake-project.js";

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

test("edits that were made later hold in the past, undo from there, and reach the replay", async () => {
  const game = project({}, { placed, entities });
  const { world, files, level, settled }: any = await game.openTab();
  level.session.dispose();
  const kept = await LevelEdits.of(world);
  const rewinder = new LevelRewinder({ world, keepEdits: () => kept.keepOverRewind() });
  const clock = { paused: true, pause() {}, resume() {}, step() {}, rewinder };
  const { session } = await LevelHost.open({ world, clock, files, report: (error) => expect(error).toBeUndefined() });
  onTestFinished(() => session.dispose());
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
