import { expect, test } from "vitest";
import { toWorld } from "../../../src/level/map-units.js";
import { buildLevel, room } from "../../support/levels.js";
import { flat, Stage, tga, wall } from "./stage.js";

const SKY_ROOM = room([-64, -64, -64], [64, 64, 64], "sky");
const script = (body) => ({ "scripts/sky.shader": `sky\n{\n${body}\n}` });
const SIDES = { rt: [1, 0, 0], lf: [-1, 0, 0], bk: [0, 1, 0], ft: [0, -1, 0], up: [0, 0, 1], dn: [0, 0, -1] };
const BOX = Object.fromEntries(Object.keys(SIDES).map((side, at) => [`env/box_${side}.tga`, flat(40 * at, 200, 0)]));

test("a sky box shows each image on its own side, from anywhere", async () => {
  const stage = new Stage();
  await stage.show(buildLevel({ brushes: SKY_ROOM }), { ...BOX, ...script("skyparms env/box - -") });
  stage.camera.position.set(1.5, -1, 1);
  for (const [at, [x, y, z]] of Object.values(SIDES).entries()) {
    stage.camera.lookAt(toWorld(x, y, z).add(stage.camera.position));
    expect([stage.pixel(), stage.pixel(4, 4)]).toEqual([0, 1].map(() => [40 * at, 200, 0]));
  }
});

test("cloud layers blend over the box, and move with time but not with the eye", async () => {
  const stage = new Stage();
  const view = await stage.show(buildLevel({ brushes: SKY_ROOM }), {
    ...BOX,
    ...script("skyparms env/box 512 -\n{\nmap clouds.tga\nblendfunc add\ntcmod scroll 0.5 0\n}"),
    "clouds.tga": tga(64, 64, (x) => [0, 0, x < 32 ? 0 : 255]),
  });
  stage.camera.rotation.x = Math.PI / 2;
  // Overhead, the coordinates are a right angle: 1.57.
  view.time = 0;
  expect(stage.pixel()).toEqual([160, 200, 255]);
  stage.camera.position.x = 1.5;
  expect(stage.pixel()).toEqual([160, 200, 255]);
  view.time = 1;
  expect(stage.pixel()).toEqual([160, 200, 0]);
});

test("a sky lies behind everything, and is never beyond the far plane", async () => {
  const stage = new Stage();
  const brushes = [wall("sky", 64), wall("red", 128, 16)];
  await stage.show(buildLevel({ brushes }), { ...BOX, ...script("skyparms env/box - -"), "red.tga": flat(255, 0, 0) });
  expect(stage.pixel()).toEqual([255, 0, 0]);
  stage.camera.far = 1;
  stage.camera.updateProjectionMatrix();
  expect(stage.pixel()).toEqual([80, 200, 0]);
});

test.each([
  ["full", []],
  ["env/absent", ["missing-texture"]],
])("a sky whose box is %s draws its clouds alone", async (box, codes) => {
  const stage = new Stage();
  const view = await stage.show(buildLevel({ brushes: SKY_ROOM }), {
    ...script(`skyparms ${box} 512 -\n{\nmap clouds.tga\nblendfunc add\n}`),
    "clouds.tga": flat(0, 0, 255),
  });
  expect(stage.pixel()).toEqual([0, 0, 255]);
  expect(view.warnings.map((warning) => warning.code)).toEqual(codes);
});
