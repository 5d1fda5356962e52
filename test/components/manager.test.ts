import { ComponentManager, defineComponent, t } from "guff/components";
import { describe, expect, test, vi } from "vitest";
import { Relay, tick, Valve, water } from "./parts.js";

const coded = (code, message = /./) => expect.objectContaining({ code, message: expect.stringMatching(message) });

/** Runs the function that its `script` service holds for it. */
const Actor = defineComponent({
  name: "Actor",
  states: ["a", "b"],
  inputs: { go: t.integer() },
  outputs: { go: t.integer() },
  on: { go: (self, value) => self.use("script").get(self)?.(self, value) },
  timers: { later: (self) => self.out.go(-1) },
});

function stage() {
  const script = new Map();
  const manager = new ComponentManager({ services: { script } });
  const actor = (act, ...sources) => {
    const component = manager.create(Actor);
    script.set(component, act);
    for (const source of sources) manager.connect(source, "go", component, "go");
    return component;
  };
  return { manager, actor };
}
const pass = (self, value) => self.out.go(value);

describe("prototypes", () => {
  test("are made by name, also with a preset config", () => {
    const manager = new ComponentManager();
    const config = { limit: 3 };
    const Safety = manager.register(Valve, { name: "Safety", config });
    config.limit = 99;
    expect(manager.create("Safety")).toMatchObject({ type: "Safety", state: "closed", config: { limit: 3 } });
    expect(manager.create(Safety, { limit: 4 }).config.limit).toBe(4);
    expect(manager.create("Valve").config.limit).toBe(8);
    expect(() => manager.create("Valv")).toThrow(coded("unknown-type", /Did you mean "Valve"/));
    expect(() => manager.create("Valve", { limt: 1 })).toThrow(coded("unknown-field", /Valid: limit/));
    expect(() => manager.create("Valve", { limit: -1 })).toThrow(coded("out-of-range"));
    expect(manager.components).toHaveLength(3);
  });

  test("cannot change once registered", () => {
    const manager = new ComponentManager();
    manager.register(Valve);
    expect(() => manager.register(defineComponent({ name: "Valve" }))).toThrow(coded("duplicate-type"));
    expect(() => (Valve.on.open = () => {})).toThrow(TypeError);
    expect(() => (manager.create(Valve).config.limit = 1)).toThrow(TypeError);
  });

  test("describe themselves as JSON", () => {
    const manager = new ComponentManager();
    manager.register(Valve, { name: "Safety", config: { limit: Infinity } });
    const [safety, valve] = manager.describe();
    expect(safety.config.limit.default).toBe("Infinity");
    expect(valve).toMatchObject({
      name: "Valve",
      config: { limit: { kind: "float", default: 8, min: 0, doc: "Burst pressure, in bar" } },
      states: ["closed", "opening", "open", "destroyed"],
      inputs: { open: { kind: "signal" }, inflow: { kind: "struct", name: "Flow" } },
      outputs: { state: { kind: "string" } },
      timers: ["opened"],
    });
  });
});

test("a clone goes on as its original would, without its wires; reconfiguring keeps the rest", () => {
  const manager = new ComponentManager();
  const valve = manager.create(Valve, { limit: 5 });
  manager.connect(valve, "pressure", manager.create(Relay), "value");
  valve.send("open");
  valve.send("inflow", water(1));
  tick(manager, 100);
  const clone = manager.clone(valve);
  manager.reconfigure(valve, { limit: 6 });
  valve.send("inflow", water(1));
  tick(manager, 20);
  expect(clone).toMatchObject({ state: "open", config: { limit: 5 }, data: { passed: 1 } });
  expect(valve).toMatchObject({ state: "open", config: { limit: 6 }, data: { passed: 2 } });
  expect(manager.connections).toHaveLength(1);
});

