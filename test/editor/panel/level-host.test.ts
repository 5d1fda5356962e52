import { expect, test } from "vitest";
import { saveWorld } from "guff";
import { continueWorld, openFiles } from "guff/quake3";
import { LAYOUT, levelOf, PLACED, project, WIRING } from "./fake-project.js";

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
  const { load, openTab, json } = project();
  const [a, b] = [await openTab(), await openTab()];
  a.setWait("first", 7);
  a.edits.changeWire(a.wire(), { delay: 2 });
  a.move("first", 1);
  b.setWait("second", 8);
  b.move("second", 2);
  expect(await Promise.all([a.settled(), b.settled()])).toEqual(["saved", "saved"]);
  expect(json(LAYOUT).nodes).toEqual({ first: { x: 1, y: 0 }, second: { x: 2, y: 0 } });
  for (const { files } of [a, b]) await files.follow({ path: WIRING });
  for (const world of [a.world, b.world, await load()])
    expect([waitsOf(world), delaysOf(world)]).toEqual([[7, 8], [2]]);

  b.edits.undo();
  b.edits.undo();
  await b.settled();
  await a.files.follow({ path: WIRING });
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
  const { world, level, move, settled } = await openTab();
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
