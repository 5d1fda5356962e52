import { expect, onTestFinished, test } from "vitest";
import { GuffError, saveWorld } from "guff";
import { continueWorld, loadWorld, openFiles } from "guff/quake3";
import { LevelEdits } from "../../../src/editor/panel/level-edits.js";
import { LevelFiles } from "../../../src/editor/panel/level-files.js";
import { LevelHost } from "../../../src/editor/panel/level-host.js";
import { levelBytes, room } from "../../support/levels.js";
import { fakeBrowser } from "../fake-browser.js";

const WIRING = "maps/hall.wiring.json";
const LAYOUT = "maps/hall.layout.json";
const PLACED = [
  { classname: "info_player_start", origin: "0 0 25" },
  { classname: "target_delay", targetname: "first", target: "second" },
  { classname: "target_delay", targetname: "second" },
];
const levelOf = (entities) => levelBytes({ brushes: room([-64, -64, 0], [64, 64, 128]), entities });
const bsp = levelOf(PLACED);

/** A project in memory, where a file's text is its version, and a browser to open its level in. */
function project(content = {}) {
  const texts = new Map(Object.entries(content));
  const faults = { reading: false, writing: false, answering: false };
  const browser = fakeBrowser();
  const failIf = (fails) => {
    if (fails) throw new GuffError("editor-offline", "It is down.");
  };
  const disk = {
    async read(path) {
      failIf(faults.reading);
      return {
        bytes: texts.has(path) ? Buffer.from(texts.get(path)) : undefined,
        version: texts.get(path) ?? "absent",
      };
    },
    async write(path, written, version) {
      failIf(faults.writing);
      if (version !== (texts.get(path) ?? "absent")) throw new GuffError("file-changed", path);
      texts.set(path, Buffer.from(written).toString());
      failIf(faults.answering);
      return texts.get(path);
    },
  };
  const load = async () => loadWorld(await openFiles([{ "maps/hall.bsp": bsp, ...Object.fromEntries(texts) }]), "hall");

  async function openTab(running) {
    const world = running ?? (await load());
    const onWiring = (path, changed) => files.wiring(path) && LevelEdits.of(world).match(files.wiring(path), changed);
    const files = new LevelFiles({ files: disk, assets: "", storage: browser.newTab(), prefix: "draft:", onWiring });
    onTestFinished(() => files.dispose());
    await files.recover();
    /** Waits for the writes, and gives how they fared. */
    const settled = () => files.flush().then(() => files.status.get().state);
    const tab = { world, files, settled, openPanel: () => openPanel(world, files) };
    return { ...tab, ...(await tab.openPanel()) };
  }
  return { texts, faults, browser, load, openTab, json: (path) => JSON.parse(texts.get(path)) };
}

async function openPanel(world, files) {
  const clock = { paused: true, pause() {}, resume() {}, step() {} };
  const level = await LevelHost.open({ world, clock, files });
  const { edits, graph } = level.session;
  onTestFinished(() => level.session.dispose());
  const node = (wanted) => graph.get().nodes.find(({ name }) => name === wanted);
  const setWait = (name, wait) => edits.configure(node(name).key, { wait });
  const move = (name, x, options) => edits.move(new Map([[node(name).key, { x, y: 0 }]]), options);
  return { level, edits, node, setWait, move, wire: () => graph.get().wires[0].key };
}

const waitsOf = (world) => ["first", "second"].map((name) => world.find(name).config.wait);
const delaysOf = (world) => world.manager.connections.map(({ delay }) => delay);

test("an edit is kept for the next load, and its undoing too", async () => {
  const { load, openTab, browser, json } = project();
  const { edits, wire, settled } = await openTab();
  edits.changeWire(wire(), { delay: 2 });
  expect([await settled(), delaysOf(await load())]).toEqual(["saved", [2]]);
  edits.undo();
  expect([await settled(), delaysOf(await load())]).toEqual(["saved", [undefined]]);
  expect([json(WIRING).connect, json(WIRING).disconnect, browser.kept.size]).toEqual([[], [], 0]);
});

test("two tabs' edits are joined, and each game follows the other's", async () => {
  const { load, openTab, texts, json } = project();
  const [a, b] = [await openTab(), await openTab()];
  a.setWait("first", 7);
  a.edits.changeWire(a.wire(), { delay: 2 });
  a.move("first", 1);
  b.setWait("second", 8);
  b.move("second", 2);
  expect(await Promise.all([a.settled(), b.settled()])).toEqual(["saved", "saved"]);
  expect(json(LAYOUT).nodes).toEqual({ first: { x: 1, y: 0 }, second: { x: 2, y: 0 } });
  for (const { files } of [a, b]) await files.follow({ path: WIRING, after: texts.get(WIRING) });
  for (const world of [a.world, b.world, await load()])
    expect([waitsOf(world), delaysOf(world)]).toEqual([[7, 8], [2]]);

  const before = texts.get(WIRING);
  b.edits.undo();
  b.edits.undo();
  await b.settled();
  await a.files.follow({ path: WIRING, before, after: texts.get(WIRING) });
  expect(waitsOf(a.world)).toEqual(waitsOf(await load()));
});