test.each([
  ["unknown-slot", (self) => self.send("og", 1), /Valid: go/],
  ["unknown-slot", (self) => self.out.og(1), /Valid: go, state/],
  ["unknown-state", (self) => self.enter("c"), /Valid: a, b/],
  ["unknown-state", (self) => self.is("a", "c"), /Valid: a, b/],
  ["unknown-timer", (self) => self.after(1, "latr"), /Valid: later/],
  ["unknown-timer", (self) => self.cancel("constructor"), /Valid: later/],
  ["unknown-service", (self) => self.use("toString"), /Valid: script/],
  ["bad-argument", (self) => self.after(NaN, "later"), /seconds/],
  ["bad-value", (self) => self.out.go("1"), /Actor.outputs.go/],
  ["tick-in-handler", (_, manager) => manager.tick(), /tick/],
  ["unknown-state", (self, manager) => manager.connect(self, "go", self, "go", { when: "c" }), /Valid: a, b/],
  ["bad-argument", (self, manager) => manager.connect(self, "go", self, "go", { dealy: 1 }), /"delay"/],
  ["foreign-component", (self) => new ComponentManager().remove(self), /Actor #1/],
])("misuse gives the code %s (%#)", (code, misuse, message) => {
  const { manager, actor } = stage();
  expect(() => actor((self) => misuse(self, manager)).send("go", 1)).toThrow(coded(code, message));
});

describe("delivery", () => {
  test("a handler ends before the next starts, and messages keep their order", () => {
    const { actor } = stage();
    const log = [];
    const source = actor((self) => {
      self.out.go(1);
      self.out.go(2);
      log.push("source ends");
    });
    const noting = (name) => (self, value) => (log.push(name + value), self.out.go(value));
    actor(noting("c"), actor(noting("a"), source));
    actor(noting("b"), source);
    source.send("go", 0);
    expect(log).toEqual(["source ends", "a1", "b1", "a2", "b2", "c1", "c2"]);
  });

  test("a throw stops no other delivery, and the outermost call rethrows it", () => {
    const { actor } = stage();
    const source = actor(pass);
    const failure = new Error("broken");
    const heard = vi.fn();
    actor((_, value) => {
      if (value === 1) throw failure;
    }, source);
    actor(heard, source);
    expect(() => source.send("go", 1)).toThrow(failure);
    source.send("go", 2);
    expect(heard).toHaveBeenCalledTimes(2);
  });

  test("runaway feedback names the loop alone, and leaves the manager usable", () => {
    const { manager, actor } = stage();
    const count = (self, value) => value !== 1000 && self.out.go(value + 1);
    const first = actor(count);
    const second = actor(count, first);
    const back = manager.connect(second, "go", first, "go");
    actor(undefined, actor(pass, second));
    first.send("go", 0);
    expect(() => first.send("go", 1001)).toThrow(coded("feedback-loop", /through Actor #1, Actor #2\./));

    manager.disconnect(back);
    const heard = vi.fn();
    actor(heard, second);
    first.send("go", 2000);
    expect(heard).toHaveBeenCalledExactlyOnceWith(expect.anything(), 2002);
  });

  test("a message goes to those wired when it was sent, unless they are removed", () => {
    const { manager, actor } = stage();
    const [kept, removed, late] = [vi.fn(), vi.fn(), vi.fn()];
    const source = actor((self) => {
      self.out.go(1);
      actor(late, self);
      manager.remove(doomed);
      self.remove();
    });
    const doomed = actor(removed, source);
    actor(kept, source);
    source.send("go", 0);
    expect([kept, removed, late].map((handler) => handler.mock.calls.length)).toEqual([1, 0, 0]);
    expect([manager.components.length, manager.connections.length, source.removed]).toEqual([2, 0, true]);
    expect(() => manager.clone(source)).toThrow(coded("removed-component"));
  });

  test("a removed component hears nothing more", () => {
    const { manager, actor } = stage();
    const heard = vi.fn();
    const component = actor(heard);
    component.send("go", 1);
    manager.remove(component);
    for (const value of [2, 3]) component.send("go", value);
    expect(heard).toHaveBeenCalledOnce();
  });

  test("a chain of 100,000 and a hub of 20,000 deliver", () => {
    const { manager, actor } = stage();
    const head = actor(pass);
    let hub = head;
    for (let count = 1; count < 100_000; count++) hub = actor(pass, hub);
    let heard = 0;
    for (let count = 0; count < 20_000; count++) actor(() => heard++, hub);
    head.send("go", 1);
    manager.remove(hub);
    expect([heard, manager.connections.length]).toEqual([20_000, 99_998]);
  });

  test("an observer hears messages and changes of state until it is disposed", () => {
    const manager = new ComponentManager();
    const [valve, relay] = [manager.create(Valve), manager.create(Relay)];
    const connection = manager.connect(valve, "state", relay, "ping");
    const log = [];
    const watch = manager.observe({ onMessage: (event) => log.push(event), onStateChange: (event) => log.push(event) });
    valve.send("open");
    watch.dispose();
    tick(manager, 120);
    expect(log).toEqual([
      { to: valve, input: "open" },
      { component: valve, from: "closed", to: "opening" },
      { to: relay, input: "ping", connection },
    ]);
  });
});

describe("trigger states", () => {
  test("a when wire ignores emissions, and sends the last value on the change", () => {
    const manager = new ComponentManager();
    const [valve, alarm] = [manager.create(Valve), manager.create(Relay)];
    manager.connect(valve, "pressure", alarm, "value", { when: "closed" });
    manager.connect(valve, "pressure", alarm, "value", { when: "opening" });
    manager.connect(valve, "pressure", alarm, "value", { when: "destroyed" });
    valve.send("open");
    for (const pressure of [3, 9, 12]) valve.send("inflow", water(pressure));
    manager.connect(valve, "pressure", alarm, "value", { when: "destroyed" });
    expect(alarm.data.seen).toEqual([0, 9]);
  });

  test("a when wire may be delayed, and disconnected", () => {
    const manager = new ComponentManager();
    const [valve, alarm] = [manager.create(Valve), manager.create(Relay)];
    manager.connect(valve, "outflow", alarm, "ping", { when: "opening", delay: 0.1 });
    const cut = manager.connect(valve, "outflow", alarm, "ping", { when: "opening" });
    expect([manager.disconnect(cut), manager.disconnect(cut)]).toEqual([true, false]);
    valve.send("open");
    tick(manager, 5);
    expect(alarm.data.pings).toBe(0);
    manager.tick();
    expect(alarm.data.pings).toBe(1);
  });
});

describe("time", () => {
  test("after(2) fires on tick 120 at 60 Hz", () => {
    const manager = new ComponentManager({ tickRate: 60 });
    const valve = manager.create(Valve);
    valve.send("open");
    tick(manager, 119);
    expect(valve.state).toBe("opening");
    manager.tick();
    expect(valve.state).toBe("open");
  });

  test("a timer replaces one of its name, and goes with its component", () => {
    const { manager, actor } = stage();
    const fired = [];
    const [kept, removed] = [0, 1].map(() => actor((self, seconds) => self.after(seconds, "later")));
    actor(() => fired.push(manager.ticks), kept, removed);
    for (const timed of [kept, removed]) for (const seconds of [1, 2]) timed.send("go", seconds);
    tick(manager, 30);
    expect(kept.remaining("later")).toBe(1.5);
    manager.remove(removed);
    tick(manager, 200);
    expect(fired).toEqual([120]);
  });

  test("start runs once, after the handler that created it; a new component ticks from the next tick", () => {
    const log = [];
    const manager = new ComponentManager({ tickRate: 50 });
    const Spawner = defineComponent({
      name: "Spawner",
      start: (self) => log.push(`start ${self.id}`),
      tick(self, step) {
        manager.create(Spawner);
        log.push(`tick ${self.id} ${step}`);
      },
    });
    manager.create(Spawner);
    manager.tick();
    manager.clone(manager.get(1));
    expect(log).toEqual(["start 1", "tick 1 0.02", "start 2"]);
  });
});

test("reconfiguring keeps a key that is given as undefined", () => {
  const manager = new ComponentManager();
  const valve = manager.create(Valve, { limit: 3 });
  manager.reconfigure(valve, { limit: undefined });
  expect(valve.config.limit).toBe(3);
});
