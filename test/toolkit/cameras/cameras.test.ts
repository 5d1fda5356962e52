import fc from "fast-check";
import { FreeCamera, OrbitCamera, State, TrackingCamera } from "guff";
import { createHeadlessGame } from "guff/node";
import { Group, Object3D, OrthographicCamera, PerspectiveCamera, Vector3 } from "three";
import { expect, test } from "vitest";

const SEEDED = { seed: 4, numRuns: 300 };
const number = (limit) => fc.double({ min: -limit, max: limit, noNaN: true });
const point = fc.tuple(number(50), number(50), number(50)).map((xyz) => new Vector3(...xyz));
const axis = (camera, x, y, z) => new Vector3(x, y, z).applyQuaternion(camera.quaternion);
const near = (...values) => values.map((value) => expect.closeTo(value, 5));

test("a free camera keeps three separate axes in any attitude, straight up included", () => {
  const staysFree = (yaw, pitch, roll) => {
    const rig = new FreeCamera().turn(yaw, pitch, roll);
    const [forward, up, right] = [axis(rig, 0, 0, -1), axis(rig, 0, 1, 0), axis(rig, 1, 0, 0)];
    expect([...axis(rig.turn(0, 0, 1).turn(0, 0, -1), 0, 0, -1)]).toEqual(near(...forward));
    expect([...axis(rig.turn(Math.PI / 2), 0, 0, 1)]).toEqual(near(...right));
    expect([...axis(rig.turn(0, Math.PI / 2), 0, 0, -1)]).toEqual(near(...up));
    expect([...rig.move(0, 0, 2).camera.position]).toEqual(near(...up.multiplyScalar(2)));
  };
  fc.assert(fc.property(number(7), number(7), number(7), staysFree), { ...SEEDED, examples: [[0, Math.PI / 2, 0]] });
});

test("an orbit camera faces its target from its distance, also at the poles", () => {
  const facesTarget = (target, yaw, pitch) => {
    const { camera } = new OrbitCamera({ target, distance: 7 }).orbit(yaw, pitch);
    expect([...axis(camera, 0, 0, -7).add(camera.position)]).toEqual(near(...target));
    expect([...axis(camera, 1, 0, 0)]).toEqual(near(Math.cos(yaw), 0, -Math.sin(yaw)));
  };
  fc.assert(fc.property(point, number(7), number(3), facesTarget), SEEDED);
});

test("a tracking camera is upright and faces its target from anywhere", () => {
  const isUpright = (target, position) => {
    const { camera } = new TrackingCamera({ target, position });
    expect([...axis(camera, 0, 0, -position.distanceTo(target)).add(position)]).toEqual(near(...target));
    expect(axis(camera, 1, 0, 0).y).toBeCloseTo(0);
    expect(axis(camera, 0, 1, 0).y).toBeGreaterThan(-1e-9);
  };
  fc.assert(fc.property(point, point, isUpright), SEEDED);
});

test("straight above its target, a tracking camera keeps its heading", () => {
  const target = new Object3D();
  new Group().add(target).position.x = 3;
  const rig = new TrackingCamera({ target, position: { x: 4, y: 5, z: 0 } });
  rig.update();
  rig.position.x = 3;
  expect([...axis(rig.camera, 0, 0, -1), ...axis(rig.camera, 0, 1, 0)]).toEqual(near(0, -1, 0, -1, 0, 0));
  rig.follow = true;
  expect([...rig.camera.position]).toEqual([6, 5, 0]);
});

test("a change of projection keeps the target's size, and zooming works in both", () => {
  const rig = new OrbitCamera({ pitch: 0, fov: 90 });
  const top = () => new Vector3(0, 2, 0).project(rig.camera).y;
  expect([rig.camera instanceof PerspectiveCamera, top()]).toEqual([true, ...near(0.2)]);
  rig.projection = "orthographic";
  expect([rig.camera instanceof OrthographicCamera, top()]).toEqual([true, ...near(0.2)]);
  rig.height = 8;
  rig.zoom(2);
  expect(top()).toBeCloseTo(1);
});

test.each([
  [() => new FreeCamera(), "moveY", [0, 0, -5]],
  [() => new TrackingCamera({ position: { x: 9, y: 2, z: 0 } }), "moveY", [4, 2, 0]],
  [() => new OrbitCamera({ pitch: 0 }), "moveX", [10 * Math.sin(1.5), 0, 10 * Math.cos(1.5)]],
])("input drives a state's camera: %s", async (create, action, expected) => {
  class Flight extends State {
    rig = (this.camera = create());
    onTick = (step) => this.rig.control(this.input, step);
  }
  using game = await createHeadlessGame({ states: { flight: Flight } });
  game.input.set(action, 1);
  await game.step(60);
  expect([...game.state.camera.position]).toEqual(near(...expected));
});

test.each([{ projection: "ortho" }, { fov: 180 }, { distance: 0 }, { target: [1, 2, 3] }, { minPitch: 2 }, { far: 0 }])(
  "%j is refused by name",
  (options) => {
    const message = expect.stringContaining(Object.keys(options)[0]);
    expect(() => new OrbitCamera(options)).toThrow(expect.objectContaining({ code: "bad-argument", message }));
  },
);
