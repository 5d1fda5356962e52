import * as THREE from "three";
import { expect, onTestFinished, test, vi } from "vitest";
import { Scope } from "../../../src/core/scope.js";
import { openFiles } from "../../../src/toolkit/files/open-files.js";
import { buildLevel } from "../../support/levels.js";
import { expectColor } from "../../quake3/view/expect-color.js";
import { flat, Stage, tga, wall } from "../../quake3/view/stage.js";
import { showCard } from "./drawn-model.js";
import { md3Card } from "./md3-card.js";
import { openModels } from "./open-models.js";

const [RED, GREEN, BLUE, WHITE, BLACK] = [
  [255, 0, 0],
  [0, 255, 0],
  [0, 0, 255],
  [255, 255, 255],
  [0, 0, 0],
];
const IMAGES = {
  "white.tga": flat(...WHITE),
  "grey.tga": flat(100, 100, 100),
  "quarters.tga": tga(32, 32, (x, y) => [RED, GREEN, BLUE, WHITE][(x >> 4) + 2 * (y >> 4)]),
};
const LIT = "{; map white; rgbGen lightingDiffuse; tcMod scroll 1 0; }";

async function show(script: string, shifts?: number[]) {
  const stage = new Stage();
  const text = `coat\n{\n${script.replaceAll("; ", "\n")}\n}`;
  const shown = await showCard(stage, { ...IMAGES, "card.md3": md3Card("coat.tga", shifts), "scripts/a.shader": text });
  const quarters = () => [stage.pixel(24, 24), stage.pixel(40, 24), stage.pixel(24, 40), stage.pixel(40, 40)];
  const mesh = shown.model.getObjectByName("card") as THREE.Mesh<any, any>;
  return { stage, quarters, mesh, ...shown };
}

test("a script's image is the right way up, and moves by each model's own clock", async () => {
  const { stage, model, quarters } = await show("{; map quarters; tcMod scroll 0 1; }");
  expect(quarters()).toEqual([RED, GREEN, BLUE, WHITE]);
  model.advance(0.5);
  expect(quarters()).toEqual([BLUE, WHITE, RED, GREEN]);
  stage.scene.add(model.clone());
  model.visible = false;
  expect(quarters()).toEqual([RED, GREEN, BLUE, WHITE]);
  expect(stage.renderer.info.programs).toHaveLength(1);
});

test("entity colours are the model's tint", async () => {
  const { stage, model } = await show("{; map white; rgbGen entity; alphaGen entity; blendFunc blend; }");
  model.tint.set("#c86400");
  expectColor(stage.pixel(), [200, 100, 0]);
  model.tintAlpha = 0.5;
  expectColor(stage.pixel(), [100, 50, 0]);
});

test("every pass follows the frames, and a ray hits once", async () => {
  const { stage, model } = await show("{; map grey; blendFunc add; }; {; map grey; blendFunc filter; }", [-1, 1]);
  expect(stage.pixel()).toEqual(BLACK);
  model.setFrame(0, 1, 0.5);
  expectColor(stage.pixel(), [39, 39, 39]);
  const ray = new THREE.Raycaster(new THREE.Vector3(0.1, 0.2, 0), new THREE.Vector3(0, 0, -1));
  expect(ray.intersectObject(model)).toHaveLength(1);
});

test.each([[[0]], [[0, 0]]])("an autosprite faces the camera, with frames %j", async (shifts) => {
  const { stage, model, quarters } = await show("deformVertexes autosprite; {; map quarters; }", shifts);
  model.rotation.y = Math.PI / 2;
  expect([...quarters(), stage.pixel(12, 32)]).toEqual([RED, GREEN, BLUE, WHITE, BLACK]);
});

