import { ComponentManager, defineComponent, defineComposite, t } from "guff/components";
import { expect, test } from "vitest";
import { restoreWhatFits, withMisfits } from "../../../src/editor/file/set-aside.js";
import { nodesOf } from "../../../src/editor/misfit.js";
import { captureIdleGraph } from "../../../src/persistence/capture.js";
import { checkGraph } from "../../../src/persistence/check-graph.js";
import { edit, managerOf } from "../model/fixture.js";

function relay({ take = "take", give = "give", gain = "gain", busy = "busy", tock = "tock", ...more }: any = {}) {
  const { max = 100, type = t.double({ max }), modes = ["slow", "fast"], heard = t.double(), ...rest } = more;
  return defineComponent({
    name: "Relay",
    config: { [gain]: t.double({ max }), mode: t.enum(modes), steps: t.vector(t.double({ max })) },
    data: { heard },
    states: ["idle", busy],
    inputs: { [take]: type, poke: t.signal() },
    outputs: { [give]: t.double({ max }) },
    on: { [take]() {}, poke() {} },
    timers: { [tock]() {} },
    ...rest,
  });
}

const wire = (from, to, more = {}) => ({ from, output: "give", to, input: "take", ...more });
/** It uses everything that `relay` can change, inside composites too. The outer composite comes first. */
const SAVED = reopen(
  checkGraph({
    version: 2,
    composites: [
      { name: "Outer", parts: { pair: { type: "Pair" } }, inputs: { enter: ["pair.in"] } },
      {
        name: "Pair",
        parts: { a: { type: "Relay", config: { gain: 60 } }, b: { type: "Relay" } },
        wires: [{ from: "a.give", to: "b.take", when: "busy" }],
        inputs: { in: ["a.take", "b.take"] },
        outputs: { out: "b.give" },
        config: { level: ["a.gain"] },
      },
    ],
    components: [
      {
        id: 1,
        type: "Relay",
        config: { mode: "fast", steps: [1, 70] },
        state: "busy",
        data: { heard: 3 },
        outputs: { give: 80 },
      },
      { id: 2, type: "Relay" },
      { id: 3, type: "Pair", config: { level: 90 } },
      { id: 4, type: "Outer" },
    ],
    connections: [
      wire(1, 2),
      wire(1, 2, { output: "state", input: "poke" }),
      wire(1, 3, { input: "in", when: "busy", delay: 1 }),
      wire(3, 2, { output: "out", value: 50 }),
      wire(2, 4, { input: "enter" }),
    ],
    pending: [
      { ticks: 5, component: 1, timer: "tock" },
      { ticks: 9, component: 2, input: "take", value: 4 },
    ],
  }),
);

function reopen(graph) {
  const manager = managerOf(graph, [relay()]);
  const { composites, ...rest } = captureIdleGraph(manager);
  return { ...rest, composites: composites.toSorted((a, b) => a.name.localeCompare(b.name)) };
}

function open(definition, saved = SAVED) {
  const manager = new ComponentManager();
  manager.register(definition);
  const { misfits } = restoreWhatFits(manager, structuredClone(saved));
  const editing = edit(manager, { misfits });
  const left = () => editing.view().misfits;
  const save = () => checkGraph(withMisfits(editing.session.authored(), left()));
  function mend(label) {
    const offers = ({ fixes }) => fixes.find((fix) => fix.label === label);
    const { problem, kept } = left().find(offers);
    const group = left().filter((each) => each.problem === problem && each.kept.kind === kept.kind);
    editing.edits.settleMisfits(
      group.map(({ key }) => key),
      offers(group[0]).change,
    );
  }
  return { ...editing, left, save, mend };
}

