import { Surface } from "guff/quake3";
import * as THREE from "three";
import { expect, test } from "vitest";
import type { Bsp } from "../../../src/quake3/formats/bsp.js";
import { buildLevel } from "../../support/levels.js";
import { flat, SIZE, Stage, tga, wall } from "./stage.js";

const ORANGE = [200, 100, 40];
const ASSETS = { "orange.tga": flat(...ORANGE), "white.tga": flat(255, 255, 255) };

/** Within the rounding of a few 8-bit steps. */
function near(color: number[]): unknown[] {
  return color.map((channel) => expect.toSatisfy((value: number) => Math.abs(value - channel) <= 2, `${channel}`));
}

function lightmapped(index: number, coordinate = 0.5): Bsp {
  const bsp = buildLevel({ brushes: [wall("white")] });
  bsp.faces[0].lightmap = index;
  bsp.vertices.lightmapCoords.fill(coordinate);
  return bsp;
}

function lightmap(...color: number[]): Uint8Array {
  return Uint8Array.from({ length: 128 * 128 * 3 }, (_, index) => color[index % 3]);
}

test.each([
  [2, 2],
  [64, 16],
  [24, 40],
  [300, 100],
  [2048, 256],
])("an image of %i by %i stands upright and repeats", async (width, height) => {
  const bsp = buildLevel({ brushes: [wall("quarters", 64, 64)] });
  const { positions, textureCoords, count } = bsp.vertices;
  for (let i = 0; i < count; i++) textureCoords.set([positions[i * 3] / 64, -positions[i * 3 + 2] / 64], i * 2);
  const stage = new Stage();
  const image = tga(width, height, (x, y) => [x < width / 2 ? 0 : 255, y < height / 2 ? 0 : 255, 0]);
  await stage.show(bsp, { "quarters.tga": image });
  const quarter = (x: number, y: number) => stage.pixel(x, y).map((channel) => Math.round(channel / 255));
  for (const offset of [0, SIZE / 2]) {
    expect(quarter(offset + 8, offset + 8)).toEqual([0, 0, 0]);
    expect(quarter(offset + 24, offset + 8)).toEqual([1, 0, 0]);
    expect(quarter(offset + 8, offset + 24)).toEqual([0, 1, 0]);
  }
});

test("a lightmap counts four times, and keeps its hue when too bright", async () => {
  const stage = new Stage();
  await stage.show({ ...lightmapped(0), lightmaps: [lightmap(10, 20, 30)] }, ASSETS);
  expect(stage.pixel()).toEqual(near([40, 80, 120]));
  stage.scene.clear();
  await stage.show({ ...lightmapped(0), lightmaps: [lightmap(200, 100, 0)] }, ASSETS);
  expect(stage.pixel()).toEqual(near([255, 128, 0]));
});

test.each([0, 1, -1e9, 1e9])("no light bleeds in at the lightmap coordinate %d", async (coordinate) => {
  const bsp = buildLevel({ brushes: Array.from({ length: 9 }, (_, i) => wall("white", i === 4 ? 64 : 128)) });
  bsp.faces.forEach((face, index) => (face.lightmap = index));
  bsp.lightmaps = bsp.faces.map((_, index) => (index === 4 ? lightmap(0, 30, 0) : lightmap(255, 0, 255)));
  bsp.vertices.lightmapCoords.fill(coordinate);
  const stage = new Stage();
  await stage.show(bsp, ASSETS);
  expect(stage.pixel()).toEqual(near([0, 120, 0]));
});

test("an external lightmap is used, and a missing one gives way to vertex light", async () => {
  const bsp = lightmapped(3);
  for (let vertex = 0; vertex < bsp.vertices.count; vertex++) bsp.vertices.colors.set([5, 10, 50], vertex * 4);
  const stage = new Stage();
  const lit = await stage.show(bsp, { ...ASSETS, "maps/test/lm_0003.tga": flat(30, 20, 10) });
  expect(stage.pixel()).toEqual(near([120, 80, 40]));
  lit.dispose();
  const unlit = await stage.show(bsp, ASSETS);
  expect(stage.pixel()).toEqual(near([20, 40, 200]));
  expect(unlit.warnings.map((warning) => warning.code)).toEqual(["missing-lightmap"]);
});

test.each([
  ["missing-texture", {}],
  ["broken-texture", { "gone.tga": "<html>" }],
])("a %s is a warning and a checkerboard", async (code, assets) => {
  const stage = new Stage();
  const view = await stage.show(buildLevel({ brushes: [wall("gone")] }), assets);
  expect(view.warnings).toEqual([{ code, message: expect.stringContaining("gone") }]);
  const row = Array.from({ length: SIZE / 2 }, (_, x) => stage.pixel(x, 30).join());
  expect(new Set(row).size).toBeGreaterThan(1);
});

test.each([
  ["alphaFunc GE128", [0, 0, 200, 100], ORANGE],
  ["alphaFunc GE128", [0, 0, 200, 200], [0, 0, 200]],
  ["blendFunc blend", [0, 0, 200, 128], [100, 50, 120]],
  ["blendFunc add", [20, 30, 40], [220, 130, 80]],
  ["blendFunc filter", [128, 255, 0], [100, 100, 0]],
])("%s of %j over a wall", async (directive, color, expected) => {
  const stage = new Stage();
  const assets = {
    ...ASSETS,
    "pane.tga": flat(...color),
    "scripts/a.shader": `pane\n{\n{\nmap pane\n${directive}\n}\n}`,
  };
  await stage.show(buildLevel({ brushes: [wall("pane", 32), wall("orange")] }), assets);
  expect(stage.pixel()).toEqual(near(expected));
});

