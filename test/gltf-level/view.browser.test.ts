import { defineEntity, loadWorld } from "guff";
import { defineEffect } from "guff/effects";
import { openFiles, WorldView } from "guff/quake3";
import { BoxGeometry, Color, Mesh, MeshStandardMaterial, PlaneGeometry, PointLight, SphereGeometry } from "three";
import { expect, onTestFinished, test } from "vitest";
import { expectColor } from "../quake3/view/expect-color.js";
import { flat, SIZE, Stage, tga } from "../quake3/view/stage.js";
import { box, sceneBytes, terrain } from "../support/scenes.js";
import { at } from "../support/worlds.js";

const DARK = { sun: 0, ambient: 0, fog: 0, sky: "black" };
const matt = (color, more = {}) => ({
  pbrMetallicRoughness: { baseColorFactor: [...color, 1], metallicFactor: 0 },
  extensions: { KHR_materials_specular: { specularFactor: 0 } },
  ...more,
});
const glowing = (color) => matt([0, 0, 0], { emissiveFactor: color });
const [WHITE, RED] = [matt([1, 1, 1]), glowing([1, 0, 0])];
/** It fills the view, 2 m ahead. Its second UV map is its first. */
const WALL = new PlaneGeometry(8, 8).translate(0, 0, -2);
WALL.setAttribute("uv1", WALL.attributes.uv);
const grey = (linear) => Array(3).fill(new Color().setScalar(linear).getHex() & 255);

async function show(objects, more: any = { extras: DARK }, { assets = {}, entities = [] } = {}) {
  const bytes = sceneBytes(objects, { extensionsUsed: ["KHR_materials_specular"], ...more });
  const files = await openFiles([{ "maps/test.glb": bytes, ...assets }]);
  const world: any = await loadWorld(files, "test", { entities, players: 0 });
  const warnings = [];
  const view = await WorldView.load(world, files, { onWarning: (warning) => warnings.push(warning) });
  onTestFinished(() => view.dispose());
  const stage = new Stage();
  stage.scene.add(view);
  const colorAt = (point, delta = 0) => {
    view.update({ delta, camera: stage.camera });
    stage.camera.updateMatrixWorld();
    const { x, y } = point.clone().project(stage.camera);
    return stage.pixel(Math.floor(((1 + x) * SIZE) / 2), Math.floor(((1 - y) * SIZE) / 2));
  };
  const isRed = (point, delta?) => colorAt(point, delta).join() === "255,0,0";
  return { world, view, stage, warnings, colorAt, isRed };
}

test("a bare scene has a sky, a sun that casts shadows, and fog in the distance", async () => {
  const objects = [{ geometry: terrain(900, 1), translation: [0, -2, 0] }, box([-2, 2, -6], [0, 2.1, -3])];
  const { colorAt, warnings } = await show(objects, { extras: { sun_elevation: 90, fog: 300 } });
  const [first, sunny, shaded] = [at(2, -2, -4), at(2, -2, -4), at(-1, -2, -4)].map((point) => colorAt(point));
  const [sky, far] = [colorAt(at(3, 3, -4)), colorAt(at(0, -0.01, -4))];
  expect([warnings, first]).toEqual([[], sunny]);
  expect([sunny[0] > 180, shaded[0] > 80, shaded[0] < 140, sky[2] > sky[0] + 60]).toEqual([true, true, true, true]);
  expect(far[2]).toBeGreaterThan(far[0] + 10);
});

test("still meshes are merged or instanced, culled, and right way out when mirrored", async () => {
  const ball = new SphereGeometry(0.4, 32, 16);
  const row = (count, make) => Array.from({ length: count }, (_, index) => make(index, index % 2 ? -1 : 1));
  const { stage, isRed, view } = await show([
    ...row(40, (index, side) => ({
      geometry: ball,
      material: RED,
      translation: [index - 2, 1, -4],
      scale: [side, 1, 1],
    })),
    ...row(40, (index, side) => ({
      geometry: WALL,
      material: RED,
      translation: [index - 2, -1, -2],
      scale: [side / 16, 1 / 16, 1],
    })),
    { geometry: terrain(400, 180), material: WHITE, translation: [0, -9, 0] },
    box([-1, -0.3, -4], [1, 0.3, -3], { name: "Wall-colonly", material: RED }),
  ]);
  const places = [at(0, 1, -4), at(1, 1, -4), at(0, -1, -4), at(1, -1, -4), at(0, 0, -3)];
  expect(places.map((point) => isRed(point))).toEqual([true, true, true, true, false]);
  const { calls, triangles } = stage.renderer.info.render;
  expect(calls).toBeLessThan(25);
  expect(triangles).toBeLessThan(40 * 960 + 180 * 180 * 2 * 0.8);
  view.dispose();
  expect(stage.renderer.info.memory.geometries).toBe(0);
});

