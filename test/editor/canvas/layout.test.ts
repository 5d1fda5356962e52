import fc from "fast-check";
import { ComponentManager, defineComponent, t } from "guff/components";
import { expect, test } from "vitest";
import { createSession } from "../../../src/editor/model/create-session.js";
import { freePlace, holds, overlap } from "../../../src/editor/ui/canvas/boxes.js";
import { FlowGraph, handleId, slotName } from "../../../src/editor/ui/canvas/flow-graph.js";
import { arrange, arrangeNewcomers } from "../../../src/editor/ui/canvas/layout.js";
import { NODE_WIDTH, shapeOf } from "../../../src/editor/ui/canvas/node-shape.js";
import { chordOf } from "../../../src/editor/ui/shortcuts.js";

const Relay = defineComponent({
  name: "Relay",
  inputs: { in: t.signal() },
  outputs: { out: t.signal() },
  on: { in() {} },
});
const ORIGIN = { x: 0, y: 0 };

function viewOf(count, links, positions = []) {
  const manager = new ComponentManager({ tickRate: 60 });
  const relays = Array.from({ length: count }, () => manager.create(Relay));
  for (const [from, to] of links) manager.connect(relays[from % count], "out", relays[to % count], "in");
  const session = createSession({ manager });
  const { nodes } = session.graph.get();
  session.edits.move(new Map(positions.map((position, index) => [nodes[index].key, position])));
  const view = session.graph.get();
  session.dispose();
  return view;
}

function overlaps(view, positions) {
  const { height } = shapeOf(view.nodes[0], view.definitions.get("Relay"));
  const points = [...positions.values()];
  return points.filter((a, index) =>
    points.some((b, other) => other > index && Math.abs(a.x - b.x) < NODE_WIDTH && Math.abs(a.y - b.y) < height),
  );
}

test("any graph, with loops or without, is laid out whole and with no node over another", () => {
  const links = fc.array(fc.tuple(fc.nat(), fc.nat()), { maxLength: 40 });
  fc.assert(
    fc.property(fc.integer({ min: 1, max: 25 }), links, (count, pairs) => {
      const view = viewOf(count, pairs);
      const positions = arrange(view, view.nodes, ORIGIN);
      expect(positions.size).toBe(count);
      expect(overlaps(view, positions)).toEqual([]);
    }),
    { seed: 8, numRuns: 20 },
  );
});

test.each([
  ["chain", (index) => [index, index + 1]],
  ["hub", (index) => [0, index + 1]],
  ["ring", (index) => [index * 7, index * 7 + 7]],
])("a %s of 1,000 becomes a block", (_, link) => {
  const view = viewOf(
    1000,
    Array.from({ length: 999 }, (_item, index) => link(index)),
  );
  const positions = arrange(view, view.nodes, ORIGIN);
  const extent = (axis) => Math.max(...Array.from(positions.values(), (point) => point[axis]));
  expect(overlaps(view, positions)).toEqual([]);
  expect(extent("x") / extent("y")).toBeGreaterThan(0.5);
  expect(extent("x") / extent("y")).toBeLessThan(4);
});

test("wires run from left to right", () => {
  const view = viewOf(3, [
    [2, 0],
    [0, 1],
    [1, 0],
  ]);
  const positions = arrange(view, view.nodes, ORIGIN);
  const order = view.nodes.toSorted((a, b) => positions.get(a.key).x - positions.get(b.key).x);
  expect(order).toEqual([view.nodes[2], view.nodes[0], view.nodes[1]]);
});

test("newcomers go below the nodes that have a place, which stay", () => {
  const view = viewOf(2, [], [{ x: 500, y: 700 }]);
  const positions = arrangeNewcomers(view);
  expect([...positions.keys()]).toEqual([view.nodes[1].key]);
  expect(positions.get(view.nodes[1].key).y).toBeGreaterThan(784);
});

test("new nodes cover no others, however full the view is, and stay in it while there is room", () => {
  const view = { x: 0, y: 0, right: 900, bottom: 300 };
  const boxes = [];
  for (let count = 0; count < 20; count++) {
    const height = 80 + 70 * (count % 4);
    const { x, y } = freePlace(view, boxes, { width: NODE_WIDTH, height });
    const box = { x, y, right: x + NODE_WIDTH, bottom: y + height };
    expect(boxes.filter((other) => overlap(other, box))).toEqual([]);
    boxes.push(box);
  }
  expect(boxes.slice(0, 3).every((box) => holds(view, box))).toBe(true);
});

test("selecting one node leaves the others as they were, so that they are not drawn again", () => {
  const view = viewOf(2, [], [ORIGIN, ORIGIN]);
  const graph = new FlowGraph();
  const before = graph.nodes(view, new Set(), new Map());
  const after = graph.nodes(view, new Set([view.nodes[0].key]), new Map());
  expect(after[0].selected).toBe(true);
  expect(after[1]).toBe(before[1]);
});

test.each(['a"b', "%34;", "a\\b ]", "😀"])("the slot %s is safe in a selector, and comes back", (name) => {
  expect(handleId(name)).toMatch(/^[\w%;-]+$/);
  expect(slotName(handleId(name))).toBe(name);
});

test.each([
  [{ key: "z", metaKey: true }, "Ctrl+Z"],
  [{ key: "Z", ctrlKey: true, shiftKey: true }, "Ctrl+Shift+Z"],
  [{ key: "?", shiftKey: true }, "?"],
])("%o is the shortcut %s", (event, chord) => expect(chordOf(event)).toBe(chord));
