import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { deserialize, serialize } from "node:v8";
import { ComponentManager, defineComponent, t } from "guff/components";
import { saveGraph } from "guff/node";
import { cbor, type Format, json, load, save, xml } from "guff/persistence";
import { describe, expect, test } from "vitest";
import { CHECKOUT, temporaryFolder } from "../support/commands.js";
import { decode, emptyManager, encode, FORMATS, LABEL, sampleManager } from "./graphs.js";

const folder = temporaryFolder();

const Link = defineComponent({
  name: "Link",
  data: { heard: t.integer() },
  inputs: { hear: t.integer() },
  outputs: { tell: t.integer() },
  on: {
    hear(self, count) {
      self.data.heard = count;
      self.out.tell(count + 1);
    },
  },
});

function links(count: number, sourceOf: (index: number) => number): ComponentManager {
  const manager = new ComponentManager();
  const all = Array.from({ length: count }, () => manager.create(Link));
  for (let index = 1; index < count; index++) manager.connect(all[sourceOf(index)], "tell", all[index], "hear");
  return manager;
}

async function heardAfterLoading(original: ComponentManager, format: Format): Promise<unknown[]> {
  const manager = new ComponentManager();
  manager.register(Link);
  await load(manager, await save(original, format));
  const all = [...manager.components];
  all[0].send("hear", 1);
  return all.map(({ data }) => data.heard);
}

const hub = links(20_001, () => 0);

describe.each(FORMATS)("$name", (format) => {
  // These files stand for saves in players' hands. Never write them again: add new ones for a new format version.
  test("opens the fixture of format version 1", async () => {
    const manager = emptyManager();
    const bytes = readFileSync(join(CHECKOUT, `test/fixtures/graph-v1.${format.name}`));
    expect(await load(manager, bytes)).toEqual({ warnings: [] });
    const [panel, display, relay] = manager.components;
    const { button } = panel.parts;
    expect([manager.ticks, panel.type, panel.state, button.config.label]).toEqual([10, "Panel", "on", LABEL]);
    expect(display.config).toEqual({ position: { x: 1.5, y: -0, z: 2 }, owner: panel, limit: Infinity });

    while (relay.is("off") && manager.ticks < 100) manager.tick();
    expect([manager.ticks, display.data.shown]).toEqual([30, []]);
    while (manager.ticks < 60) manager.tick();
    expect(display.data.shown).toEqual([1]);
  });

  test("a hub of 20,000 wires saves, loads and delivers", async () => {
    expect((await heardAfterLoading(hub, format)).filter((heard) => heard === 2).length).toBe(20_000);
  });

  test("saveGraph takes the format from the extension", async () => {
    const path = join(folder, "by-extension", `game.${format.name.toUpperCase()}`);
    await saveGraph(sampleManager(), path);
    expect(new Uint8Array(readFileSync(path))).toEqual(await save(sampleManager(), format));
  });
});

test("a chain of 100,000 saves, loads and delivers", async () => {
  const chain = links(100_000, (index) => index - 1);
  expect((await heardAfterLoading(chain, cbor)).at(-1)).toBe(100_000);
});

test("a save holds the graph as it was when it was asked for", async () => {
  const manager = sampleManager();
  const saving = save(manager, json);
  manager.tick();
  expect(await saving).toEqual(await save(sampleManager(), json));
});

test("a failed saveGraph leaves the old file", async () => {
  const path = join(folder, "failing", "game.sav");
  await expect(saveGraph(sampleManager(), path)).rejects.toMatchObject({ code: "unknown-format" });
  await saveGraph(sampleManager(), path, xml);
  const broken = { ...json, write: () => Promise.reject(new Error("No room")) };
  await expect(saveGraph(emptyManager(), path, broken)).rejects.toThrow("No room");
  expect(readFileSync(path, "utf8")).toBe(decode(await save(sampleManager(), xml)));
  expect(readdirSync(join(folder, "failing"))).toEqual(["game.sav"]);
});

test("a user's own format is told by its content, and what it reads is checked", async () => {
  const v8: Format = { name: "v8", detect: (bytes) => bytes[0] === 0xff, write: serialize, read: deserialize };
  const bytes = await save(sampleManager(), v8);
  const manager = emptyManager();
  await expect(load(manager, bytes)).rejects.toMatchObject({ code: "unknown-format" });

  const odd = serialize({ version: 1, components: [{ id: 1, type: "A", data: { when: new Date(0) } }] });
  await expect(load(manager, odd, { formats: [v8] })).rejects.toThrow("components[0].data.when: expected plain data");
  await expect(load(manager, bytes.subarray(0, 9), { formats: [v8] })).rejects.toMatchObject({ code: "bad-save" });

  await load(manager, bytes, { formats: [v8] });
  expect(await save(manager, json)).toEqual(await save(sampleManager(), json));
});

test("a failed load names the file and the field, and leaves the manager empty and usable", async () => {
  const bytes = await save(sampleManager(), json);
  const manager = emptyManager();
  const broken = encode(decode(bytes).replace('"input": "press"', '"input": "prss"'));
  await expect(load(manager, broken, { name: "slot1.json" })).rejects.toThrow(/^slot1\.json: .*connections\[\d\]/);
  expect([...manager.components, ...manager.connections]).toEqual([]);
  await load(manager, bytes.buffer);
  expect(await save(manager, json)).toEqual(bytes);
});

test("reordering every key changes nothing about how a graph goes on", async () => {
  const reverse = (_: string, value: unknown) =>
    value?.constructor === Object ? Object.fromEntries(Object.entries(value).reverse()) : value;
  const text = decode(await save(sampleManager(), json));
  const manager = emptyManager();
  expect(await load(manager, encode(JSON.stringify(JSON.parse(text), reverse)))).toEqual({ warnings: [] });
  expect(JSON.parse(decode(await save(manager, json)))).toEqual(JSON.parse(text));
});

test("wrong arguments are refused", async () => {
  // @ts-expect-error A format is an object, not a name.
  await expect(save(emptyManager(), "json")).rejects.toMatchObject({ code: "bad-argument" });
  // @ts-expect-error A save is bytes, not a path.
  await expect(load(emptyManager(), "game.json")).rejects.toMatchObject({ code: "bad-argument" });
});
