import fc from "fast-check";
import { expect, test } from "vitest";
import { Loop } from "../../src/app/loop.js";

function countingLoop(options = {}) {
  const seen = { ticks: 0, delta: 0, alpha: 0, held: false };
  const cycles = {
    isHeld: () => seen.held,
    tick: () => seen.ticks++,
    update: (delta) => (seen.delta = delta),
    render: (alpha) => (seen.alpha = alpha),
  };
  const loop = new Loop(cycles, options);
  loop.frame(0);
  return { loop, seen };
}

test.each([24, 30, 60, 144, 240])("a second at %i fps is 60 ticks", (fps) => {
  const { loop, seen } = countingLoop();
  for (let frame = 1; frame <= fps; frame++) loop.frame((frame * 1000) / fps);
  expect(seen.ticks).toBe(60);
});

test("ticks and alpha together account for all the time that passed", () => {
  const property = fc.property(fc.array(fc.double({ min: 0, max: 90, noNaN: true })), (frames) => {
    const { loop, seen } = countingLoop();
    let now = 0;
    for (const length of frames) {
      loop.frame((now += length));
      expect(seen.alpha).toBeLessThan(1);
      expect(seen.ticks + seen.alpha).toBeCloseTo((now * 60) / 1000, 4);
    }
  });
  fc.assert(property, { seed: 1 });
});

test("a long frame runs a capped number of ticks and drops the rest", () => {
  const { loop, seen } = countingLoop({ tickRate: 50, maxTicksPerFrame: 4 });
  loop.frame(10_000);
  expect(seen).toMatchObject({ ticks: 4, delta: 0.08 });
  loop.frame(10_020);
  expect(seen.ticks).toBe(5);
});

test("time that was skipped or held is never made up", () => {
  const { loop, seen } = countingLoop({ tickRate: 50 });
  loop.skipAhead();
  loop.frame(60_000);
  seen.held = true;
  loop.frame(60_080);
  expect(seen).toMatchObject({ ticks: 0, alpha: 1 });
  seen.held = false;
  loop.frame(60_100);
  expect(seen.ticks).toBe(1);
});