test("a door takes its meshes and its animated parts with it, and clips play", async () => {
  const flag = box([-0.3, 0.7, -0.1], [0.3, 1.3, 0.1], { material: RED, glidesTo: [2, 1, 0] });
  const children = [box([-0.3, -0.3, -0.1], [0.3, 0.3, 0.1], { material: RED }), flag];
  const camera = { name: "Camera.001", lens: { yfov: Math.PI / 4, znear: 1 } };
  const { world, view, isRed } = await show([
    { translation: [0, 0, -4], extras: { classname: "func_static" }, children },
    camera,
  ]);
  expect(view.getObjectByName("Camera.001")).toMatchObject({ fov: 45 });
  expect([isRed(at(0, 0, -4)), isRed(at(0, 1, -4)), isRed(at(1, 1, -4), 0.5)]).toEqual([true, true, true]);
  world.all("func_static")[0].teleport(at(0, -2, -4));
  expect([at(0, 0, -4), at(1, 1, -4), at(0, -2, -4), at(1, -1, -4)].map((point) => isRed(point))).toEqual([
    false,
    false,
    true,
    true,
  ]);
});

test("Blender's lamps shine at Blender's brightness, on walls and models, and a named one is switched", async () => {
  const lamp = { light: { type: "point", intensity: 683 * Math.PI }, extras: { targetname: "lamp" } };
  const more = { extras: DARK, asset: { version: "2.0", generator: "Khronos glTF Blender I/O" } };
  const { world, view, stage, colorAt } = await show([{ geometry: WALL, material: WHITE }, lamp], more);
  expectColor(colorAt(at(0, 0, -2)), grey(0.25));
  const model = new Mesh(new BoxGeometry(0.2, 0.2, 0.2).translate(0.5, 0, -1.5), new MeshStandardMaterial());
  view.levelView.illuminate(model);
  stage.scene.add(model);
  expect(colorAt(at(0.5, 0, -1.4))[0]).toBeGreaterThan(150);
  world.find("lamp").send("off");
  expect([colorAt(at(0, 0, -2)), view.levelView.lightAt(at(0, 0, -1)).ambient.r]).toEqual([[0, 0, 0], 0]);
});

const HALVES = tga(8, 8, (_, y) => (y < 4 ? [0, 0, 0] : [137, 137, 137]));
const IMAGE = { images: [{ uri: "light.tga" }], textures: [{ source: 0 }] };
test.each([
  ["in an extension", { extensions: { ...WHITE.extensions, MOZ_lightmap: { index: 0, intensity: 2 } } }],
  ["in a file", { extras: { lightmap: "light.tga", lightmap_intensity: 2 } }],
  [
    "as emission",
    {
      emissiveFactor: [1, 1, 1],
      emissiveTexture: { index: 0, texCoord: 1 },
      extras: { lightmap: "emission", lightmap_intensity: 2 },
    },
  ],
])("a lightmap %s replaces the sun and the lamps, and a game's light adds to it", async (_name, more) => {
  const objects = [{ geometry: WALL, material: matt([1, 1, 1], more) }, { light: { type: "point", intensity: 9 } }];
  const { view, colorAt, warnings } = await show(objects, IMAGE, { assets: { "maps/light.tga": HALVES } });
  // A plane's UVs rise with its height, and glTF's run down the image.
  expectColor(colorAt(at(0, 1, -2)), grey(0.5));
  expect([colorAt(at(0, -1, -2)), warnings]).toEqual([[0, 0, 0], []]);
  view.levelView.addLight(new PointLight("white", Math.PI).translateY(-1));
  expectColor(colorAt(at(0, -1, -2)), grey(0.25));
});

test("missing and damaged images are warnings, and a sky may be an image", async () => {
  const textured = (index) => ({ pbrMetallicRoughness: { baseColorTexture: { index } } });
  const { warnings, colorAt } = await show(
    [0, 1].map((index) => box([index, 0, 5], [index + 1, 1, 6], { material: textured(index) })),
    {
      images: [{ uri: "lost.png" }, { uri: "bad.png" }],
      textures: [{ source: 0 }, { source: 1 }],
      extras: { sky: "sky.tga", fog: 0, lightmap: "sky.tga" },
    },
    { assets: { "maps/bad.png": "nothing", "maps/sky.tga": HALVES } },
  );
  expect(warnings).toEqual([
    { code: "broken-texture", message: expect.stringContaining("maps/bad.png") },
    { code: "missing-texture", message: "maps/test.glb uses the image maps/lost.png, which is missing." },
    { code: "missing-lightmap", message: expect.stringContaining("a second UV map") },
  ]);
  expect([colorAt(at(0, 1, -2)), colorAt(at(0, -1, -2))]).toEqual([
    [0, 0, 0],
    [137, 137, 137],
  ]);
});

test("a decal lies on a mesh, and takes a game's light", async () => {
  const Mark = defineEffect({ name: "mark", decal: { image: "white.tga", color: 0xff0000, opacity: 1, size: 1 } });
  const options = {
    assets: { "white.tga": flat(255, 255, 255) },
    entities: [defineEntity({ name: "lister", events: [Mark] })],
  };
  const { world, view, colorAt } = await show([{ geometry: WALL, material: WHITE }], undefined, options);
  world.emit(Mark, { direction: at(0, 0, 1) }, { at: at(0, 0, -2) });
  expect(colorAt(at(0, 0, -2))).toEqual([0, 0, 0]);
  view.levelView.addLight(new PointLight("white", Math.PI));
  expectColor(colorAt(at(0, 0, -2)), [grey(0.25)[0], 0, 0]);
});
