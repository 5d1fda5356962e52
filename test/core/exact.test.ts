import { exact, Random } from "guff";
import { Euler, Matrix3, Matrix4 } from "three";
import { expect, test } from "vitest";
import { Rotation } from "../../src/world/space/rotation.js";

test.each([
  ["sin", 1000],
  ["cos", 1000],
  ["tan", 1.5],
  ["asin", 1],
  ["acos", 1],
  ["atan", 20],
  ["atan2", 5],
  ["exp", 50],
  ["log", 1e6],
  ["pow", 4],
  ["hypot", 100],
])("%s agrees with Math to 14 digits", (name, range) => {
  const random = new Random(name);
  let worst = 0;
  for (let count = 0; count < 5000; count++) {
    const first = random.float(name === "log" || name === "pow" ? 0 : -range, range);
    const second = random.float(-range, range);
    const wanted = Math[name](first, second);
    worst = Math.max(worst, Math.abs(exact[name](first, second) - wanted) / Math.max(1, Math.abs(wanted)));
  }
  expect(worst).toBeLessThan(1e-14);
});

test("edges", () => {
  expect([exact.sin(0), exact.cos(0), exact.sin(Math.PI / 2), exact.cos(Math.PI)]).toEqual([0, 1, 1, -1]);
  expect([exact.atan2(0, 0), exact.atan2(0, -1), exact.atan2(-2, 0)]).toEqual([0, Math.PI, -Math.PI / 2]);
  expect([exact.pow(-2, 3), exact.pow(0, 0.5), exact.log(0), exact.exp(1e9)]).toEqual([-8, 0, -Infinity, Infinity]);
  expect([exact.sin(Infinity), exact.log(-1), exact.asin(2), exact.exp(NaN)]).toEqual([NaN, NaN, NaN, NaN]);
  expect(exact.wrapAngle(7)).toBeCloseTo(7 - 2 * Math.PI, 14);
});

test("bodies turn as three.js draws them", () => {
  const drawn = new Matrix3().setFromMatrix4(new Matrix4().makeRotationFromEuler(new Euler(0.3, 2, -1, "YXZ")));
  const { toWorld } = new Rotation().set({ pitch: 0.3, yaw: 2, roll: -1 });
  expect(toWorld.elements).toEqual(drawn.elements.map((value) => expect.closeTo(value, 14)));
});
