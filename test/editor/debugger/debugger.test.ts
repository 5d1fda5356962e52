import { afterEach, beforeEach, describe, expect, onTestFinished, test, vi } from "vitest";
import { ComponentManager, defineComponent, defineComposite, t } from "../../../src/entry/components.js";
import { createDebugger } from "../../../src/editor/debugger/create-debugger.js";
import { History } from "../../../src/editor/debugger/history.js";
import type { DebuggerOptions } from "../../../src/editor/debugger/options.js";
import { createSession } from "../../../src/editor/model/create-session.js";
import type { GraphView } from "../../../src/editor/session.js";

const Door = defineComponent({
  name: "Door",
  states: ["closed", "open"],
  data: { ticks: t.integer(), heard: t.vector(t.integer()), friend: t.ref() },
  inputs: { open: t.signal(), hear: t.integer({ max: 1000 }), meet: t.ref(), fail: t.signal() },
  outputs: { say: t.integer() },
  on: {
    open(self) {
      self.enter("open");
      self.after(0.5, "close");
    },
    hear: (self, number) => void self.data.heard.push(number),
    meet: (self, other) => void (self.data.friend = other),
    fail() {
      throw new Error("Jammed");
    },
  },
  timers: { close: (self) => self.enter("closed") },
  tick(self) {
    self.data.ticks++;
  },
});

const Pair = defineComposite({
  name: "Pair",
  parts: { left: Door, right: Door },
  inputs: { hear: ["left.hear", "right.hear"], open: "left.open" },
  outputs: { say: "right.say" },
  state: "left",
});

/** Two doors and a pair: `a.say` goes to `b` by wire 0 and to `pair` by wire 1, and `pair.say` to `a`. */
function build() {
  const manager = new ComponentManager();
  const [a, b, pair] = [manager.create(Door), manager.create(Door), manager.create(Pair)];
  manager.connect(a, "say", b, "hear");
  manager.connect(a, "say", pair, "hear");
  manager.connect(pair, "say", a, "hear");
  return { manager, components: new Map(Object.entries({ a, b, pair })) };
}

function setUp(options: Partial<DebuggerOptions> = {}) {
  let live = build();
  const keys = new Map([...live.components].map(([key, { id }]) => [id, key]));
  const view = {
    nodes: [...keys.values()].map((key) => ({ key, name: key })),
    wires: live.manager.connections.map((wire, index) => {
      return { ...wire, key: `wire${index}`, from: keys.get(wire.from.id), to: keys.get(wire.to.id) };
    }),
  } as unknown as GraphView;
  const debug = createDebugger({
    manager: () => live.manager,
    graph: { get: () => view, subscribe: () => () => {} },
    componentOf: (key) => live.manager.get(live.components.get(key)!.id),
    reset: () => (live = build()),
    ...options,
  });
  onTestFinished(() => debug.dispose());
  const step = (ticks: number) => Array.from({ length: ticks }, () => debug.step());
  const lines = () => debug.status.get().log.map(({ text }) => text);
  return { debug, step, lines, manager: live.manager };
}

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

