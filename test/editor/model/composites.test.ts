import { expect, test } from "vitest";
import { defineComposite } from "../../../src/entry/components.js";
import { codeOf, edit, HERE, managerOf, Relay } from "./fixture.js";

/** source > Pair (x2 > x3) > sink */
function withPair() {
  const editor = edit();
  const [source, a, b, sink] = editor.relays(4);
  editor.edits.configure(a, { gain: 2, peer: sink });
  editor.edits.configure(b, { gain: 3 });
  editor.link(source, a);
  editor.link(a, b);
  editor.link(b, sink);
  const pair = editor.group([a, b], "Pair");
  const result = () => {
    const manager = managerOf(editor.session.authored());
    manager.get(Number(source))!.send("take", 1);
    return manager.get(Number(sink))!.data.heard;
  };
  return { ...editor, source, sink, pair, result };
}

test("a composite does what its nodes did, and its references become its config", () => {
  const { view, result, sink, pair, live, session } = withPair();
  expect(result()).toEqual([6]);
  expect(view().nodes.at(-1)).toMatchObject({ type: "Pair", config: { peer: sink }, position: { x: 100, y: 0 } });
  expect(live(pair).parts.relay.config.peer).toBe(live(sink));
  expect(session.keyOf(live(pair).parts.relay)).toBe(pair);
  expect(Object.keys(session.layout().composites.Pair)).toEqual(["relay", "relay2"]);
});

test("an edit inside changes every use, and its undo goes back inside", () => {
  const { edits, view, result, pair, live } = withPair();
  const second = edits.add("Pair", HERE);
  edits.open(pair);
  edits.configure(view().nodes[1].key, { gain: 10 });
  expect(live(view().nodes[1].key).config.gain).toBe(10);
  expect(codeOf(() => edits.add("Pair", HERE))).toBe("composite-cycle");
  edits.close(0);
  expect(live(second).parts.relay2.config.gain).toBe(10);
  expect(result()).toEqual([20]);
  edits.undo();
  expect(view().path).toEqual(["Pair"]);
  expect(result()).toEqual([6]);
  edits.undo();
  edits.undo();
  expect(view().definitions.has("Pair")).toBe(false);
});

test("nesting leads the outer slots through, and wires follow a renamed slot", () => {
  const { edits, view, result, pair, group } = withPair();
  edits.open(pair);
  const parts = view().nodes.map((node) => node.key);
  edits.open(group(parts, "Core"));
  expect(view().path).toEqual(["Pair", "Core"]);
  const { inputs, outputs } = view().slots!;
  edits.changeSlots({ inputs: { feed: inputs.take }, outputs: { product: outputs.give } });
  expect(result()).toEqual([6]);

  edits.remove([view().nodes[0].key]);
  edits.close(0);
  expect(view().wires).toHaveLength(1);
  expect(view().nodes.at(-1)!.config).toEqual({});
  edits.undo();
  expect(result()).toEqual([6]);
});

test("a composite from a save can be changed, and one from code cannot", () => {
  const { session, pair } = withPair();
  const Coded = defineComposite({ name: "Coded", parts: { only: Relay } });
  const { edits, view, relays } = edit(managerOf(session.authored(), [Relay, Coded]));
  edits.open(pair);
  relays(1);
  expect(view().nodes.map((node) => node.name)).toEqual(["relay", "relay2", "relay3"]);
  edits.close(0);
  edits.open(edits.add("Coded", HERE));
  expect(view().nodes[0].locked).toMatch(/defined in code/);
  expect(codeOf(() => relays(1))).toBe("locked");
});

test("refuses a composite that would lose a wire or a reference, or take a name", () => {
  const { edits, group, source, sink } = withPair();
  expect(codeOf(() => edits.makeComposite([source], "Bare", { inputs: {}, outputs: {} }))).toBe("bad-edit");
  expect(codeOf(() => group([sink], "Target"))).toBe("bad-edit");
  expect(codeOf(() => group([source], "Relay"))).toBe("duplicate-type");
});
