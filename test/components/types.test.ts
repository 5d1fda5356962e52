import { spawnSync } from "node:child_process";
import { ComponentManager, defineComponent, t } from "guff/components";
import { Vector3 } from "three";
import { expect, test } from "vitest";
import { CHECKOUT } from "../support/commands.js";
import { Flow, Relay, Valve, water } from "./parts.js";

const coded = (code, message = /./) => expect.objectContaining({ code, message: expect.stringMatching(message) });

/** What an in-slot of a type is handed when it is sent a value. */
function arrive(type, value) {
  let arrived;
  const Sink = defineComponent({ name: "Sink", inputs: { take: type }, on: { take: (_, given) => (arrived = given) } });
  new ComponentManager().create(Sink).send("take", value);
  return arrived;
}

test("the compiler infers from a definition, and refuses each misuse", () => {
  const args = ["node_modules/typescript/bin/tsc", "-p", "test/components"];
  expect(spawnSync(process.execPath, args, { cwd: CHECKOUT, encoding: "utf8" })).toMatchObject({
    stdout: "",
    status: 0,
  });
});

test("values arrive rounded, copied and frozen", () => {
  expect(arrive(t.float(), 0.1)).toBe(Math.fround(0.1));
  expect(arrive(t.float({ max: 0.1 }), 0.1)).toBe(Math.fround(0.1));
  expect(arrive(t.double(), 0.1)).toBe(0.1);
  expect(arrive(t.character(), "😀")).toBe("😀");
  expect(arrive(t.vec3(), new Vector3(1, 2, 3))).toStrictEqual({ x: 1, y: 2, z: 3 });

  const sent = [water(2)];
  const list = arrive(t.vector(Flow), sent);
  expect(list).toEqual(sent);
  expect([list, list[0], sent].map((each) => Object.isFrozen(each))).toEqual([true, true, false]);

  const odd = arrive(t.struct("Odd", { ["__proto__"]: t.string() }), JSON.parse('{ "__proto__": "kept" }'));
  expect(Object.entries(odd)).toEqual([["__proto__", "kept"]]);
});

test.each([
  [t.boolean(), 1, "bad-value", /true or false, not 1/],
  [t.integer(), 1.5, "bad-value", /whole number/],
  [t.float(), "1", "bad-value", /a number, not "1"/],
  [t.double({ min: 0 }), NaN, "out-of-range", /at least 0/],
  [t.character(), "ab", "bad-value", /one character/],
  [t.string(), undefined, "bad-value", /a string/],
  [t.signal(), 1, "bad-value", /no value/],
  [t.enum(["red", "green"]), "gren", "bad-value", /Did you mean "green"/],
  [t.vec3(), [1, 2, 3], "bad-value", /x, y, z/],
  [t.ref(), { id: 1 }, "bad-value", /a component/],
  [t.vector(Flow), [water(1), { liquid: "oil" }], "bad-value", /take\[1\]\.pressure must be a number/],
  [Flow, { ...water(1), presure: 1 }, "unknown-field", /Did you mean "pressure"/],
])("a wrong value is refused (%#)", (type, value, code, message) => {
  expect(() => arrive(type, value)).toThrow(coded(code, message));
});

test("defaults lie in range, and must", () => {
  expect(
    [t.integer({ min: 2.5 }), t.double({ max: -1 }), t.enum(["a", "b"]), Flow].map((type) => type.default),
  ).toEqual([3, -1, "a", { liquid: "", pressure: 0, velocity: 0 }]);
  expect(() => t.float({ default: 9, max: 1 })).toThrow(coded("out-of-range"));
});

