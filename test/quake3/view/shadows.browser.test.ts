import { defineEntity, Player } from "guff";
import { loadWorld, WorldView } from "guff/quake3";
import * as THREE from "three";
import { expect, test } from "vitest";
import { SHADOW_CELLS } from "../../../src/quake3/view/lights/shadow-chunk.js";
import { buildLevel, room } from "../../support/levels.js";
import { expectColor } from "./expect-color.js";
import { flat, openLevel, Stage, wall } from "./stage.js";

const SCRIPT = "scripted\n{\n{\nmap $lightmap\n}\n{\nmap white\ntcMod scroll 1 0\nblendFunc filter\n}\n}";
const ASSETS = { "white.tga": flat(255, 255, 255), "scripts/a.shader": SCRIPT };
const BLACK = [0, 0, 0];
const dark = (plan) => buildLevel({ lighting: () => [0, 0, 0], ...plan });

// The wall is 2 m ahead. Light from (1, 0, -1) meets its middle by way of the blocker, which hides nothing of that from the camera.
const BLOCKER = { min: [12, 44, -4], max: [20, 52, 4], texture: "white" };
const LIGHTS = {
  point: () => new THREE.PointLight("red", 2),
  spot: () => new THREE.SpotLight("red", 2, 0, 0.9),
  "wide spot": () => new THREE.SpotLight("red", 2, 0, 1.5),
  directional: () => new THREE.DirectionalLight("red", 1),
};

function aimed(kind = "spot") {
  const light = LIGHTS[kind]();
  light.position.set(1, 0, -1);
  light.target?.position.set(0, 0, -2);
  return light;
}

function box(stage) {
  const mesh: THREE.Mesh = new THREE.Mesh();
  mesh.geometry = new THREE.BoxGeometry(0.25, 0.25, 0.25);
  mesh.material = new THREE.MeshLambertMaterial();
  mesh.position.set(0.5, 0, -1.5);
  stage.scene.add(mesh);
  return mesh;
}

test.each(Object.keys(LIGHTS))("the level blocks a %s light only when asked, and nothing compiles", async (kind) => {
  const stage = new Stage();
  const view = await stage.show(dark({ brushes: [wall("white"), BLOCKER] }), ASSETS);
  if (kind === "point") await view.prepare(stage.renderer, stage.camera);
  else stage.pixel();
  const programs = [...stage.renderer.info.programs];
  const plain = view.addLight(aimed(kind), { shadows: false });
  // Each gives 1 at a slant of 45 degrees, but the pixel's middle is a little nearer to a lamp.
  expectColor(stage.pixel(), [kind === "directional" ? 129 : 132, 0, 0]);
  const beside = stage.pixel(32, 18);
  plain.dispose();
  const shadowed = view.addLight(aimed(kind), { shadows: true });
  expect([stage.pixel(), stage.pixel(32, 18)]).toEqual([BLACK, beside]);
  expect(beside[0]).toBeGreaterThan(50);
  shadowed.dispose();
  stage.pixel();
  expect(stage.renderer.info.render.calls).toBe(1);
  expect(stage.renderer.info.programs).toEqual(programs);
});

test("a wall's program has dynamic light only while one shines, and is finished before any does", async () => {
  const stage = new Stage();
  const view = await stage.show(dark({ brushes: [wall("white")] }), ASSETS);
  const { gl } = stage;
  /** For each of some frames, whether it drew with dynamic light. */
  const frames = (count) =>
    Array.from({ length: count }, () => {
      stage.pixel();
      return gl.getUniformLocation(gl.getParameter(gl.CURRENT_PROGRAM), "dynamicLightCount") !== null;
    });
  stage.pixel();
  expect(frames(40).filter(Boolean)).toHaveLength(1);
  const lamp = view.addLight(aimed("point"));
  expect(frames(1)).toEqual([true]);
  lamp.dispose();
  expect(frames(120)).toEqual([...Array(119).fill(true), false]);
});

test.each(["white", "scripted"])("a spot light ends at its rim on a %s wall", async (texture) => {
  const stage = new Stage();
  const view = await stage.show(dark({ brushes: [wall(texture)] }), ASSETS);
  view.addLight(Object.assign(aimed(), { angle: 0.2 }));
  expect([stage.pixel()[0] > 100, stage.pixel(32, 18)]).toEqual([true, BLACK]);
});