test.each([
  ["an ambient", () => new THREE.AmbientLight("orange", 1)],
  ["a hemisphere", () => new THREE.HemisphereLight("orange", "blue", 1)],
  ["a directional", () => new THREE.DirectionalLight("orange", 2).translateZ(1)],
  ["a point", () => new THREE.PointLight("orange", 200).translateZ(9)],
  ["a spot", () => new THREE.SpotLight("orange", 200).translateZ(9)],
])("lightingDiffuse takes %s light as a Lambert material does", async (_, createLight) => {
  const { stage, mesh } = await show(LIT);
  stage.scene.add(createLight());
  const scripted = stage.pixel();
  expect(scripted[0]).toBeGreaterThan(100);
  mesh.material = new THREE.MeshLambertMaterial();
  expectColor(scripted, stage.pixel());
});

test("illuminate lights a script from the grid and by dynamic lights, and compiles nothing", async () => {
  const { stage, model } = await show(LIT, [0, 0]);
  const view = await stage.show(buildLevel({ brushes: [wall("white")], lighting: () => [48, 0, 0] }), IMAGES);
  expect(stage.pixel()).toEqual(BLACK);
  const programs = [...stage.renderer.info.programs];
  const lit = view.illuminate(model);
  expectColor(stage.pixel(), [96, 0, 0]);
  view.addLight(new THREE.PointLight("blue", 25 * Math.PI).translateZ(9));
  expectColor(stage.pixel(), [96, 0, 137]);
  lit.dispose();
  expect(stage.pixel()).toEqual(BLACK);
  expect(stage.renderer.info.programs).toEqual(programs);
});

test("a volume of fog tints an illuminated script, even one that takes no light", async () => {
  const { stage, model } = await show("{; map white; tcMod scroll 1 0; }");
  const bsp = { ...buildLevel({ brushes: [wall("white")] }), fogs: [{ shader: "mist", brush: -1, visibleSide: -1 }] };
  const view = await stage.show(bsp, { ...IMAGES, "scripts/a.shader": "mist\n{\nfogparms ( 0 0 1 ) 1\n}" });
  const lit = view.illuminate(model);
  expect(stage.pixel()).toEqual(BLUE);
  lit.dispose();
  expect(stage.pixel()).toEqual(WHITE);
});

test("one still, lit image stays an ordinary material", async () => {
  const { mesh } = await show("cull none; {; map grey; rgbGen lightingDiffuse; alphaFunc GE128; }");
  expect(mesh.material).toMatchObject({ type: "MeshLambertMaterial", side: THREE.DoubleSide, alphaTest: 0.5 });
});

test("a script without stages draws nothing, and a missing image warns", async () => {
  expect((await show("surfaceparm trans")).stage.pixel()).toEqual(BLACK);
  const { warnings } = await show("{; map nowhere; }");
  expect(warnings).toEqual([{ code: "missing-texture", message: expect.stringContaining("nowhere") }]);
});

test("a script with unbalanced braces warns with its file and line", async () => {
  const { warnings } = await show("{; map white");
  expect(warnings).toContainEqual({ code: "bad-shader-script", message: expect.stringContaining("a.shader:1:") });
});

test("models that load one after another share a worker", async () => {
  const posted = vi.spyOn(Worker.prototype, "postMessage");
  const scope = new Scope();
  onTestFinished(() => {
    posted.mockRestore();
    scope.dispose();
  });
  const cards = { "a.md3": md3Card("a"), "b.md3": md3Card("b") };
  const files = await openFiles([
    { ...IMAGES, ...cards, "scripts/a.shader": "a { { map white } } b { { map grey } }" },
  ]);
  const { load } = openModels(files, scope);
  await load("a.md3");
  await load("b.md3");
  expect(posted).toHaveBeenCalledTimes(2);
  expect(new Set(posted.mock.contexts).size).toBe(1);
});

test("disposal frees a script's textures, geometry and programs", async () => {
  const { stage, scope } = await show("deformVertexes autosprite; {; animMap 1 grey white; }");
  stage.pixel();
  const { memory, programs } = stage.renderer.info;
  expect([memory.textures, memory.geometries, programs.length]).toEqual([1, 1, 1]);
  scope.dispose();
  expect([memory.textures, memory.geometries, programs.length]).toEqual([0, 0, 0]);
});