test.each([
  () => t.float({ mni: 0 }),
  () => t.float({ min: 2, max: 1 }),
  () => t.enum([]),
  () => t.vector(t.float),
  () => t.struct("S", { go: t.signal() }),
  () => defineComponent({ name: "" }),
  () => defineComponent({ name: "A", input: {} }),
  () => defineComponent({ name: "A", states: ["a", "a"] }),
  () => defineComponent({ name: "A", outputs: { state: t.string() } }),
  () => defineComponent({ name: "A", on: { go() {} } }),
  // oxlint-disable-next-line typescript/no-misused-promises -- this is the misuse.
  () => defineComponent({ name: "A", async start() {} }),
  () => new ComponentManager().create({ name: "A" }),
])("a malformed definition is refused: %s", (define) => {
  expect(define).toThrow(coded("bad-definition"));
});

test("types connect by shape, and a struct's name has one shape in a manager", () => {
  const taker = (name, type) => defineComponent({ name, inputs: { take: type } });
  const manager = new ComponentManager();
  const valve = manager.create(Valve);
  const twin = t.struct("Flow", { velocity: t.float({ default: 3 }), pressure: t.float(), liquid: t.string() });
  manager.connect(valve, "outflow", manager.create(taker("Twin", twin)), "take");
  expect(() => manager.connect(valve, "pressure", manager.create(taker("Exact", t.double())), "take")).toThrow(
    coded("type-mismatch", /emits float, but Exact.take takes double/),
  );

  const Rival = taker("Rival", t.struct("Flow", { liquid: t.string() }));
  expect(() => manager.register(Rival)).toThrow(coded("struct-conflict"));
  expect(() => manager.create("Rival")).toThrow(coded("unknown-type"));
  expect(new ComponentManager().create(Rival).type).toBe("Rival");
});

test("a wire cannot bring a value beyond the in-slot's range", () => {
  const manager = new ComponentManager();
  const relay = manager.create(Relay);
  const Meter = defineComponent({ name: "Meter", inputs: { level: t.float({ max: 1 }) } });
  manager.connect(relay, "value", manager.create(Meter), "level");
  expect(() => relay.send("value", 2)).toThrow(coded("out-of-range", /Meter.inputs.level/));
});

test("data is each component's own; floats round and vectors are copied as they are set", () => {
  const Holder = defineComponent({
    name: "Holder",
    data: { ratio: t.float(), place: t.vec3(), log: t.vector(t.integer()) },
  });
  const manager = new ComponentManager();
  const [first, second] = [manager.create(Holder), manager.create(Holder)];
  const place = new Vector3(1, 2, 3);
  Object.assign(first.data, { ratio: 0.1, place });
  first.data.log.push(4);
  place.x = 9;
  expect(first.data).toEqual({ ratio: Math.fround(0.1), place: { x: 1, y: 2, z: 3 }, log: [4] });
  expect(second.data.log).toEqual([]);
  expect(() => (first.data.ratio = "1")).toThrow(coded("bad-value", /Holder.data.ratio/));
});

test("a reference reads as null once its component is removed, wherever it is kept", () => {
  const Watcher = defineComponent({
    name: "Watcher",
    config: { boss: t.ref() },
    data: { goal: t.ref(), all: t.vector(t.struct("Seen", { who: t.ref() })), told: t.vector(t.ref()) },
    inputs: { tell: t.ref() },
    outputs: { tell: t.ref() },
    on: { tell: (self, who) => self.data.told.push(who) },
    start: (self) => self.after(0, "report"),
    timers: { report: (self) => self.out.tell(self.config.boss) },
  });
  const manager = new ComponentManager();
  const boss = manager.create(Relay);
  const watcher = manager.create(Watcher, { boss });
  manager.connect(watcher, "tell", watcher, "tell", { delay: 0.01 });
  watcher.data.goal = boss;
  watcher.data.all.push({ who: boss }, { who: watcher });
  manager.tick();
  expect([watcher.config.boss, watcher.data.goal]).toEqual([boss, boss]);

  manager.remove(boss);
  manager.tick();
  expect(watcher.config.boss).toBeNull();
  expect(watcher.data).toEqual({ goal: null, all: [{ who: null }, { who: watcher }], told: [null] });
});
