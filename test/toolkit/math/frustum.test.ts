import fc from "fast-check";
import { Box3, boxInFrustum, cubeInFrustum, frustumOf, Sphere, sphereInFrustum, Vector3 } from "guff";
import { OrthographicCamera, PerspectiveCamera } from "three";
import { expect, test } from "vitest";

const SEEDED = { seed: 4, numRuns: 2000 };
// An irrational step keeps shapes from touching a plane exactly, where rounding decides.
const between = (min, max) => fc.noBias(fc.integer({ min: min * 100, max: max * 100 })).map((n) => (n * Math.PI) / 314);
const vector = (min, max) => fc.tuple(...Array(3).fill(between(min, max))).map((xyz) => new Vector3(...xyz));
const cameras = fc.tuple(fc.boolean(), vector(-2, 2), vector(-3, 3)).map(([flat, position, rotation]) => {
  const camera = flat ? new OrthographicCamera(-8, 8, 6, -6, 0.5, 12) : new PerspectiveCamera(100, 1.5, 0.5, 12);
  camera.position.copy(position);
  camera.rotation.setFromVector3(rotation);
  return camera;
});

/** The answer from a box's corners in clip space, without any plane. */
function clipCorners(camera, { min, max }) {
  const margins = [0, 1, 2, 3, 4, 5, 6, 7].map((bits) => {
    const corner = new Vector3(...[0, 1, 2].map((axis) => (bits & (1 << axis) ? max : min).getComponent(axis)));
    const view = corner.applyMatrix4(camera.matrixWorldInverse);
    const w = camera.isPerspectiveCamera ? -view.z : 1;
    return [...view.applyMatrix4(camera.projectionMatrix)].flatMap((value) => [w - value * w, w + value * w]);
  });
  if (margins.flat().every((margin) => margin >= 0)) return "inside";
  return margins[0].some((_, side) => margins.every((corner) => corner[side] < 0)) ? "outside" : "crossing";
}

test("boxes and cubes agree with their corners in clip space", () => {
  const seen = new Set();
  const agree = (camera, center, size) => {
    const frustum = frustumOf(camera);
    const box = new Box3().setFromCenterAndSize(center, size);
    const cube = new Box3().setFromCenterAndSize(center, new Vector3().setScalar(size.x));
    seen.add(boxInFrustum(frustum, box));
    expect(boxInFrustum(frustum, box)).toBe(clipCorners(camera, box));
    expect(cubeInFrustum(frustum, center, size.x)).toBe(clipCorners(camera, cube));
  };
  fc.assert(fc.property(cameras, vector(-9, 9), vector(0, 5), agree), SEEDED);
  expect(seen.size).toBe(3);
});

test("a sphere is inside when its outermost points are, and outside when three.js would cull it", () => {
  const seen = new Set();
  const agree = (camera, center, radius) => {
    const frustum = frustumOf(camera);
    const sphere = new Sphere(center, radius);
    const result = sphereInFrustum(frustum, sphere);
    const outermost = frustum.planes.map(({ normal }) => center.clone().addScaledVector(normal, -radius));
    seen.add(result);
    expect(result === "inside").toBe(outermost.every((point) => frustum.containsPoint(point)));
    expect(result === "outside").toBe(!frustum.intersectsSphere(sphere));
  };
  fc.assert(fc.property(cameras, vector(-9, 9), between(0, 3), agree), SEEDED);
  expect(seen.size).toBe(3);
});

test("empty shapes are outside, and one that swallows the frustum crosses it", () => {
  const frustum = frustumOf(new OrthographicCamera());
  const endless = new Box3(new Vector3().setScalar(-Infinity), new Vector3().setScalar(Infinity));
  expect([boxInFrustum(frustum, new Box3()), sphereInFrustum(frustum, new Sphere())]).toEqual(["outside", "outside"]);
  expect([boxInFrustum(frustum, endless), cubeInFrustum(frustum, new Vector3(), 1e6)]).toEqual([
    "crossing",
    "crossing",
  ]);
});
