import { expect, test } from "vitest";
import { SpikeFilter } from "../../../src/toolkit/input/spike-filter.js";

function turnOf(moves, pause = 16) {
  const spikes = new SpikeFilter();
  return moves.reduce((sum, x, index) => sum + spikes.filter({ x, y: 0 }, index * pause).x, 0);
}

test.each([
  ["first", [900, 3, 4], 7],
  ["in the middle, again and again", [3, 4, -700, 5, 6, 400, 2], 20],
  ["there and back", [3, 800, -800, 4], 7],
  ["last", [3, 4, 600], 7],
])("a huge move that comes %s is dropped", (_, moves, turn) => {
  expect(turnOf(moves)).toBe(turn);
});

test.each([[[40, 120, 300, 600, 300, 20]], [[0, 500, 450, 100]], [[2, -400, -400, -400]]])(
  "the flick %j loses nothing",
  (moves) => expect(turnOf(moves)).toBe(moves.reduce((sum, x) => sum + x)),
);

test("two huge moves with a rest between them are two spikes", () => {
  expect(turnOf([600, 600], 1000)).toBe(0);
});
