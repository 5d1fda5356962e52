import { existsSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { defineEntity } from "guff";
import { ComponentManager, defineComponent, defineComposite, t } from "guff/components";
import { cbor, json, load, sqlite, xml } from "guff/persistence";
import { expect, onTestFinished, test } from "vitest";
import { definitionsIn } from "../../../src/editor/file/definitions-in.js";
import { Drafts } from "../../../src/editor/file/drafts.js";
import { GraphFile } from "../../../src/editor/file/graph-file.js";
import { writeFiles } from "../../support/commands.js";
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
  const kept = new Map();
  const storage = { getItem: (key) => kept.get(key), setItem: kept.set.bind(kept), removeItem: kept.delete.bind(kept) };
  async function open(path) {
    const file = await GraphFile.open(path, {
      files: served.files,
      drafts: new Drafts(storage, served.root),
      definitions: [Lamp, Horn],
    });
    onTestFinished(() => file.dispose());
    return file;
  }
  return { ...served, open, kept, storage };
}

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

test("unsaved work comes back, still knowing which file it began from, until it is discarded", async () => {
  const { open, root } = await project({ "a.json": ONE_LAMP });
  const before = await open("a.json");
  before.session.edits.add("Lamp", HERE);
  before.keepDraft();
  writeFiles(root, { "a.json": NO_LAMPS });

  const after = await open("a.json");
  expect(nodesOf(after)).toMatchObject([{ type: "Lamp" }, { position: HERE }]);
  expect(after.notices.join()).toMatch(/unsaved work.*changed on disk/);
  expect(await after.save("a.json")).toBeDefined();
  after.discard();
  after.keepDraft();
  expect(nodesOf(await open("a.json"))).toEqual([]);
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

test("a file keeps its format, its tick rate and its unknown components, and a damaged layout is no bar", async () => {
  const unknown = { id: 7, type: "Gone", state: "odd", config: { size: [1, 2] }, data: { left: 3 } };
  const content = JSON.stringify({ version: 1, tickRate: 20, components: [unknown] });
  const { open, text } = await project({ "a.db": content, "a.db.layout.json": "<<<<<<< HEAD" });
  const file = await open("a.db");
  expect(file.notices.join()).toMatch(/"Gone" is not registered.*is damaged/);
  file.session.edits.add("Lamp", HERE);
  await file.save("a.db");
  expect(JSON.parse(text("a.db"))).toMatchObject({ tickRate: 20, components: [unknown, { type: "Lamp" }] });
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