test("a point light's shadows fall the right way on every side", async () => {
  const stage = new Stage();
  const ways = [
    [1, 0, 0],
    [-1, 0, 0],
    [0, 1, 0],
    [0, -1, 0],
    [0, 0, 1],
    [0, 0, -1],
  ];
  const view = await stage.show(dark({ brushes: room([-64, -64, -64], [64, 64, 64], "white") }), ASSETS);
  view.addLight(new THREE.PointLight("red", 6), { shadows: true });
  const blocker = box(stage);
  view.illuminate(blocker);
  stage.camera.fov = 5;
  stage.camera.updateProjectionMatrix();
  for (const way of ways.map((each) => new THREE.Vector3(...each))) {
    const aside = new THREE.Vector3(0.3, 0.5, 0.7).projectOnPlane(way);
    blocker.position.copy(way).add(aside);
    stage.camera.position.copy(way).multiplyScalar(1.5);
    const seen = [2, -2].map((side) => {
      stage.camera.lookAt(way.clone().multiplyScalar(2).addScaledVector(aside, side));
      return stage.pixel()[0] > 0;
    });
    expect(seen, way.toArray().join()).toEqual([false, true]);
  }
});

test("a door blocks light where it stands, also for a model and after a lost context", async () => {
  const stage = new Stage();
  const entities = [{ classname: "func_door", model: "*1" }];
  const view = await stage.show(dark({ brushes: [wall("white", 128)], models: [[BLOCKER]], entities }), ASSETS);
  const card = new THREE.Mesh(new THREE.PlaneGeometry(), new THREE.MeshLambertMaterial());
  card.position.z = -2;
  stage.scene.add(card);
  view.illuminate(card);
  const unlit = stage.pixel();
  view.addLight(aimed());
  expect(stage.pixel()).toEqual(unlit);
  await stage.loseContext();
  expect(stage.pixel()).toEqual(unlit);
  view.models[1].position.y = 1;
  expect(stage.pixel()[0]).toBeGreaterThan(unlit[0] + 100);
});

test("a posed mesh blocks light, unless it holds it or opts out, and its program is ready", async () => {
  const stage = new Stage();
  const view = await stage.show(dark({ brushes: [wall("white")] }), ASSETS);
  const mesh = box(stage);
  mesh.geometry.morphAttributes.position = [mesh.geometry.clone().translate(0, 1, 0).attributes.position];
  mesh.updateMorphTargets();
  view.illuminate(mesh);
  stage.pixel();
  const programs = [...stage.renderer.info.programs];
  const isLit = (options = {}) => {
    using _ = view.addLight(aimed(), options);
    return stage.pixel()[0] > 100;
  };
  expect([isLit(), isLit({ shadows: "level" }), isLit({ holder: mesh })]).toEqual([false, true, true]);
  mesh.morphTargetInfluences![0] = 1;
  expect(isLit()).toBe(true);
  mesh.morphTargetInfluences![0] = 0;
  mesh.userData.shadow = false;
  expect(isLit()).toBe(true);
  expect(stage.renderer.info.programs).toEqual(programs);
});

test("past the budget the farthest light is dark, and all is freed with the view", async () => {
  const stage = new Stage();
  const view = await stage.show(dark({ brushes: [wall("white")] }), ASSETS);
  view.addLight(aimed());
  const nearer = Array.from({ length: SHADOW_CELLS }, () => view.addLight(new THREE.SpotLight("blue", 1, 0, 0.01)));
  expect(stage.pixel()).toEqual(BLACK);
  nearer[0].dispose();
  expectColor(stage.pixel(), [132, 0, 0]);
  view.dispose();
  expect(stage.renderer.info).toMatchObject({ memory: { geometries: 0, textures: 0 }, programs: [] });
});

test("a player's torch is one line, follows the gaze, spares what is in hand and stops at a wall", async () => {
  const stage = new Stage();
  const inHand = new THREE.Mesh(new THREE.PlaneGeometry(0.1, 0.1), new THREE.MeshLambertMaterial());
  inHand.position.set(0.2, -0.2, -0.5);
  const Hero = defineEntity({
    name: "player",
    with: [Player],
    view(_, { addLight, eyes }) {
      addLight(new THREE.SpotLight("red", 20, 0, 0.4));
      eyes.add(inHand);
    },
  });
  const brushes = [
    ...room([-128, -128, 0], [256, 128, 128], "white"),
    { min: [96, -128, 0], max: [104, 128, 128], texture: "white" },
  ];
  const { files } = await openLevel(
    dark({ brushes, entities: [{ classname: "info_player_start", origin: "0 0 24.125" }] }),
    ASSETS,
  );
  const world = await loadWorld(files, "test", { entities: [Hero] });
  using view = await WorldView.load(world, files);
  stage.scene.add(view);
  for (const turnYaw of [0, 2]) {
    view.update({ delta: 0, camera: stage.camera, turnYaw });
    expect([stage.pixel()[0] > 100, stage.pixel(4, 32), stage.pixel(44, 44)]).toEqual([true, BLACK, BLACK]);
  }
  view.viewer = null;
  view.update({ delta: 0 });
  stage.camera.position.set(1, 1.5, 0);
  stage.camera.lookAt(9, 1.5, 0);
  expect(stage.pixel()[0]).toBeGreaterThan(100);
  stage.camera.position.x = 5;
  expect(stage.pixel()).toEqual(BLACK);
});