test.each([
  ["", [ORANGE, [0, 0, 0]]],
  ["cull none", [ORANGE, ORANGE]],
  ["cull back", [[0, 0, 0], ORANGE]],
])("the sides drawn with %j", async (directive, expected) => {
  const stage = new Stage();
  const script = `sheet\n{\n${directive}\n{\nmap orange\n}\n}`;
  await stage.show(buildLevel({ brushes: [wall("sheet")] }), { ...ASSETS, "scripts/a.shader": script });
  const front = stage.pixel();
  stage.camera.position.z = -4;
  stage.camera.rotation.y = Math.PI;
  expect([front, stage.pixel()]).toEqual(expected);
});

test("the sky turns with the camera, but does not move with it", async () => {
  const stage = new Stage();
  await stage.show(buildLevel({ brushes: [wall("sky")] }), {
    "clouds.tga": tga(64, 64, (x, y) => [x * 4, y * 4, 0]),
    "scripts/a.shader": "sky\n{\nskyParms - 512 -\n{\nmap clouds\n}\n}",
  });
  const before = stage.pixel(40, 16);
  stage.camera.position.set(1, 0.5, 0.25);
  expect(stage.pixel(40, 16)).toEqual(near(before));
  stage.camera.rotation.y = 0.2;
  expect(stage.pixel(40, 16)).not.toEqual(near(before));
});

test("a patch is drawn", async () => {
  const rows = [-64, 0, 64].map((z) => [-64, 0, 64].map((x): [number, number, number] => [x, x === 0 ? 96 : 64, z]));
  const stage = new Stage();
  await stage.show(buildLevel({ brushes: [wall("white", 200)], patches: [{ rows, texture: "orange" }] }), ASSETS);
  expect(stage.pixel()).toEqual(ORANGE);
});

test("a billboard faces the camera from any side, and is left out unless flares are asked for", async () => {
  const bsp = buildLevel({ brushes: [wall("white")] });
  Object.assign(bsp.faces[0], { type: "billboard", lightmapOrigin: [0, 64, 0], vertexCount: 0, indexCount: 0 });
  bsp.faces[0].lightmapAxes[0] = [1, 0.5, 0];
  const stage = new Stage();
  const view = await stage.show(bsp, ASSETS, { flares: true });
  expect(stage.pixel()).toEqual(near([255, 128, 0]));
  stage.camera.position.set(2, 0, -2);
  stage.camera.lookAt(0, 0, -2);
  expect([stage.pixel(), stage.pixel(2, 2)]).toEqual([near([255, 128, 0]), [0, 0, 0]]);
  view.dispose();
  await stage.show(bsp, ASSETS);
  expect(stage.pixel()).toEqual([0, 0, 0]);
});

test("a black flare's image is not looked for", async () => {
  const bsp = buildLevel({ brushes: [wall("absent")] });
  Object.assign(bsp.faces[0], { type: "billboard", lightmapOrigin: [0, 64, 0], vertexCount: 0, indexCount: 0 });
  const warningsWith = async (red) => {
    bsp.faces[0].lightmapAxes[0] = [red, 0, 0];
    return (await new Stage().show(bsp, ASSETS, { flares: true })).warnings.map(({ code }) => code);
  };
  expect([await warningsWith(0), await warningsWith(1)]).toEqual([[], ["missing-texture"]]);
});

test.each<[string, (stage: Stage) => unknown]>([
  ["linear output", ({ renderer }) => (renderer.outputColorSpace = THREE.LinearSRGBColorSpace)],
  ["tone mapping", ({ renderer }) => (renderer.toneMapping = THREE.ACESFilmicToneMapping)],
  [
    "a render target",
    ({ renderer }) => renderer.setRenderTarget(new THREE.WebGLRenderTarget<THREE.Texture>(SIZE, SIZE)),
  ],
  ["fog", ({ scene }) => (scene.fog = new THREE.Fog(0x2040ff, 0, 4))],
  ["exponential fog", ({ scene }) => (scene.fog = new THREE.FogExp2(0x2040ff, 0.4))],
  ["a clipping plane", ({ renderer }) => renderer.clippingPlanes.push(new THREE.Plane(new THREE.Vector3(0, 0, 1), 1))],
])("with %s, a wall matches three.js's own basic material", async (_, change) => {
  const stage = new Stage();
  const view = await stage.show(buildLevel({ brushes: [wall("orange")] }), ASSETS);
  expect(stage.pixel()).toEqual(ORANGE);
  change(stage);
  const ours = stage.pixel();
  view.dispose();
  const material = new THREE.MeshBasicMaterial({ color: `rgb(${ORANGE.join()})` });
  stage.scene.add(new THREE.Mesh(new THREE.PlaneGeometry(9, 9).translate(0, 0, -2), material));
  expect(ours).not.toEqual(near(ORANGE));
  expect(ours).toEqual(near(stage.pixel()));
});

test("a sky with neither image nor script is plain blue, with no warning", async () => {
  const bsp = buildLevel({ brushes: [wall("sky")] });
  bsp.shaders[bsp.faces[0].shader].surfaceFlags = Surface.sky;
  const stage = new Stage();
  const view = await stage.show(bsp, {});
  expect(stage.pixel()).toEqual(near([112, 160, 224]));
  expect(view.warnings).toEqual([]);
});
