import { expect, onTestFinished, test } from "vitest";
import { framedBy } from "../../../src/editor/ui/canvas/boxes.js";
import { NodeFilter } from "../../../src/editor/ui/canvas/node-filter.js";
import { addFrame, addNote, arrangeSelection, duplicateSelection } from "../../../src/editor/ui/commands.js";
import { edit, HERE } from "../model/fixture.js";

test("a filter follows wires and the selection, and hides nothing that is being worked on", () => {
  const { session, edits, relays, link } = edit();
  const [a, b, c, d, lone] = relays(5);
  const [first] = [link(a, b), link(b, c), link(c, d)];
  const filter = new NodeFilter(session);
  onTestFinished(filter.follow());
  const shown = () => [a, b, c, d, lone].filter(filter.shows);

  filter.show("neighbours");
  expect(shown()).toHaveLength(5);
  session.select([b]);
  session.select([first]);
  expect(shown()).toEqual([a, b, c]);
  session.select([d]);
  expect(shown()).toEqual([c, d]);

  filter.show("wired");
  edits.remove([first]);
  expect(shown()).toEqual([a, b, c, d]);
  filter.show("wired");
  session.select([lone]);
  expect(shown()).toEqual([b, c, d, lone]);
});

test("laying out leaves a frame's nodes in it, and puts the others beneath", () => {
  const { session, edits, view } = edit();
  const keys = [0, 300, 900].map((x) => edits.add("Relay", { x, y: 0 }));
  session.select(keys.slice(0, 2));
  addFrame(session, HERE);
  const [[key, frame]] = view().notes;
  arrangeSelection(session, { fit() {} } as any);
  expect([...framedBy(view(), [key])]).toEqual([...keys.slice(0, 2), key]);
  expect(view().nodes[2].position.y).toBeGreaterThan(frame.y + frame.height);
});

test("a frame is copied with its nodes or alone, in one step", () => {
  const { session, edits, view, relays } = edit();
  const [node] = relays(1);
  session.select([node]);
  addFrame(session, HERE);
  duplicateSelection(session);
  session.select([node, ...session.selection.get()]);
  duplicateSelection(session);
  const xs = () => [Array.from(view().notes.values(), ({ x }) => x), view().nodes.map(({ position }) => position.x)];
  expect(xs()).toEqual([
    [-32, 8, 48],
    [0, 40],
  ]);
  edits.undo();
  expect(xs()).toEqual([[-32, 8], [0]]);
});

test("a note stays with its composite through a new name, and each change to it is undone", () => {
  const { session, edits, view, relays, group } = edit();
  edits.open(group(relays(1), "One"));
  addNote(session, HERE);
  const [key] = session.selection.get();
  edits.changeNote(key, { text: "Inside" });
  edits.renameComposite("Single");
  edits.move(new Map([[key, { x: 5, y: 6 }]]));
  edits.remove([key]);
  edits.undo();
  expect(view().notes.get(key)).toMatchObject({ text: "Inside", x: 5, composite: "Single" });
  edits.close(0);
  expect(view().notes.size).toBe(0);
});

test("taking a part or a slot from a composite says what went outside it", () => {
  const { edits, view, relays, link, group } = edit();
  const [before, a, b, spare, after] = relays(5);
  for (const [from, to] of [
    [before, a],
    [a, b],
    [b, after],
  ])
    link(from, to);
  edits.open(group([a, b, spare], "Pair"));
  const parts = view().nodes.map(({ key }) => key);
  expect(edits.remove([parts[2]])).toBeUndefined();
  expect(edits.remove([parts[0]])).toMatch("removed Pair.take and 1 wire outside Pair.");
  expect(edits.changeSlots({ outputs: { renamed: view().slots.outputs.give } })).toBeUndefined();
  expect(edits.changeSlots({ outputs: {} })).toMatch("removed 1 wire outside Pair.");
});