describe("the editor's debugger", () => {
  test("starts paused, and runs in real time until it is paused again", () => {
    const { debug, manager } = setUp();
    vi.advanceTimersByTime(1000);
    expect(manager.ticks).toBe(0);
    debug.resume();
    vi.advanceTimersByTime(1010);
    debug.pause();
    vi.advanceTimersByTime(1000);
    expect(debug.status.get()).toMatchObject({ paused: true, tick: 60 });
  });

  test("shows state, data, timers, wires and the log as they were at a past tick", () => {
    const { debug, step, lines } = setUp();
    debug.send("b", "input", "open");
    step(15);
    debug.send("a", "output", "say", 7);
    step(20);

    debug.scrub(14);
    const data = { ticks: 14, heard: [], friend: null };
    expect(debug.node("b").get()).toEqual({ state: "open", data, timers: { close: 16 / 60 } });
    expect(debug.wire("wire0").get()).toBeUndefined();
    expect(lines()).toEqual(["→ b.open", "b is open (was closed)"]);

    debug.step();
    expect(debug.status.get()).toMatchObject({ viewing: 15, tick: 35 });
    expect(debug.node("b").get()!.data.heard).toEqual([7]);
    expect(debug.wire("wire0").get()).toEqual({ count: 1, value: 7 });

    debug.scrub(undefined);
    expect(debug.node("b").get()).toMatchObject({ state: "closed", data: { ticks: 35 } });
  });

  test("counts a message into a composite once, and emits from a composite's slot", () => {
    const { debug, lines } = setUp();
    debug.send("a", "output", "say", 1);
    debug.send("pair", "output", "say", 2);
    expect(debug.wire("wire1").get()).toEqual({ count: 1, value: 1 });
    expect(lines()).toEqual(["a.say → b.hear: 1", "a.say → pair.hear: 1", "pair.say → a.hear: 2"]);
  });

  test("breaks on the very tick that a state is entered, and keeps its breakpoints through a reset", () => {
    const { debug } = setUp();
    debug.toggleBreakpoint({ node: "pair", state: "closed" });
    for (let run = 0; run < 2; run++) {
      debug.send("pair", "input", "open");
      debug.resume();
      vi.advanceTimersByTime(2000);
      expect(debug.status.get()).toMatchObject({ paused: true, tick: 30, stoppedBy: "pair/left entered closed" });
      debug.reset!();
      expect(debug.status.get()).toMatchObject({ tick: 0, stoppedBy: undefined, log: [] });
    }
  });

  test("breaks on a wire, until that is toggled off", () => {
    const { debug } = setUp();
    for (const paused of [true, false]) {
      debug.toggleBreakpoint({ wire: "wire0" });
      debug.resume();
      debug.send("a", "output", "say", 1);
      expect(debug.status.get().paused).toBe(paused);
    }
  });

  test("refuses a bad value, but logs a handler's error and stops", () => {
    const { debug, lines } = setUp();
    expect(() => debug.send("a", "input", "hear", 1001)).toThrow(/at most 1000/);
    expect(() => debug.send("a", "input", "haer", 1)).toThrow(/no input "haer"/);
    expect(() => debug.send("a", "output", "state", "ajar")).toThrow(/no state "ajar"/);
    debug.resume();
    debug.send("a", "input", "fail");
    expect(debug.status.get()).toMatchObject({ paused: true, stoppedBy: "Error: Jammed" });
    expect(lines()).toEqual(["→ a.fail", "Error: Jammed"]);
  });

  test("takes a reference as a node's key", () => {
    const { debug, manager } = setUp();
    debug.send("a", "input", "meet", "b");
    expect(manager.components[0].data.friend).toBe(manager.components[1]);
    expect(debug.node("a").get()!.data.friend).toBe("b");
  });

  test("tells listeners twenty times a second, and only of changes", () => {
    const { debug } = setUp();
    const [busy, idle] = [vi.fn(), vi.fn()];
    debug.node("a").subscribe(busy);
    debug.node("pair").subscribe(idle);
    debug.resume();
    vi.advanceTimersByTime(1000);
    expect([busy.mock.calls.length, idle.mock.calls.length]).toEqual([20, 0]);
    debug.dispose();
    expect(vi.getTimerCount()).toBe(0);
  });

  test("follows a game's own ticks, and lets the game go on when it closes", () => {
    const control = { paused: false, pause: () => (control.paused = true), resume: () => (control.paused = false) };
    const { debug, manager } = setUp({ control: Object.assign(control, { step() {} }) });
    for (let tick = 0; tick < 10; tick++) manager.tick();
    debug.scrub(4);
    expect([control.paused, debug.node("a").get()!.data.ticks]).toEqual([true, 4]);
    debug.dispose();
    expect(control.paused).toBe(false);
  });

  test("keeps ten seconds, the last lines of the log and the start of a long list", () => {
    const { debug, step, lines } = setUp();
    for (let number = 0; number < 300; number++) debug.send("a", "input", "hear", number);
    step(700);
    debug.scrub(0);
    expect(debug.status.get()).toMatchObject({ oldest: 100, viewing: 100 });
    const { ticks, heard } = debug.node("a").get()!.data as { ticks: number; heard: number[] };
    expect([ticks, heard.length, Object.keys(heard).length]).toEqual([100, 300, 50]);
    expect([lines().length, lines().at(-1)]).toEqual([200, "→ a.hear: 299"]);
  });

  test("searches all of a busy log that it holds, and says why an old tick cannot be shown", () => {
    const { debug, step } = setUp();
    debug.send("b", "input", "open");
    for (let number = 0; number < 1000; number++) debug.send("a", "input", "hear", number);
    step(700);
    const found = (search) => debug.searchLog({ text: "", most: 200, ...search }).get();
    expect(found({ text: "B IS OPEN" })).toMatchObject([{ tick: 0, text: "b is open (was closed)" }]);
    expect(found({ keys: ["b"] })).toHaveLength(3);
    expect(found({ text: "hear", most: 2000 })).toHaveLength(1000);

    expect(() => debug.showTick(0)).toThrow("Tick 0 is no longer held. The editor holds the last 10 seconds");
    expect(debug.status.get().viewing).toBeUndefined();
    debug.showTick(100);
    expect(debug.status.get().viewing).toBe(100);
  });

  test("forgets the oldest ticks first when changes are too many", () => {
    const history = new History<object, number>({ ticks: 1000, changes: 100 }, 0);
    const subjects = Array.from({ length: 10 }, () => ({}));
    for (let tick = 0; tick <= 50; tick++) for (const subject of subjects) history.record(subject, tick, tick);
    expect(history.oldest).toBe(40);
    expect([39, 40, 50].map((tick) => history.at(subjects[3], tick))).toEqual([undefined, 40, 50]);
  });
});

