import { ComponentManager, defineComponent, defineComposite, t } from "guff/components";
import { expect, test } from "vitest";
import { captureGraph } from "../../src/persistence/capture.js";
import { restoreGraph } from "../../src/persistence/restore.js";
import { Line, Relay, tick, Valve, water } from "./parts.js";

const coded = (code, message = /./) => expect.objectContaining({ code, message: expect.stringMatching(message) });

function managerOf(definitions, options) {
  const manager = new ComponentManager(options);
  for (const definition of definitions) manager.register(definition);
  return manager;
}

function midFlight() {
  const manager = new ComponentManager();
  const [valve, relay, line] = [manager.create(Valve, { limit: 0.1 }), manager.create(Relay), manager.create(Line)];
  manager.connect(valve, "pressure", relay, "value", { when: "open" });
  manager.connect(line, "pressure", relay, "value", { delay: 1 });
  for (const opened of [valve, line]) {
    opened.send("open");
    opened.send("inflow", water(0.0625));
  }
  manager.tick();
  return captureGraph(manager);
}

test.each([60, 30])("timers keep their time at %i Hz, and the save brings its composites", async (tickRate) => {
  const saved = await midFlight();
  expect(saved.components[0].config).toEqual({ limit: 0.1 });
  const manager = managerOf([Valve, Relay], { tickRate });
  expect(restoreGraph(manager, saved).warnings).toEqual([]);
  tick(manager, tickRate === 60 ? 118 : 59);
  expect([manager.get(1).state, manager.get(2).data.seen]).toEqual(["opening", [0.0625]]);
  manager.tick();
  expect([manager.get(3).state, manager.get(2).data.seen]).toEqual(["open", [0.0625, 0.0625]]);
  expect(manager.create(Line).id).toBe(saved.nextId);
});

test("unknown types become placeholders that keep their wires, are reported, and save back unchanged", async () => {
  const saved = await midFlight();
  const manager = managerOf([Relay]);
  const { warnings } = restoreGraph(manager, structuredClone(saved));
  expect(warnings).toEqual([coded("unknown-type", /"Valve"/), coded("unknown-type", /"Line" holds a "Valve"/)]);
  expect(manager.components.map((component) => component.placeholder)).toEqual([true, false, true]);
  expect(await captureGraph(manager)).toEqual(saved);
});

test("a new field takes its default, a lost one is reported, and migrate renames the rest", async () => {
  const spec = {
    name: "Valve",
    version: 2,
    config: { pascals: t.double(), colour: t.string({ default: "red" }) },
    states: ["shut", "opening", "wide"],
    outputs: { load: t.float() },
    timers: { done: (self) => self.enter("wide") },
  };
  const Newer = defineComponent({
    ...spec,
    migrate(saved, version) {
      expect(version).toBe(1);
      saved.config = { pascals: saved.config.limit * 1e5 };
      saved.renamed = { outputs: { pressure: "load" }, timers: { opened: "done" }, states: { open: "wide" } };
    },
  });
  const old = new ComponentManager();
  const valve = old.create(Valve, { limit: 2 });
  old.connect(valve, "pressure", old.create(Relay), "value", { when: "open" });
  valve.send("inflow", water(1));
  valve.send("open");
  const saved = await captureGraph(old);

  const manager = managerOf([Newer, Relay]);
  expect(restoreGraph(manager, saved).warnings).toEqual([coded("unknown-field", /"passed"/)]);
  tick(manager, 120);
  expect(manager.get(1)).toMatchObject({ state: "wide", config: { pascals: 200_000, colour: "red" } });
  expect(manager.get(2).data.seen).toEqual([1]);

  const unmigrated = managerOf([defineComponent(spec), Relay]);
  expect(() => restoreGraph(unmigrated, saved)).toThrow(coded("unknown-slot", /connections\[0\]/));
  const newer = await captureGraph(manager);
  expect(() => restoreGraph(managerOf([Valve, Relay]), newer)).toThrow(coded("newer-version"));
});

test.each([
  ["inconsistent-graph", /connections\[1\].*99/, (saved) => (saved.connections[1].to = 99)],
  ["inconsistent-graph", /id 1 too/, (saved) => (saved.components[1].id = 1)],
  ["inconsistent-graph", /part "third"/, (saved) => (saved.components[3].part = "third")],
  ["bad-value", /components\[1\]: Relay.data.seen\[0\]/, (saved) => (saved.components[1].data.seen = ["1"])],
  ["unknown-state", /components\[0\]/, (saved) => (saved.components[0].state = "ajar")],
  ["unknown-timer", /pending\[\d\]/, (saved) => (saved.pending.at(-1).timer = "never")],
])("a load that fails with %s leaves the manager as it was (%#)", async (code, message, damage) => {
  const saved = await midFlight();
  damage(saved);
  const manager = managerOf([Valve, Relay]);
  const before = await captureGraph(manager);
  expect(() => restoreGraph(manager, saved)).toThrow(coded(code, message));
  expect(await captureGraph(manager)).toEqual(before);
  restoreGraph(manager, await midFlight());
  expect(() => restoreGraph(manager, saved)).toThrow(coded("manager-not-empty"));
  expect(manager.components).toHaveLength(3);
});

test("a wrong value in data is refused at saving, by name", async () => {
  const manager = new ComponentManager();
  manager.create(Valve).data.passed = 0.5;
  await expect(captureGraph(manager)).rejects.toEqual(coded("bad-value", /Valve #1: data.passed/));
});

test("a reference that a placeholder kept to a removed component loads as null", async () => {
  const Follower = defineComponent({ name: "Follower", config: { leader: t.ref() } });
  const modded = new ComponentManager();
  modded.create(Follower, { leader: modded.create(Relay) });
  const plain = managerOf([Relay]);
  restoreGraph(plain, await captureGraph(modded));
  plain.remove(plain.get(1));
  const saved = await captureGraph(plain);

  const manager = managerOf([Relay, Follower]);
  expect(restoreGraph(manager, saved).warnings).toEqual([coded("removed-component", /Component 1/)]);
  expect(manager.get(2).config.leader).toBeNull();
  saved.components[0].config.leader = 99;
  expect(() => restoreGraph(managerOf([Follower]), saved)).toThrow(coded("bad-value", /leader/));
});

test("a migration that rewrites config also serves for a part", async () => {
  const roomOf = (lamp, key) => defineComposite({ name: "Room", parts: { lamp }, config: { light: `lamp.${key}` } });
  const old = new ComponentManager();
  old.create(roomOf(defineComponent({ name: "Lamp", config: { watts: t.float() } }), "watts"), { light: 40 });
  const Lamp = defineComponent({
    name: "Lamp",
    version: 2,
    config: { power: t.float() },
    migrate(saved) {
      saved.config = { power: saved.config.watts };
    },
  });
  const manager = managerOf([roomOf(Lamp, "power")]);
  restoreGraph(manager, await captureGraph(old));
  expect(manager.get(1).parts.lamp.config).toEqual({ power: 40 });
});
