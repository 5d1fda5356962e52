import * as THREE from "three";
import { expect, test } from "vitest";
import { LIGHT_SLOTS } from "../../../src/quake3/view/lights/light-slots.js";
import { buildLevel } from "../../support/levels.js";
import { expectColor } from "./expect-color.js";
import { flat, Stage, wall } from "./stage.js";

const STAGES = "{\nmap $lightmap\n}\n{\nmap white\ntcMod scroll 1 0\nblendFunc filter\n}";
const ASSETS = {
  "white.tga": flat(255, 255, 255),
  "scripts/a.shader": `scripted\n{\n${STAGES}\n}\nshy\n{\nsurfaceparm nodlight\n${STAGES}\n}`,
};
const BLACK = [0, 0, 0];
const BAD_ARGUMENT = expect.objectContaining({ code: "bad-argument" });

const darkWall = (texture) => buildLevel({ brushes: [wall(texture)], lighting: () => [0, 0, 0] });

/** The grid is red to the left and blue to the right. Half of its light comes from above, and half from all around. */
const twoTones = () => buildLevel({ brushes: [wall("white")], lighting: ([x]) => (x < 0 ? [48, 0, 0] : [0, 0, 48]) });

/** A metre from the wall, it gives a quarter of white light, which is 137 in sRGB. */
function lamp(color = "red", x = 0) {
  const light = new THREE.PointLight(color, Math.PI / 4);
  light.position.set(x, 0, -1);
  return light;
}

function card(stage: Stage, material: THREE.Material = new THREE.MeshLambertMaterial()) {
  const mesh = new THREE.Mesh(new THREE.PlaneGeometry(), material);
  mesh.position.z = -1.5;
  stage.scene.add(mesh);
  return mesh;
}

test.each(["white", "scripted"])("a light shines on a %s wall until it goes, and compiles nothing", async (texture) => {
  const stage = new Stage();
  const view = await stage.show(darkWall(texture), ASSETS);
  expect(stage.pixel()).toEqual(BLACK);
  const programs = [...stage.renderer.info.programs];
  const light = lamp();
  const added = view.addLight(light);
  expectColor(stage.pixel(), [136, 0, 0]);
  light.visible = false;
  expect(stage.pixel()).toEqual(BLACK);
  light.visible = true;
  light.position.z = -3;
  expect(stage.pixel()).toEqual(BLACK);
  light.position.z = -1;
  added.dispose();
  expect(stage.pixel()).toEqual(BLACK);
  expect(stage.renderer.info.programs).toEqual(programs);
});

test("surfaceparm nodlight keeps dynamic lights off", async () => {
  const stage = new Stage();
  (await stage.show(darkWall("shy"), ASSETS)).addLight(lamp());
  expect(stage.pixel()).toEqual(BLACK);
});

test("of too many lights the nearest shine, and one that is not a number harms no other", async () => {
  const stage = new Stage();
  const view = await stage.show(darkWall("white"), ASSETS);
  for (let count = 0; count < LIGHT_SLOTS; count++) view.addLight(lamp("green", 500));
  view.addLight(lamp("blue", NaN));
  view.addLight(lamp());
  expectColor(stage.pixel(), [136, 0, 0]);
});

test("lights are in the world's space, however the view is scaled", async () => {
  const stage = new Stage();
  const view = await stage.show(darkWall("white"), ASSETS);
  view.scale.setScalar(3);
  view.position.z = 4;
  view.addLight(lamp());
  expectColor(stage.pixel(), [136, 0, 0]);
});

test("a light shines on a door where it has moved to", async () => {
  const stage = new Stage();
  const entities = [{ classname: "func_door", model: "*1" }];
  const plan = { brushes: [wall("white", 512)], models: [[wall("white", 256)]], entities };
  const view = await stage.show(buildLevel({ ...plan, lighting: () => [0, 0, 0] }), ASSETS);
  view.models[1].position.z = 6;
  view.addLight(lamp());
  expectColor(stage.pixel(), [136, 0, 0]);
});

test("a mesh takes the grid's light where it is, and gets its own material back", async () => {
  const stage = new Stage();
  const view = await stage.show(twoTones(), ASSETS);
  const mesh = card(stage);
  const { material } = mesh;
  const lit = view.illuminate(mesh);
  const seenAt = (x) => {
    stage.camera.position.x = mesh.position.x = x;
    return stage.pixel();
  };
  expectColor(seenAt(-4), [96, 0, 0]);
  expectColor(seenAt(4), [0, 0, 96]);
  mesh.rotation.x = -Math.PI / 3;
  expect(stage.pixel()[2]).toBeGreaterThan(170);
  lit.dispose();
  expect(mesh.material).toBe(material);
  expect(stage.pixel()).toEqual(BLACK);
});

test("a metal is not black, and an unlit material stays as it is", async () => {
  const stage = new Stage();
  const view = await stage.show(twoTones(), ASSETS);
  const [metal, unlit] = [
    new THREE.MeshStandardMaterial({ metalness: 1, roughness: 0.2 }),
    new THREE.MeshBasicMaterial(),
  ];
  const meshes = [card(stage, unlit), card(stage, metal)];
  stage.camera.position.x = meshes[1].position.x = 4;
  view.illuminate(new THREE.Group());
  for (const mesh of meshes) view.illuminate(mesh);
  expectColor(stage.pixel(), [0, 0, 96]);
  expect(meshes[0].material).toBe(unlit);
});

test("a dynamic light shines on a lit mesh once, whether or not it is in the scene", async () => {
  const stage = new Stage();
  const view = await stage.show(darkWall("white"), ASSETS);
  view.illuminate(card(stage));
  const light = lamp();
  light.position.z = -0.5;
  view.addLight(light);
  expectColor(stage.pixel(), [136, 0, 0]);
  stage.scene.add(light);
  expectColor(stage.pixel(), [136, 0, 0]);
});

test("what is not a light that can shine or an object is refused", async () => {
  const view = await new Stage().show(darkWall("white"), ASSETS);
  expect(() => view.addLight(new THREE.AmbientLight() as any)).toThrow(BAD_ARGUMENT);
  expect(() => view.addLight(lamp(), { shadows: "soft" as any })).toThrow(BAD_ARGUMENT);
  expect(() => view.addLight(lamp(), { shadow: true } as any)).toThrow(/shadows/);
  expect(() => view.illuminate(undefined)).toThrow(BAD_ARGUMENT);
});

test("without effects, a light reaches illuminated objects but not the level", async () => {
  const stage = new Stage();
  const view = await stage.show(darkWall("white"), ASSETS, { effects: false });
  view.addLight(lamp());
  expect(stage.pixel()).toEqual(BLACK);
  view.illuminate(card(stage));
  expect(stage.pixel()[0]).toBeGreaterThan(200);
});