describe("the debugger in a session", () => {
  function open() {
    const session = createSession({ manager: build().manager, host: {} });
    onTestFinished(() => session.dispose());
    return { ...session, ...session.graph.get() };
  }

  test("keeps a wire's breakpoint when the wire is changed", () => {
    const { debug, edits, nodes, wires } = open();
    debug.toggleBreakpoint({ wire: wires[0].key });
    edits.changeWire(wires[0].key, { delay: 0.25 });
    debug.send(nodes[0].key, "output", "say", 3);
    debug.resume();
    vi.advanceTimersByTime(1000);
    expect(debug.status.get()).toMatchObject({ paused: true, tick: 15 });
  });

  test("breaks inside a composite after a reset, and in its other use", () => {
    const { debug, edits, graph, nodes, ...session } = open();
    const uses = [nodes[2].key, edits.add("Pair", { x: 0, y: 0 })];
    debug.toggleBreakpoint({ node: nodes[0].key, state: "open" });
    edits.open(uses[0]);
    expect(graph.get().uses).toEqual(["Pair 1"]);
    debug.toggleBreakpoint({ node: graph.get().nodes[0].key, state: "open" });
    const stopFor = (node, opened) => {
      debug.reset!();
      edits.close(0);
      const component = session.componentOf(node)!;
      if (opened) edits.open(opened);
      component.send("open");
      return debug.status.get().stoppedBy;
    };
    edits.close(0);
    expect(stopFor(uses[0], uses[1])).toBe("Pair 1/left entered open");
    expect(graph.get().uses).toEqual(["Pair 2"]);
    expect(stopFor(uses[1], uses[1])).toBe("left entered open");
    expect(stopFor(uses[1], undefined)).toBe("Pair 2/left entered open");
    expect(stopFor(nodes[0].key, uses[0])).toBe("Door 1 entered open");
    expect(stopFor(nodes[1].key, undefined)).toBeUndefined();
  });

  test("shows the past inside a composite, and breaks there from outside", () => {
    const { debug, edits, graph, nodes } = open();
    debug.send(nodes[2].key, "input", "open");
    for (let tick = 0; tick < 10; tick++) debug.step();
    debug.scrub(5);
    edits.open(nodes[2].key);
    const left = graph.get().nodes.find(({ name }) => name === "left")!.key;
    expect(debug.node(left).get()).toMatchObject({ state: "open", data: { ticks: 5 } });

    debug.toggleBreakpoint({ node: left, state: "closed" });
    edits.close(0);
    debug.resume();
    vi.advanceTimersByTime(1000);
    expect(debug.status.get()).toMatchObject({ paused: true, tick: 30 });
  });
});