test.each([
  ["mine", 7],
  ["theirs", 9],
])("a key that two tabs have set waits for a decision: %s", async (winner, wait) => {
  const { load, openTab, faults } = project();
  const [a, b] = [await openTab(), await openTab()];
  faults.writing = true;
  a.setWait("first", 7);
  a.setWait("second", 8);
  await a.settled();
  a.files.dispose();
  faults.writing = false;
  b.setWait("first", 9);
  await b.settled();

  const again = await openTab();
  expect(again.files.status.get()).toMatchObject({ state: "conflict", message: expect.stringMatching(/to 7.*has 9/) });
  expect(waitsOf(await load())).toEqual([9, 8]);
  await again.files.settleConflicts(winner);
  for (const world of [again.world, await load()]) expect(waitsOf(world)).toEqual([wait, 8]);
});

test("an edit whose write failed goes with the next, though the panel was closed between them", async () => {
  const { load, openTab, faults } = project();
  const tab = await openTab();
  faults.writing = true;
  tab.setWait("first", 7);
  expect(await tab.settled()).toBe("failed");
  faults.writing = false;
  (await tab.openPanel()).setWait("second", 8);
  expect([await tab.settled(), waitsOf(await load())]).toEqual(["saved", [7, 8]]);
});

test.each(["reading", "writing", "answering"])("the next page writes what failed in %s", async (fault) => {
  const { load, openTab, faults, browser, json } = project();
  const tab = await openTab();
  faults[fault] = true;
  const panel = await tab.openPanel();
  panel.setWait("first", 6);
  panel.setWait("first", 7);
  panel.edits.changeWire(panel.wire(), { delay: 2 });
  panel.move("second", 5);
  await tab.files.flush();
  expect([tab.files.status.get().state, tab.files.atRisk]).toEqual(["failed", false]);
  tab.files.dispose();
  faults[fault] = false;

  const next = await openTab();
  for (const world of [next.world, await load()]) expect([waitsOf(world)[0], delaysOf(world)]).toEqual([7, [2]]);
  expect([json(LAYOUT).nodes.second.x, await next.settled(), browser.kept.size]).toEqual([5, "saved", 0]);
});

test("damaged files are left as they are, and take the edits once they are mended", async () => {
  const { load, openTab, texts, browser, json } = project({ [WIRING]: "{ torn", [LAYOUT]: "<<<<<<< HEAD" });
  const { edits, wire, move, settled, files } = await openTab();
  browser.shared.setItem = () => {
    throw new Error("Full.");
  };
  edits.remove([wire()]);
  move("first", 3);
  expect([await settled(), files.atRisk, ...texts.values()]).toEqual(["failed", true, "{ torn", "<<<<<<< HEAD"]);
  texts.clear();
  expect([await settled(), files.atRisk, delaysOf(await load())]).toEqual(["saved", false, []]);
  expect(json(LAYOUT).nodes.first.x).toBe(3);
});

test("the comments in a wiring file stay", async () => {
  const text = `{ "guff": "wiring", "version": 1, // By hand
    "config": { /* Slow on purpose */ "FIRST": { "wait": 4 } } }`;
  const { load, openTab, texts } = project({ [WIRING]: text });
  const { edits, wire, setWait, settled } = await openTab();
  setWait("first", 5);
  setWait("second", 6);
  for (const delay of [1, 2]) {
    edits.changeWire(wire(), { delay });
    await settled();
  }
  const world = await load();
  expect([waitsOf(world), delaysOf(world), world.warnings]).toEqual([[5, 6], [2], []]);
  expect(texts.get(WIRING)).toMatch(/By hand.*Slow on purpose/s);
});

test("in a game that was saved before its map changed, an edit is kept for the right entity", async () => {
  const { load, openTab, json } = project();
  const newer = await openFiles([{ "maps/hall.bsp": levelOf([{ classname: "target_delay" }, ...PLACED]) }]);
  const { setWait, move, settled } = await openTab(await continueWorld(newer, await saveWorld(await load())));
  setWait("second", 5);
  move("second", 6);
  await settled();
  expect([json(WIRING).config, json(LAYOUT).nodes]).toEqual([{ second: { wait: 5 } }, { second: { x: 6, y: 0 } }]);
});

test("positions go in a file of their own, by name, and outlive an entity's removal in play", async () => {
  const { openTab, texts, json } = project();
  const { world, level, edits, node, move, settled } = await openTab();
  expect(() => edits.remove([node("second").key])).toThrow(/level editor/);
  move("second", 1, { undoable: false });
  expect([await settled(), texts.size]).toEqual(["idle", 0]);
  move("second", 12);
  world.manager.remove(world.find("second"));
  level.session.refresh();
  move("first", 34);
  await settled();
  expect([...texts.keys(), json(LAYOUT).nodes.first.x]).toEqual([LAYOUT, 34]);
  expect((await openTab()).node("second").position).toEqual({ x: 12, y: 0 });
});
