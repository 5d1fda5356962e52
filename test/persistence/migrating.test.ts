import { ComponentManager, defineComponent, defineComposite, t } from "guff/components";
import { cbor, json, load, save, sqlite, xml } from "guff/persistence";
import { expect, test } from "vitest";

const OldLamp = defineComponent({
  name: "Lamp",
  config: { watts: t.double({ default: 5 }) },
  states: ["off", "on"],
  inputs: { flip: t.signal(), feed: t.double() },
  outputs: { draw: t.double() },
  on: { flip: (self) => self.enter("on"), feed: (self, watts) => self.out.draw(watts) },
});

const NEW_LAMP = {
  name: "Lamp",
  version: 2,
  config: { lumens: t.double({ default: 7 }) },
  data: { fed: t.vector(t.string()) },
  states: ["off", "lit"],
  inputs: { toggle: t.signal(), supply: t.string() },
  outputs: { load: t.string() },
  on: { toggle: (self) => self.enter("lit"), supply: (self, text) => void self.data.fed.push(text) },
};

const Lamp = defineComponent({
  ...NEW_LAMP,
  migrate(saved) {
    saved.config = { lumens: saved.config.watts * 12 };
    if ("draw" in saved.outputs) saved.outputs.draw = `${Number(saved.outputs.draw)} W`;
    for (const message of saved.messages) if (message.input === "feed") message.value = `${Number(message.value)} W`;
    saved.renamed = {
      config: { watts: "lumens" },
      inputs: { flip: "toggle", feed: "supply" },
      outputs: { draw: "load" },
      states: { on: "lit" },
    };
  },
});

const Room = defineComposite({
  name: "Room",
  parts: { main: OldLamp, side: { type: OldLamp, config: { watts: 2 } }, spare: OldLamp },
  wires: [{ from: "main.draw", to: "side.feed", when: "on" }],
  inputs: { flip: "main.flip", feed: "main.feed" },
  outputs: { draw: "main.draw" },
  config: { light: "main.watts" },
});

const House = defineComposite({
  name: "House",
  parts: { hall: Room, attic: { type: Room, config: { light: 3 } }, porch: OldLamp },
  wires: [{ from: "hall.draw", to: "porch.flip", when: "on" }],
  inputs: { flip: "hall.flip", feed: "hall.feed" },
  config: { light: "hall.light" },
});

async function loaded(bytes, ...definitions) {
  const manager = new ComponentManager();
  for (const definition of definitions) manager.register(definition);
  await load(manager, bytes);
  return manager;
}

function savedHouse(format = json) {
  const manager = new ComponentManager();
  manager.create(House, { light: 10 }).send("feed", 4);
  return save(manager, format);
}

function expectMigrated(house) {
  const { hall, attic, porch } = house.parts;
  const lamps = [hall.parts.main, hall.parts.side, hall.parts.spare, attic.parts.main];
  expect(lamps.map((lamp) => lamp.config.lumens)).toEqual([120, 24, 7, 36]);
  house.send("flip");
  expect(hall.parts.side.data.fed).toEqual(["4 W"]);
  expect(porch.state).toBe("lit");
}

test.each([json, xml, cbor, sqlite])("saved composites follow their parts, and only once, in $name", async (format) => {
  const first = await loaded(await savedHouse(format), Lamp);
  const again = await save(first, format);
  expectMigrated(first.get(1));
  expectMigrated((await loaded(again, Lamp)).get(1));
});

test("a composite that is not in use keeps its parts' version", async () => {
  const first = await loaded(await savedHouse(), Lamp);
  first.remove(first.get(1));
  const second = await loaded(await save(first, xml), Lamp);
  expect(second.create("Room").parts.side.config.lumens).toBe(24);
});

test("a game that lacks the part hands the composite on as it was", async () => {
  const current = await save(await loaded(await savedHouse(), Lamp), json);
  for (const bytes of [await savedHouse(), current]) expect(await save(await loaded(bytes), json)).toEqual(bytes);
});

function savedMessage() {
  const manager = new ComponentManager();
  const [from, to] = [manager.create(OldLamp), manager.create(OldLamp)];
  manager.connect(from, "draw", to, "feed", { delay: 0.01 });
  from.send("feed", 9);
  return save(manager, json);
}

test("delayed messages arrive in their new type", async () => {
  const manager = await loaded(await savedMessage(), Lamp);
  manager.tick();
  expect(manager.get(2).data.fed).toEqual(["9 W"]);
});

test("a migration cannot drop a message", async () => {
  const Dropping = defineComponent({ ...NEW_LAMP, migrate: (saved) => void saved.messages.pop() });
  await expect(loaded(await savedMessage(), Dropping)).rejects.toMatchObject({ code: "migration-failed" });
});

test("a renamed config key keeps its value", async () => {
  const old = new ComponentManager();
  old.create(OldLamp, { watts: 3 });
  const Renaming = defineComponent({
    ...NEW_LAMP,
    migrate: (saved) => void (saved.renamed = { config: { watts: "lumens" } }),
  });
  expect((await loaded(await save(old, json), Renaming)).get(1).config).toEqual({ lumens: 3 });
});
