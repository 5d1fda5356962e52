import { Clock, Random, Stopwatch } from "guff";
import { expect, test } from "vitest";

test("a clock tells elapsed time and the time between readings", () => {
  let now = 5000;
  const clock = new Clock(() => now);
  now += 250;
  expect(clock.delta()).toBe(0.25);
  now += 500;
  expect([clock.delta(), clock.elapsed]).toEqual([0.5, 0.75]);
});

test("a stopwatch counts only while it runs", () => {
  let now = 0;
  const stopwatch = new Stopwatch(() => now).start();
  now = 1000;
  stopwatch.stop();
  now = 9000;
  stopwatch.start();
  now = 9500;
  expect(stopwatch.elapsed).toBe(1.5);
  stopwatch.reset();
  now = 9750;
  expect(stopwatch.elapsed).toBe(0.25);
});

const draw = (random, count) => Array.from({ length: count }, () => random.next());

test("a seed decides the sequence, and the state continues it", () => {
  expect(draw(new Random(1), 5)).toEqual(draw(new Random(1), 5));
  const firsts = [0, 1, 2, 0.5, 2 ** 32, "cellar"].map((seed) => new Random(seed).next());
  expect(new Set(firsts).size).toBe(firsts.length);

  const random = new Random(3);
  draw(random, 10);
  const copy = Object.assign(new Random(), { state: random.state });
  expect(draw(copy, 5)).toEqual(draw(random, 5));
});

test("integers cover their range evenly, both ends included", () => {
  const random = new Random(7);
  const counts = new Map();
  for (let roll = 0; roll < 60_000; roll++) {
    const face = random.integer(1, 6);
    counts.set(face, (counts.get(face) ?? 0) + 1);
  }
  expect([...counts.keys()].sort((a, b) => a - b)).toEqual([1, 2, 3, 4, 5, 6]);
  for (const count of counts.values()) expect(Math.abs(count - 10_000)).toBeLessThan(400);
  expect(() => random.integer(2, 1)).toThrow(expect.objectContaining({ code: "bad-argument" }));
  expect(() => random.pick([])).toThrow(expect.objectContaining({ code: "bad-argument" }));
});
