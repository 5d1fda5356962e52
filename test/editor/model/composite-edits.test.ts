import { expect, test } from "vitest";
import { defineComposite } from "../../../src/entry/components.js";
import { codeOf, edit, HERE, managerOf, Relay } from "./fixture.js";

/** A source wired to both parts of a Pair, which is open. */
function insidePair() {
  const editor = edit();
  const { edits, view } = editor;
  const [source, a, b] = editor.relays(3);
  editor.link(source, a);
  editor.link(source, b);
  const pair = editor.group([a, b], "Pair");
  const spare = edits.add("Pair", HERE);
  edits.open(pair);
  const [first, second] = view().nodes.map(({ key }) => key);
  const load = () => managerOf(editor.session.authored());
  return { ...editor, source, pair, spare, first, second, load };
}

test("each use sets a shown config key, keeps it through a renaming, and else follows the part", () => {
  const { edits, view, pair, spare, first, load } = insidePair();
  const gains = () => [pair, spare].map((key) => load().get(Number(key)).parts.relay.config.gain);
  edits.changeSlots({ config: { gain: [`${first}.gain`] } });
  edits.close(0);
  expect(view().nodes.at(-1).config).toEqual({ gain: 1 });
  edits.configure(pair, { gain: 5 });
  edits.open(pair);
  edits.configure(first, { gain: 2 });
  expect(gains()).toEqual([5, 2]);
  edits.changeSlots({ config: { power: [`${first}.gain`] } });
  expect(gains()).toEqual([5, 2]);
  edits.changeSlots({ config: {} });
  expect(gains()).toEqual([2, 2]);
  edits.undo();
  expect(gains()).toEqual([5, 2]);
  expect(() => edits.configure(first, { peer: first })).toThrow("Add the key to Pair's config");
  expect(codeOf(() => edits.changeSlots({ config: { mixed: [`${first}.gain`, `${first}.note`] } }))).toBe(
    "type-mismatch",
  );
});

test("it shows a part's state, which cannot go while a wire waits for it", () => {
  const { edits, live, source, pair, first } = insidePair();
  edits.changeSlots({ state: first });
  edits.close(0);
  live(source).send("take", 1);
  expect(live(pair).state).toBe("busy");
  edits.changeWire(edits.connect({ from: pair, output: "state", to: source, input: "poke" }), { when: "busy" });
  edits.open(pair);
  expect(codeOf(() => edits.changeSlots({ state: undefined }))).toBe("unknown-state");
  expect(codeOf(() => edits.changeSlots({ state: source }))).toBe("bad-edit");
});

test("config and state can be chosen as it is made", () => {
  const { edits, relays, live } = edit();
  const [a, peer] = relays(2);
  edits.configure(a, { gain: 4, peer });
  const config = { power: [`${a}.gain`], friend: [`${a}.peer`] };
  const solo = live(edits.makeComposite([a], "Solo", { inputs: {}, outputs: {}, config, state: a }));
  expect([solo.state, solo.config]).toEqual(["idle", { power: 4, friend: live(peer) }]);
});

test("an in-slot that takes another's name keeps its wires, and delivers once", () => {
  const { edits, source, pair, spare, first, second, load } = insidePair();
  edits.close(0);
  edits.connect({ from: source, output: "give", to: spare, input: "take2" });
  edits.open(pair);
  edits.changeSlots({ inputs: { take: [`${first}.take`, `${second}.take`] } });
  const manager = load();
  manager.get(Number(source)).send("take", 7);
  expect([pair, spare].map((key) => manager.get(Number(key)).parts.relay2.data.heard)).toEqual([[7], [7]]);
});

test("a new name and help text reach every use, and keep the wires and positions", () => {
  const { edits, view, session, group, pair, spare, load } = insidePair();
  edits.close(0);
  group([spare], "Outer");
  edits.open(pair);
  const [graph, layout] = [session.authored(), session.layout()];
  for (const name of ["Relay", "Outer"]) expect(codeOf(() => edits.renameComposite(name))).toBe("duplicate-type");
  expect(codeOf(() => edits.renameComposite(" "))).toBe("bad-edit");
  edits.renameComposite("v1.2/Twin");
  edits.documentComposite("Two relays");
  expect(view().path).toEqual(["v1.2/Twin"]);
  expect(session.layout().composites["v1.2/Twin"]).toEqual(layout.composites.Pair);
  expect(JSON.stringify(session.authored())).not.toContain("Pair");
  expect(load().describe()).toContainEqual(expect.objectContaining({ name: "v1.2/Twin", doc: "Two relays" }));
  expect(load().connections).toHaveLength(2);
  edits.undo();
  edits.undo();
  expect([session.authored(), session.layout()]).toEqual([graph, layout]);
});

test("only an unused composite can be deleted", () => {
  const { edits, view, session, group, pair, spare } = insidePair();
  edits.close(0);
  edits.remove([pair, group([spare], "Outer")]);
  const graph = session.authored();
  expect(view().unused).toEqual(["Outer"]);
  expect(codeOf(() => edits.removeComposite("Pair"))).toBe("bad-edit");
  edits.removeComposite("Outer");
  edits.removeComposite("Pair");
  expect(session.authored().composites).toEqual([]);
  edits.undo();
  edits.undo();
  expect(session.authored()).toEqual(graph);
});

test("what code defines or names stays as it is", () => {
  const { session, pair } = insidePair();
  const Fixed = defineComposite({ name: "Fixed", parts: { pair: "Pair" } });
  const { edits, view } = edit(managerOf(session.authored(), [Relay, Fixed]));
  expect(view().unused).toEqual([]);
  expect(codeOf(() => edits.removeComposite("Fixed"))).toBe("locked");
  edits.open(pair);
  expect(codeOf(() => edits.renameComposite("Twin"))).toBe("locked");
  edits.close(0);
  edits.open(edits.add("Fixed", HERE));
  expect(view().fixed).toContain("defined in code");
  expect(codeOf(() => edits.documentComposite("Mine"))).toBe("locked");
});

test("a pasted composite whose name is taken arrives under another, at every depth", () => {
  function nested(count) {
    const editor = edit();
    const outer = editor.group([editor.group(editor.relays(count), "Pair")], "Outer");
    return { ...editor, text: editor.edits.copy([outer]) };
  }
  const [{ text }, { edits, live, text: own }] = [nested(2), nested(3)];
  const paste = (copied) => {
    const { type, parts } = live(edits.paste(copied, HERE)[0]);
    return [type, parts.pair.type, Object.keys(parts.pair.parts).length];
  };
  expect([text, own, text].map(paste)).toEqual([
    ["Outer2", "Pair2", 2],
    ["Outer", "Pair", 3],
    ["Outer2", "Pair2", 2],
  ]);

  const plain = edit(managerOf(undefined, [Relay, defineComposite({ name: "Outer", parts: { only: Relay } })]));
  expect(plain.live(plain.edits.paste(text, HERE)[0]).type).toBe("Outer2");
});
