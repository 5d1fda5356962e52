import { existsSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { defineEntity } from "guff";
import { ComponentManager, defineComponent, defineComposite, t } from "guff/components";
import { cbor, json, load, sqlite, xml } from "guff/persistence";
import { expect, onTestFinished, test } from "vitest";
import { definitionsIn } from "../../../src/editor/file/definitions-in.js";
import { Drafts } from "../../../src/editor/file/drafts.js";
import { GraphFile } from "../../../src/editor/file/graph-file.js";
import { graphTester } from "../../../src/editor/server/start-editor.js";
import { writeFiles } from "../../support/commands.js";
import { fakeBrowser } from "../fake-browser.js";
import { servedFolder } from "./served-folder.js";

const Lamp = defineComponent({
  name: "Lamp",
  config: { watts: t.integer() },
  states: ["off", "on"],
  inputs: { light: t.signal() },
  on: { light: (self) => self.enter("on") },
});
const Horn = defineEntity({
  name: "Horn",
  inputs: { sound: t.signal(), hide: t.signal() },
  on: { sound: (self) => self.world.print("Honk"), hide: (self) => void (self.visible = false) },
});
const ONE_LAMP = '// The hall\n{ "version": 1, "components": [{ "id": 1, "type": "Lamp" }] }';
const NO_LAMPS = '{ "version": 1 }';
const HERE = { x: 10, y: 20 };

async function project(content = {}) {
  const served = await servedFolder(content);
  const browser = fakeBrowser();
  /** In a new tab, unless given one. */
  async function open(path, { tab = browser.newTab(), definitions = [Lamp, Horn] } = {}) {
    const file = await GraphFile.open(path, { files: served.files, drafts: new Drafts(tab, served.root), definitions });
    onTestFinished(() => file.dispose());
    return Object.assign(file, { tab });
  }
  async function reload(file, options = {}) {
    file.dispose();
    return open(file.status.get().path, { tab: file.tab, ...options });
  }
  return { ...served, open, reload, kept: browser.kept, storage: browser.shared };
}

const typesOf = (file) => nodesOf(file).map(({ type }) => type);
const offersOf = (file) => file.status.get().offers;
const moveFirst = (file, to, index = 0) => file.session.edits.move(new Map([[nodesOf(file)[index].key, to]]));
const nodesOf = (file) => file.session.graph.get().nodes;
const stateOf = (file) => file.status.get().state;

test.each([json, xml, cbor, sqlite])("a new graph saves as $name, as authored, and opens again", async (format) => {
  const { open, root, kept } = await project();
  const path = `graphs/hall.${format.name}`;
  const file = await open(undefined);
  expect(stateOf(file)).toBe("new");
  const lamp = file.session.edits.add("Lamp", HERE);
  file.session.edits.configure(lamp, { watts: 40 });
  file.session.debug.send(lamp, "input", "light");
  file.keepDraft();
  expect(await file.save(path)).toBeUndefined();
  expect([stateOf(file), kept.size]).toEqual(["saved", 0]);

  const bytes = readFileSync(join(root, path));
  expect(format.detect(bytes)).toBe(true);
  const manager = new ComponentManager();
  manager.register(Lamp);
  await load(manager, bytes);
  expect(manager.components.map(({ state, config }) => [state, config.watts])).toEqual([["off", 40]]);
  expect(nodesOf(await open(path))).toMatchObject([{ config: { watts: 40 }, position: HERE }]);
});

test("placing nodes at first is no change, and moving them leaves the graph's file alone", async () => {
  const { open, text } = await project({ "a.json": ONE_LAMP });
  const file = await open("a.json");
  const [{ key }] = nodesOf(file);
  file.session.edits.move(new Map([[key, { x: 0, y: 0 }]]), { undoable: false });
  expect(stateOf(file)).toBe("saved");
  file.session.edits.move(new Map([[key, HERE]]));
  expect(stateOf(file)).toBe("unsaved");
  await file.save("a.json");
  expect(text("a.json")).toBe(ONE_LAMP);
  expect(JSON.parse(text("a.json.layout.json")).nodes).toEqual({ 1: HERE });
});

test("undoing back to the saved graph leaves nothing unsaved", async () => {
  const { open, kept } = await project({ "a.json": ONE_LAMP });
  const file = await open("a.json");
  file.session.edits.add("Lamp", HERE);
  file.keepDraft();
  file.session.edits.undo();
  file.keepDraft();
  expect([stateOf(file), kept.size]).toEqual(["saved", 0]);
});

test("a file that has changed on disk is written over only as it was when the user agreed", async () => {
  const { open, root, text } = await project({ "a.json": ONE_LAMP, "b.json": NO_LAMPS });
  const file = await open("a.json");
  file.session.edits.add("Lamp", HERE);
  expect(await file.save("b.json")).toMatchObject({ message: "b.json already exists." });
  writeFiles(root, { "a.json": NO_LAMPS });
  const conflict = await file.save("a.json");
  expect(conflict.message).toBe("a.json has changed on disk.");
  expect([text("a.json"), text("b.json")]).toEqual([NO_LAMPS, NO_LAMPS]);
  expect(existsSync(join(root, "a.json.layout.json"))).toBe(false);

  writeFiles(root, { "a.json": `${NO_LAMPS}\n` });
  const again = await file.save("a.json", conflict);
  expect(again).toBeDefined();
  expect(await file.save("a.json", again)).toBeUndefined();
  expect(JSON.parse(text("a.json")).components).toHaveLength(2);

  rmSync(join(root, "a.json"));
  expect(await Promise.all([file.save("a.json"), file.save("a.json")])).toEqual([undefined, undefined]);
  expect(JSON.parse(text("a.json")).components).toHaveLength(2);
});

test.each(["a.json", undefined])("each tab's work on %s outlives whatever another tab does", async (path) => {
  const { open, reload } = await project({ "a.json": NO_LAMPS });
  const a = await open(path);
  a.session.edits.add("Lamp", HERE);
  a.keepDraft();
  const [b, reverted] = [await open(path), await open(path)];
  expect([typesOf(b), offersOf(b)]).toEqual([[], []]);
  b.session.edits.add("Horn", HERE);
  reverted.session.edits.add("Horn", HERE);
  reverted.keepDraft();
  reverted.discard();
  for (const file of [a, b]) file.dispose();
  const afterRevert = await reload(reverted);
  expect([typesOf(afterRevert), offersOf(afterRevert).length]).toEqual([[], 2]);

  const first = await open(path);
  await first.chooseOffer(offersOf(first)[0]);
  const second = await reload(first);
  expect([...typesOf(first), ...typesOf(second)].sort((a, b) => a.localeCompare(b))).toEqual(["Horn", "Lamp"]);
  await second.discardOffer(offersOf(second)[0]);
  expect(offersOf(await reload(second))).toEqual([]);
});

test("work on a file that has changed since is offered, and is saved over it only when agreed", async () => {
  const { open, reload } = await project({ "a.json": ONE_LAMP });
  const [a, b] = [await open("a.json"), await open("a.json")];
  a.session.edits.add("Lamp", HERE);
  a.keepDraft();
  b.session.edits.add("Horn", HERE);
  await b.save("a.json");

  const after = await reload(a);
  expect([typesOf(after), offersOf(after)]).toMatchObject([["Lamp", "Horn"], [{ stale: true }]]);
  await after.chooseOffer(offersOf(after)[0]);
  const restored = await reload(await reload(after));
  expect(nodesOf(restored)).toMatchObject([{ type: "Lamp" }, { type: "Lamp", position: HERE }]);
  expect(await restored.save("a.json")).toMatchObject({ message: "a.json has changed on disk." });
});

test("Save as leaves the unsaved work of the name that it takes, and offers it", async () => {
  const { open, reload, kept } = await project();
  const named = await open("b.json");
  named.session.edits.add("Horn", HERE);
  named.dispose();
  const untitled = await open(undefined);
  untitled.session.edits.add("Lamp", HERE);
  untitled.keepDraft();
  await untitled.save("b.json");
  expect([kept.size, offersOf(untitled)]).toMatchObject([1, [{ graph: expect.stringContaining("Horn") }]]);
  untitled.session.edits.add("Lamp", HERE);
  expect(typesOf(await reload(untitled))).toEqual(["Lamp", "Lamp"]);
});

test("a draft of the first release comes back, or is offered if its file has changed", async () => {
  const { open, root, kept, files } = await project({ "a.json": NO_LAMPS, "b.json": NO_LAMPS });
  const layout = JSON.stringify({ nodes: { 1: HERE }, composites: {} });
  const versions = { "a.json": (await files.read("a.json")).version, "b.json": "older" };
  for (const path of ["a.json", "b.json", null]) {
    const draft = { graph: ONE_LAMP, layout, versions: { graph: versions[path] ?? "absent", layout: "absent" } };
    kept.set(`guff-draft:${JSON.stringify([root, path])}`, JSON.stringify(draft));
  }
  for (const path of ["a.json", undefined]) expect(nodesOf(await open(path))).toMatchObject([{ position: HERE }]);
  expect(offersOf(await open("b.json"))).toMatchObject([{ graph: ONE_LAMP, stale: true }]);
});

test("saving only positions leaves a newer graph alone, and joins another tab's moves", async () => {
  const two = JSON.stringify({ version: 1, components: [1, 2].map((id) => ({ id, type: "Lamp" })) });
  const [origin, there] = [0, 99].map((x) => ({ x, y: x }));
  const layout = JSON.stringify({ nodes: { 1: origin, 2: origin } });
  const { open, text } = await project({ "a.json": two, "a.json.layout.json": layout });
  const [a, b, c] = [await open("a.json"), await open("a.json"), await open("a.json")];
  b.session.edits.add("Horn", there);
  moveFirst(b, there, 1);
  await b.save("a.json");
  const newer = text("a.json");

  moveFirst(a, HERE);
  expect([await a.save("a.json"), await a.save("a.json")]).toEqual([undefined, undefined]);
  expect(a.status.get()).toMatchObject({ state: "saved", behind: true });
  expect(JSON.parse(text("a.json.layout.json")).nodes).toEqual({ 1: HERE, 2: there, 3: there });
  moveFirst(c, there);
  const conflict = await c.save("a.json");
  expect(conflict.message).toBe("a.json.layout.json has changed on disk.");
  await c.save("a.json", conflict);
  expect(text("a.json")).toBe(newer);
  a.session.edits.add("Lamp", HERE);
  expect((await a.save("a.json")).message).toBe("a.json has changed on disk.");
});

test("a file that a merge has broken is written over in the format of its name", async () => {
  const { open, reload, root, text } = await project({ "a.json": ONE_LAMP });
  const before = await open("a.json");
  before.session.edits.add("Lamp", HERE);
  writeFiles(root, { "a.json": `<<<<<<< HEAD\n${ONE_LAMP}` });
  const file = await reload(before);
  await file.save("a.json", await file.save("a.json"));
  expect(JSON.parse(text("a.json")).components).toHaveLength(2);
});

test("a value outlives the renaming of its key, until it is moved or dropped", async () => {
  const lampWith = (key, inner, version = 2) => ({
    definitions: [
      defineComponent({
        name: "Lamp",
        version,
        config: { [key]: t.integer(), bulbs: t.vector(t.struct("Bulb", { [inner]: t.integer() })) },
      }),
    ],
  });
  const [old, renamed] = [lampWith("watts", "age"), lampWith("power", "hours")];
  const { open, reload, text } = await project();
  let file = await open("a.json", old);
  const config = { watts: 40, bulbs: [{ age: 3 }] };
  file.session.edits.configure(file.session.edits.add("Lamp", HERE), config);
  file = await reload(await reload(file, renamed), old);
  expect(nodesOf(file)[0].config).toEqual(config);

  file = await reload(file, lampWith("watts", "age", 1));
  expect(file.notices.join()).toMatch(/kept, but does not open/);
  await file.chooseOffer(offersOf(file)[0]);
  file = await reload(file, renamed);
  expect(file.notices).toEqual(["Your unsaved work is back."]);
  await file.save("a.json");
  expect(JSON.parse(text("a.json")).components[0].config).toMatchObject(config);
  const unknown = (name) => file.status.get().unknownKeys.find(({ key }) => key === name);
  file.settleUnknownKey(unknown("age"), "hours");
  file.settleUnknownKey(unknown("watts"));
  await file.save("a.json");
  expect(JSON.parse(text("a.json")).components[0].config).toEqual({ power: 0, bulbs: [{ hours: 3 }] });
});

test("work stays unsaved when the server has gone, and is at risk when the browser is full", async () => {
  const { open, server, storage } = await project();
  const file = await open("a.json");
  file.session.edits.add("Lamp", HERE);
  server.close().closeAllConnections();
  await expect(file.save("a.json")).rejects.toMatchObject({ code: "editor-offline" });
  storage.setItem = () => {
    throw new Error("Full.");
  };
  file.keepDraft();
  expect(file.status.get()).toMatchObject({ state: "unsaved", atRisk: true });
});

test("a file keeps its format, its tick rate and its unknown components, and a damaged layout is replaced only when agreed", async () => {
  const unknown = { id: 7, type: "Gone", state: "odd", config: { size: [1, 2] }, data: { left: 3 } };
  const content = JSON.stringify({ version: 1, tickRate: 20, components: [unknown] });
  const { open, text } = await project({ "a.db": content, "a.db.layout.json": "<<<<<<< HEAD" });
  const file = await open("a.db");
  expect(file.notices.join()).toMatch(/"Gone" is not registered.*is damaged/);
  file.session.edits.add("Lamp", HERE);
  const conflict = await file.save("a.db");
  expect([conflict.message, text("a.db.layout.json")]).toEqual([expect.stringContaining("is damaged"), "<<<<<<< HEAD"]);
  expect(await file.save("a.db", conflict)).toBeUndefined();
  expect(JSON.parse(text("a.db"))).toMatchObject({ tickRate: 20, components: [unknown, { type: "Lamp" }] });
});

const NOTE = { kind: "note", ...HERE, width: 200, height: 80, text: 'Say "hi"\n  twice' };
const textsOf = (file) => Array.from(file.session.graph.get().notes.values(), ({ text }: any) => text);

test("a layout of the first release opens whole, and gains a version with its notes", async () => {
  const old = '{\n  "nodes": {\n    "1": { "x": 10, "y": 20 }\n  },\n  "composites": {}\n}\n';
  const { open, reload, text } = await project({ "a.json": ONE_LAMP, "a.json.layout.json": old });
  let file = await open("a.json");
  expect([nodesOf(file)[0].position, stateOf(file), file.notices]).toEqual([HERE, "saved", []]);
  const key = file.session.edits.addNote(NOTE);
  file = await reload(file);
  await file.save("a.json");
  expect(JSON.parse(text("a.json.layout.json"))).toEqual({ ...JSON.parse(old), version: 2, notes: { [key]: NOTE } });
  expect([text("a.json"), textsOf(await open("a.json"))]).toEqual([ONE_LAMP, [NOTE.text]]);
});

test.each([
  [{ version: 3 }, "is from a newer Guff"],
  [{ version: 2, notes: { a: { text: "Keep me" } } }, "is damaged"],
])("the layout %j is not written over unasked", async (layout, fault) => {
  const { open } = await project({ "a.json": ONE_LAMP, "a.json.layout.json": JSON.stringify(layout) });
  const file = await open("a.json");
  moveFirst(file, HERE);
  expect([file.notices[0], (await file.save("a.json")).message]).toEqual(
    [0, 1].map(() => expect.stringContaining(fault)),
  );
});

test("two tabs' notes are joined, unless both have changed one", async () => {
  const layout = JSON.stringify({ version: 2, notes: { one: NOTE, two: NOTE } });
  const { open, reload } = await project({ "a.json": ONE_LAMP, "a.json.layout.json": layout });
  const [a, b, c] = [await open("a.json"), await open("a.json"), await open("a.json")];
  a.session.edits.changeNote("one", { text: "A" });
  b.session.edits.remove(["two"]);
  b.session.edits.addNote({ ...NOTE, text: "B" });
  c.session.edits.changeNote("one", { text: "C" });
  expect([await a.save("a.json"), await b.save("a.json"), await a.save("a.json")]).toEqual([
    undefined,
    undefined,
    undefined,
  ]);
  expect((await c.save("a.json")).message).toBe("a.json.layout.json has changed on disk.");
  expect(textsOf(await reload(a))).toEqual(["A", "B"]);
});

test("a tab with no edits is outdated by a file that opens, and says so of one that is broken or gone", async () => {
  const { open, root } = await project({ "a.json": ONE_LAMP });
  const file = await open("a.json");
  const look = async () => [await file.isOutdated(), stateOf(file), file.status.get().diskProblem];
  expect(await look()).toEqual([false, "saved", undefined]);
  writeFiles(root, { "a.json": "<<<<<<< HEAD" });
  expect(await look()).toEqual([false, "saved", expect.stringContaining("does not open")]);
  rmSync(join(root, "a.json"));
  expect(await look()).toEqual([false, "new", expect.stringContaining("no longer on disk")]);
  writeFiles(root, { "a.json": NO_LAMPS });
  expect(await look()).toEqual([true, "saved", undefined]);
  await file.save("b.json");
  expect(await look()).toEqual([false, "saved", undefined]);
  writeFiles(root, { "b.json": NO_LAMPS, "b.json.layout.json": "{}" });
  expect(await file.isOutdated()).toBe(true);
  moveFirst(file, HERE);
  expect(await file.isOutdated()).toBe(false);
});

test("only files that hold a graph are listed, as they are now", async () => {
  const others = { "data.json": '{ "version": 1, "volume": 3 }', "map.xml": "<map/>", "a.json.layout.json": NO_LAMPS };
  const { root } = await project({ "a.json": ONE_LAMP, "torn.json": "{ [", ...others });
  const isGraph = graphTester(root);
  const paths = ["a.json", "torn.json", "gone.json", ...Object.keys(others)];
  expect(await Promise.all(paths.map(isGraph))).toEqual(paths.map((path) => path === "a.json"));
  writeFiles(root, { "torn.json": NO_LAMPS });
  expect(await isGraph("torn.json")).toBe(true);
});

test("definitions are found among a module's exports, and a module that throws is named", async () => {
  const Pair = defineComposite({ name: "Pair", parts: { left: Lamp, right: Lamp } });
  const exported = { Lamp, all: [Lamp, Pair, null], Flow: t.struct("Flow", { rate: t.float() }), named: { name: "x" } };
  expect(await definitionsIn([{ name: "parts.ts", load: async () => exported }])).toEqual([Lamp, Pair]);
  const broken = { name: "parts.ts", load: () => Promise.reject(new Error("Oh.")) };
  await expect(definitionsIn([broken])).rejects.toThrow("parts.ts failed to load: Oh.");
});

test("an entity that reaches for its place is told that a file has no level, and the log names it as menus do", async () => {
  const { session } = await (await project()).open(undefined);
  const [, , horn] = ["Lamp", "Horn", "Horn"].map((type) => session.edits.add(type, HERE));
  session.debug.send(horn, "input", "sound");
  session.debug.send(horn, "input", "hide");
  expect(session.debug.status.get().log.map(({ text }) => text)).toEqual([
    "→ Horn 2.sound",
    expect.stringContaining("Horn uses self.world, but a graph file has no level."),
    "→ Horn 2.hide",
    expect.stringContaining("Horn uses self.visible"),
  ]);
});
