import fc from "fast-check";
import { expect, test } from "vitest";
import { defineComponent, GuffError } from "../../../src/entry/components.js";
import { captureIdleGraph } from "../../../src/persistence/capture.js";
import { edit, Fuse, HERE, managerOf, Relay } from "./fixture.js";

/** In mid-flight, with a composite and a placeholder. */
function firstGraph() {
  const Lost = defineComponent({ name: "Lost", start: (self) => self.after(1, "go"), timers: { go() {} } });
  const { edits, relays, link, group, live, manager } = edit(managerOf(undefined, [Relay, Fuse, Lost]));
  const [a, b, c, d] = relays(4);
  edits.changeWire(link(a, b), { delay: 1 });
  link(b, c);
  link(c, d);
  edits.configure(a, { peer: d });
  group([b, c], "Pair");
  edits.connect({ from: edits.add("Lost", HERE), output: "state", to: a, input: "poke" });
  edits.add("Fuse", HERE);
  live(a).send("take", 7);
  manager.tick();
  return captureIdleGraph(manager);
}

const pick = (items, number) => items[number % items.length];

function actions({ edits, view, group }, a, b) {
  const { nodes, wires, definitions, slots } = view();
  const [one, other] = [a, b].map((number) => pick(nodes, number) ?? { key: "none" });
  const slotOf = (node, side, number) => pick(Object.keys(definitions.get(node.type)?.[side] ?? {}), number) ?? "none";
  const ends = { from: one.key, output: slotOf(one, "outputs", b), to: other.key, input: slotOf(other, "inputs", a) };
  const wire = pick(wires, a)?.key ?? "none";
  return {
    add: () => edits.add(pick([...definitions.keys()], a), { x: a, y: b }),
    remove: () => edits.remove([b % 2 ? one.key : wire]),
    move: () => edits.move(new Map([[one.key, { x: a, y: b }]])),
    configure: () => edits.configure(one.key, pick([{ gain: b }, { peer: other.key }, { seconds: b }], a + b)),
    connect: () => edits.connect(ends),
    changeWire: () => edits.changeWire(wire, b % 2 ? { when: "busy" } : { delay: b }),
    paste: () => edits.paste(edits.copy([one.key, other.key]), HERE),
    group: () => group([one.key, other.key], `Group${a}`),
    addSlot: () => edits.changeSlots({ ...slots, inputs: { [`in${a % 2}`]: [`${other.key}.${ends.input}`] } }),
    expose: () => edits.changeSlots({ config: { [`key${a % 2}`]: [`${other.key}.gain`] }, state: one.key }),
    rename: () => edits.renameComposite(`Group${a}`),
    help: () => edits.documentComposite(`Help ${a}`),
    discard: () => edits.removeComposite(pick(view().unused, a)),
    open: () =>
      edits.open(
        pick(
          nodes.filter(({ type }) => definitions.get(type)?.composite),
          a,
        )?.key,
      ),
    close: () => edits.close(a % 2),
    undo: () => edits.undo(),
    redo: () => edits.redo(),
  };
}

const KINDS = [
  ..."add remove move configure connect changeWire paste undo redo".split(" "),
  ..."group addSlot expose rename help discard open close".split(" "),
];
const number = fc.integer({ min: 0, max: 50 });
const script = fc.array(fc.tuple(fc.constantFrom(...KINDS), number, number), { maxLength: 50, size: "max" });

/** What a manager holds, apart from the order of unrelated things and the ids of parts. */
function outline(manager) {
  const { components, composites } = captureIdleGraph(manager);
  const wholes = components.filter((each) => each.parent === undefined).sort((a, b) => a.id - b.id);
  const wires = manager.connections.map((wire) => ({ ...wire, from: wire.from.id, to: wire.to.id }));
  const parts = components.map(({ type, part }) => `${type} ${part}`).sort();
  return { composites, wholes, parts, wires: wires.sort((a, b) => a.from - b.from) };
}

test("any edits, all undone, give the first graph, and redone the last", () => {
  const first = firstGraph();
  const done = new Set();
  const property = fc.property(script, (steps) => {
    const editor = edit(managerOf(first));
    const { edits, view, session, manager } = editor;
    const state = () => {
      const graph = session.authored();
      expect(outline(manager)).toEqual(outline(managerOf(graph)));
      return { graph, layout: session.layout() };
    };
    for (const [kind, a, b] of steps) {
      const before = view();
      try {
        actions(editor, a, b)[kind]();
        done.add(kind);
      } catch (error) {
        if (!(error instanceof GuffError)) throw error;
        expect(view()).toBe(before);
      }
    }
    while (view().redo) edits.redo();
    const last = state();
    while (view().undo) edits.undo();
    expect(state()).toEqual({ graph: first, layout: { nodes: {}, composites: {} } });
    while (view().redo) edits.redo();
    expect(state()).toEqual(last);
  });
  fc.assert(property, { seed: 8, numRuns: 60 });
  expect(done).toEqual(new Set(KINDS));
});
