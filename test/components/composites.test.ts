import { ComponentManager, defineComposite } from "guff/components";
import { expect, test } from "vitest";
import { Line, Relay, tick, Valve, water } from "./parts.js";

const coded = (code, message = /./) => expect.objectContaining({ code, message: expect.stringMatching(message) });

const Plant = defineComposite({
  name: "Plant",
  parts: { line: { type: Line, config: { limit: 4 } } },
  inputs: { open: "line.open", inflow: "line.inflow" },
  outputs: { pressure: "line.pressure", reading: "line.reading" },
  config: { limit: "line.limit" },
});

test("a nested composite is one component, whose when wires see the inner state", () => {
  const manager = new ComponentManager();
  const [plant, alarm] = [manager.create(Plant), manager.create(Relay)];
  manager.connect(plant, "pressure", alarm, "value", { when: "destroyed" });
  plant.send("open");
  plant.send("inflow", water(3));
  plant.send("inflow", water(5));
  expect(alarm.data.seen).toEqual([5]);
  expect([plant.state, plant.parts.line.state, plant.parts.line.parts.first.state]).toEqual([
    "",
    "destroyed",
    "opening",
  ]);
  expect([manager.components, manager.connections.length]).toEqual([[plant, alarm], 1]);
  expect(() => manager.connect(plant, "reading", alarm, "value", { when: "open" })).toThrow(coded("unknown-state"));
});

test("exposed config and state reach through", () => {
  const manager = new ComponentManager();
  const plant = manager.create(Plant, { limit: 6 });
  const { first, second } = plant.parts.line.parts;
  expect([first.config.limit, second.config.limit]).toEqual([20, 6]);
  manager.reconfigure(plant, { limit: 7 });
  expect(second.config.limit).toBe(7);

  const [line, counter] = [manager.create(Line), manager.create(Relay)];
  manager.connect(line, "state", counter, "ping");
  line.send("open");
  expect([line.is("opening"), counter.data.pings]).toEqual([true, 1]);
});

test("a clone takes the messages in flight inside; removal takes the parts", () => {
  const manager = new ComponentManager();
  const line = manager.create(Line);
  line.send("open");
  line.send("inflow", water(2));
  const clone = manager.clone(line);
  const { gauge } = line.parts;
  expect(() => manager.remove(gauge)).toThrow(coded("part-of-composite"));
  manager.remove(line);
  tick(manager, 3);
  expect([gauge.removed, gauge.data.seen, clone.parts.gauge.data.seen]).toEqual([true, [], [2]]);
});

test("a composite can be data, registered before its parts", () => {
  const manager = new ComponentManager();
  manager.register(
    defineComposite(JSON.parse('{ "name": "Tap", "parts": { "v": "Valve" }, "inputs": { "go": "v.open" } }')),
  );
  expect(() => manager.create("Tap")).toThrow(coded("unknown-type", /Tap holds a "Valve"/));
  expect(manager.describe()).toEqual([]);
  manager.register(Valve);
  const tap = manager.create("Tap");
  tap.send("go");
  expect(tap.parts.v.state).toBe("opening");
});

test("one that contains itself is refused, with the path", () => {
  const holding = (name, part) => defineComposite({ name, parts: { part } });
  const manager = new ComponentManager();
  expect(() => manager.register(holding("A", "A"))).toThrow(coded("composite-cycle", /A > A/));
  manager.register(holding("A", "B"));
  manager.register(holding("B", "C"));
  expect(() => manager.register(holding("C", "A"))).toThrow(coded("composite-cycle", /C > A > B > C/));
  manager.register(holding("C", Valve));
  expect(manager.create("A").type).toBe("A");
});

test("one that unfolds beyond reason is refused", () => {
  let doubled = Valve;
  for (let level = 0; level < 30; level++)
    doubled = defineComposite({ name: `L${level}`, parts: { a: doubled, b: doubled } });
  expect(() => new ComponentManager().register(doubled)).toThrow(coded("composite-too-large"));
});

test.each([
  ["unknown-part", { inputs: { go: "vlave.open" } }, /Bad.inputs.go: .*Did you mean "valve"/],
  ["unknown-slot", { outputs: { out: "valve.open" } }, /Valid: outflow/],
  ["unknown-field", { config: { limit: "valve.limt" } }, /Valid: limit/],
  ["type-mismatch", { inputs: { go: ["valve.open", "valve.inflow"] } }, /both signal and Flow/],
  ["type-mismatch", { wires: [{ from: "valve.pressure", to: "valve.inflow" }] }, /Bad.wires\[0\]/],
  ["bad-definition", { wires: [{ from: "valve", to: "valve.inflow" }] }, /"part.name"/],
])("a wrong composite gives %s (%#)", (code, spec, message) => {
  const register = () =>
    new ComponentManager().register(defineComposite({ name: "Bad", parts: { valve: Valve }, ...spec }));
  expect(register).toThrow(coded(code, message));
});