test.each([
  [{ take: "receive" }, /in-slot "take"/],
  [{ give: "emit" }, /out-slot "give"/],
  [{ max: 10 }, /at most 10, not 70/],
  [{ modes: ["slow"] }, /cannot be "fast"/],
  [{ busy: "working" }, /"busy"/],
  [{ tock: "tick" }, /"tock"/],
  [{ type: t.string() }, /takes string/],
  [{ heard: t.string() }, /must be a string/],
])("after the change %#, a graph opens with its misfits flagged, and saves them back", (change, problem) => {
  expect(() => managerOf(SAVED, [relay(change)])).toThrow();
  const { left, save, edits } = open(relay(change));
  expect(
    left()
      .map((each) => each.problem)
      .join(),
  ).toMatch(problem);
  const [before, after] = [SAVED, reopen(save())];
  expect([after.connections, after.composites, after.pending]).toEqual([
    before.connections,
    before.composites,
    before.pending,
  ]);
  const wholes = ({ components }) => components.slice(0, 3).map(({ config, state, data }) => ({ config, state, data }));
  expect(wholes(after)).toEqual(wholes(before));

  edits.settleMisfits(left().map(({ key }) => key));
  expect(() => managerOf(save(), [relay(change)])).not.toThrow();
  edits.undo();
  expect(reopen(save())).toEqual(after);
});

test("wires follow slots that were renamed at both ends, through composites, in their old order", () => {
  const renamed = relay({ take: "receive", give: "emit", gain: "boost" });
  const { left, save, mend, edits, view } = open(renamed);
  for (const label of ["emit", "receive", "boost"]) {
    while (left().some(({ fixes }) => fixes.some((fix) => fix.label === label))) mend(label);
  }
  expect(left().map(({ kept }) => kept.kind)).toEqual(["progress"]);
  edits.settleMisfits([left()[0].key]);
  const saved = save();
  expect(saved.connections.map(({ output, input }) => `${output} ${input}`)).toEqual([
    "emit receive",
    "state poke",
    "emit in",
    "out receive",
    "emit enter",
  ]);
  expect(saved.composites.find(({ name }) => name === "Pair").parts.a.config).toEqual({ boost: 60 });
  expect(view().nodes[2].config).toEqual({ level: 90 });
  expect(() => managerOf(saved, [renamed])).not.toThrow();
});

test("a kept value gives way to one that is entered, and misfits go with their nodes", () => {
  const { left, edits, view, group, mend } = open(relay({ max: 10 }));
  const of = (node) => left().filter(({ composite, kept }) => !composite && nodesOf(kept).includes(node));
  expect(view().nodes[0].config.steps).toEqual([1, 10]);
  expect(() => group(["1"], "One")).toThrow("Mend or drop that first");
  edits.configure("1", { steps: [1, 10] });
  expect(of("1").map(({ kept }) => kept.kind)).toEqual(["progress"]);
  mend("Send 10");
  expect(view().wires.find(({ from }) => from === "3").value).toBe(10);
  edits.remove(["1"]);
  expect(of("1")).toEqual([]);
  edits.open("3");
  edits.renameComposite("Twins");
  expect(left().flatMap(({ composite }) => composite ?? [])).toEqual(["Twins"]);
});

test("a graph opens after a composite in code has renamed a part and a slot", () => {
  const Relay = relay();
  const Pair = defineComposite({ name: "Pair", parts: { first: Relay, b: Relay }, inputs: { in: "first.take" } });
  const manager = managerOf(undefined, [Pair]);
  const { warnings, misfits } = restoreWhatFits(manager, SAVED);
  expect(warnings[0].message).toMatch('Pair no longer has the Relay "a"');
  expect(misfits.map(({ problem }) => problem)).toEqual(['Pair no longer has the out-slot "out".']);
  expect(manager.connections).toHaveLength(4);
});

test("what a migration renames is no misfit, and damage is still refused", () => {
  const migrate = (saved) => void (saved.renamed = { inputs: { take: "receive" } });
  const { left } = open(relay({ take: "receive", version: 2, migrate, modes: ["slow"] }));
  expect(left().map(({ kept }) => kept)).toEqual([{ kind: "value", node: "1", name: "mode", value: "fast" }]);
  expect(() => open(relay(), { ...SAVED, connections: [wire(1, 99)] })).toThrow("no component with the id 99");
});
