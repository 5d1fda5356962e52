import { setImmediate } from "node:timers/promises";
import { expect, test } from "vitest";
import { GuffError } from "guff";
import { loadWorld, openFiles } from "guff/quake3";
import { ANY_VERSION } from "../../../src/editor/file/project-files.js";
import { LevelHost } from "../../../src/editor/panel/level-host.js";
import { MapFiles } from "../../../src/editor/panel/map-files.js";
import { levelBytes, room } from "../../support/levels.js";

const WIRING = "assets/maps/hall.wiring.json";
const PLACED = [
  { classname: "info_player_start", origin: "0 0 25" },
  { classname: "target_delay", targetname: "first", target: "second" },
  { classname: "target_delay", targetname: "second" },
];

/** A project in memory, where a file's text is its version. */
async function openLevel(texts = new Map()) {
  const project = {
    async read(path) {
      return {
        bytes: texts.has(path) ? Buffer.from(texts.get(path)) : undefined,
        version: texts.get(path) ?? "absent",
      };
    },
    async write(path, content, version) {
      if (![ANY_VERSION, texts.get(path) ?? "absent"].includes(version)) throw new GuffError("file-changed", path);
      return texts.set(path, Buffer.from(content).toString()).get(path);
    },
  };
  const bsp = levelBytes({ brushes: room([-64, -64, 0], [64, 64, 128]), entities: PLACED });
  const files = await openFiles([{ "maps/hall.bsp": bsp }]);
  const world = await loadWorld(files, "hall");
  const clock = { paused: true, pause() {}, resume() {}, step() {} };
  const level = await LevelHost.open({ world, clock, files, disk: new MapFiles(project, "assets/") });
  const { edits, graph } = level.session;
  const settled = (state) => expect.poll(() => level.get().state, { interval: 5 }).toBe(state);
  const wire = () => graph.get().wires[0].key;
  return { texts, files, world, level, edits, graph, wire, settled };
}

test("an edit is kept for the next load, and its undoing too", async () => {
  const { files, level, edits, wire, settled } = await openLevel();
  const loadDelays = async () => (await loadWorld(files, "hall")).manager.connections.map(({ delay }) => delay);
  edits.changeWire(wire(), { delay: 2 });
  await settled("saved");
  expect(await loadDelays()).toEqual([2]);
  edits.undo();
  await settled("saved");
  expect(await loadDelays()).toEqual([undefined]);
  level.session.dispose();
});

test("a wiring file that has changed on disk is written over only when asked", async () => {
  const { texts, level, edits, wire, settled } = await openLevel();
  texts.set(WIRING, "theirs");
  edits.remove([wire()]);
  await settled("conflict");
  expect(texts.get(WIRING)).toBe("theirs");
  await level.save({ overwrite: true });
  expect(JSON.parse(texts.get(WIRING)).disconnect).toMatchObject([{ from: "first", to: "second" }]);
  level.session.dispose();
});

test("a damaged wiring file is left as it is, and the panel says so", async () => {
  const { texts, level, edits, wire, settled } = await openLevel(new Map([[WIRING, "{ torn"]]));
  edits.remove([wire()]);
  await settled("failed");
  expect(level.session.graph.get().wires).toEqual([]);
  expect(texts.get(WIRING)).toBe("{ torn");
  level.session.dispose();
});

test("positions go in a file of their own, by name, and entities stay as the map has them", async () => {
  const { texts, level, edits, graph } = await openLevel();
  const { key } = graph.get().nodes.find(({ name }) => name === "second");
  expect(() => edits.remove([key])).toThrow(/level editor/);
  edits.move(new Map([[key, { x: 1, y: 1 }]]), { undoable: false });
  await setImmediate();
  expect(texts.size).toBe(0);
  edits.move(new Map([[key, { x: 12, y: 34 }]]));
  await expect.poll(() => [...texts.keys()], { interval: 5 }).toEqual(["assets/maps/hall.layout.json"]);
  const again = await openLevel(texts);
  expect(again.graph.get().nodes.find(({ name }) => name === "second").position).toEqual({ x: 12, y: 34 });
  for (const { session } of [level, again.level]) session.dispose();
});
