import * as THREE from "three";
import { EffectComposer } from "three/addons/postprocessing/EffectComposer.js";
import { OutputPass } from "three/addons/postprocessing/OutputPass.js";
import { RenderPass } from "three/addons/postprocessing/RenderPass.js";
import { expect, test } from "vitest";
import { buildLevel } from "../../support/levels.js";
import { expectColor } from "./expect-color.js";
import { flat, SIZE, Stage, tga, wall } from "./stage.js";

const script = (name, general, ...stages) =>
  `${name}\n{\n${general}\n${stages.map((stage) => `{\n${stage.replaceAll("; ", "\n")}\n}\n`).join("")}}\n`;

const ASSETS = {
  "clay.tga": flat(120, 60, 20),
  "glow.tga": flat(40, 40, 80),
  "grid.tga": tga(16, 16, (x, y) => [x * 16, y * 16, 0]),
  "scripts/a.shader": [
    script("layered", "", "map clay; tcMod scroll 1 0", "map glow; blendFunc add; tcMod rotate 9"),
    script("haze", "", "map glow; blendFunc add; tcMod rotate 9"),
    script("stain", "", "map clay; blendFunc filter; tcMod rotate 9"),
    script("tinted", "", "map clay; blendFunc filter; tcMod rotate 9", "map glow; blendFunc add"),
    script("chrome", "deformVertexes move 0 8 0 sin 1 0 0 0", "map grid; tcGen environment"),
  ].join(""),
};
/** The two stages of "layered", added as Quake adds them. */
const LAYERED = [160, 100, 100];

async function show(...textures: string[]) {
  const stage = new Stage();
  const brushes = textures.map((texture, index) => wall(texture, 64 - index * 16));
  const view = await stage.show(buildLevel({ brushes }), ASSETS);
  view.time = 0.25;
  return { stage, view };
}

/** What a `MeshBasicMaterial` of the same colour shows in the wall's place. */
function basicPixel(stage: Stage, view: THREE.Object3D): number[] {
  const color = `rgb(${LAYERED.join()})`;
  const mesh = new THREE.Mesh(new THREE.PlaneGeometry(), new THREE.MeshBasicMaterial({ color }));
  mesh.position.z = -2;
  stage.scene.remove(view).add(mesh);
  return stage.pixel();
}

function composedPixel({ renderer, scene, camera, gl }: Stage): number[] {
  const composer = new EffectComposer(renderer);
  composer.addPass(new RenderPass(scene, camera));
  composer.addPass(new OutputPass());
  composer.render();
  const color = new Uint8Array(4);
  gl.readPixels(SIZE / 2, SIZE / 2 - 1, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, color);
  expect(gl.getError()).toBe(gl.NO_ERROR);
  return [...color.subarray(0, 3)];
}

test.each([
  ["linear fog", ({ scene }) => (scene.fog = new THREE.Fog("blue", 0, 4))],
  ["exponential fog", ({ scene }) => (scene.fog = new THREE.FogExp2("blue", 0.4))],
  ["tone mapping", ({ renderer }) => (renderer.toneMapping = THREE.ReinhardToneMapping)],
  ["linear output", ({ renderer }) => (renderer.outputColorSpace = THREE.LinearSRGBColorSpace)],
  ["a clipping plane", ({ renderer }) => (renderer.clippingPlanes = [new THREE.Plane(new THREE.Vector3(0, 0, 1), 1)])],
])("with %s, a scripted wall looks as a MeshBasicMaterial does", async (_, change) => {
  const { stage, view } = await show("layered");
  expectColor(stage.pixel(), LAYERED);
  change(stage);
  const changed = stage.pixel();
  expect(changed).not.toEqual(LAYERED);
  expectColor(changed, basicPixel(stage, view));
});

test.each(["haze", "stain", "tinted"])("thick fog hides the blended surface %s", async (texture) => {
  const { stage } = await show("layered", texture);
  expect(stage.pixel()).not.toEqual(LAYERED);
  stage.scene.fog = new THREE.Fog("#406080", 0, 1);
  expectColor(stage.pixel(), [64, 96, 128]);
});

test.each([THREE.NoToneMapping, THREE.ACESFilmicToneMapping])(
  "post-processing with tone mapping %i leaves a solid wall as on the canvas",
  async (toneMapping) => {
    const { stage } = await show("layered");
    stage.renderer.toneMapping = toneMapping;
    expectColor(composedPixel(stage), stage.pixel());
  },
);

test("in a render target, light is added in linear space, and a filter works nearly as on the canvas", async () => {
  const { stage } = await show("layered", "haze");
  expectColor(stage.pixel(), [200, 140, 180]);
  expectColor(composedPixel(stage), [164, 107, 126]);
  const stained = await show("layered", "stain");
  expectColor(stained.stage.pixel(), [75, 24, 8]);
  expectColor(composedPixel(stained.stage), [73, 18, 3]);
});

test("a Raycaster hits each scripted face once, where the map has it", async () => {
  const { stage, view } = await show("layered", "tinted", "chrome");
  stage.pixel();
  const hits = new THREE.Raycaster(new THREE.Vector3(1, 0.3, 0), new THREE.Vector3(0, 0, -1)).intersectObject(view);
  expect(hits.map((hit) => hit.distance)).toEqual([1, 1.5, 2]);
});

test("deforms and reflections follow a moved, turned and scaled parent", async () => {
  const { stage, view } = await show("chrome");
  const picture = () => [stage.pixel(10, 20), stage.pixel(50, 40)];
  const before = picture();
  expect(before[0]).not.toEqual(before[1]);
  const parent = new THREE.Group().add(view, stage.camera);
  parent.position.set(-50, 20, 7);
  parent.rotation.set(0.3, 2, 1);
  parent.scale.setScalar(3);
  stage.scene.add(parent);
  picture().forEach((color, index) => expectColor(color, before[index]));
});

test("each of two cameras sees its own reflection", async () => {
  const { stage } = await show("chrome");
  const other = stage.camera.clone();
  other.position.x = 1;
  other.rotation.y = 0.5;
  const alone = stage.pixel();
  const second = stage.pixel(SIZE / 2, SIZE / 2, other);
  expect(second).not.toEqual(alone);
  expect(stage.pixel()).toEqual(alone);
  stage.camera.copy(other);
  expect(stage.pixel()).toEqual(second);
});

test("a transparent object of the user's is drawn after the world's blended surfaces", async () => {
  const { stage } = await show("layered", "haze");
  const pane = new THREE.Mesh(
    new THREE.PlaneGeometry(),
    new THREE.MeshBasicMaterial({ color: "black", transparent: true, opacity: 0.5 }),
  );
  pane.position.z = -1.75;
  stage.scene.add(pane);
  expectColor(stage.pixel(), [100, 70, 90]);
});
