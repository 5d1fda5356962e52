import { BoxGeometry, Color, Mesh, MeshBasicMaterial, WebGLRenderTarget } from "three";
import { expect, test } from "vitest";
import { buildLevel, room } from "../../support/levels.js";
import { flat, Stage, wall } from "./stage.js";

const [RED, GREEN, BLUE] = [
  [255, 0, 0],
  [0, 255, 0],
  [0, 0, 255],
];
const ASSETS = {
  "red.tga": flat(...RED),
  "green.tga": flat(...GREEN),
  "tint.tga": flat(0, 0, 60),
  "clear.tga": flat(0, 0, 0),
  "scripts/portals.shader": `
    mirror { portal
      { map clear.tga
        blendfunc add
        depthwrite } }
    tinted { portal
      { map tint.tga
        blendfunc add
        depthwrite } }`,
};
const RED_ROOM = room([-256, -256, -256], [256, 256, 256], "red");
const MARKER = { classname: "misc_portal_surface", origin: "0 56 0" };

/** A green block stands behind the camera and to its right, and another is hidden behind the mirror. */
function mirrorRoom(texture = "mirror") {
  const behind = { min: [8, -80, -64], max: [128, -64, 64], texture: "green" };
  const hidden = { min: [-128, 100, -64], max: [-8, 116, 64], texture: "green" };
  return buildLevel({ brushes: [...RED_ROOM, behind, hidden, wall(texture, 64, 32)], entities: [MARKER] });
}

test("a mirror shows what is before it, on the same side, and nothing that is behind it", async () => {
  const stage = new Stage();
  stage.scene.background = new Color("white");
  await stage.show(mirrorRoom(), ASSETS);
  expect([stage.pixel(24), stage.pixel(40), stage.pixel(50)]).toEqual([RED, GREEN, RED]);
});

test("a mirror's stages lie over its picture", async () => {
  const stage = new Stage();
  await stage.show(mirrorRoom("tinted"), ASSETS);
  expect(stage.pixel(40)).toEqual([0, 255, 60]);
});

test("a mirror reflects the scene's own meshes, under a moved parent and into a render target", async () => {
  const stage = new Stage();
  const view = await stage.show(mirrorRoom(), ASSETS);
  const box = new Mesh(new BoxGeometry(), new MeshBasicMaterial({ color: "blue" }));
  box.position.set(-1, 0, 1);
  view.add(box, stage.camera);
  view.position.set(30, 4, -9);
  view.rotation.y = 1;
  expect([stage.pixel(25), stage.pixel(40)]).toEqual([BLUE, GREEN]);

  const target = new WebGLRenderTarget(64, 64, { samples: 4 });
  stage.renderer.setRenderTarget(target);
  stage.renderer.render(stage.scene, stage.camera);
  const pixel = new Uint8Array(4);
  stage.renderer.readRenderTargetPixels(target, 25, 32, 1, 1, pixel);
  expect([...pixel]).toEqual([...BLUE, 255]);
});

test("a portal shows what its camera sees", async () => {
  const entities = [
    { ...MARKER, target: "eye" },
    { classname: "misc_portal_camera", targetname: "eye", origin: "100 -150 0", angle: "0" },
  ];
  const toItsLeft = { min: [200, -146, -64], max: [216, -50, 64], texture: "green" };
  const stage = new Stage();
  await stage.show(buildLevel({ brushes: [...RED_ROOM, toItsLeft, wall("mirror", 64, 32)], entities }), ASSETS);
  expect([stage.pixel(24), stage.pixel(40)]).toEqual([GREEN, RED]);
});

test("after prepare, which leaves the picture alone, turning to a mirror compiles nothing", async () => {
  const stage = new Stage();
  const { renderer, camera, gl } = stage;
  const view = await stage.show(mirrorRoom("tinted"), ASSETS);
  camera.rotation.y = Math.PI;
  await view.removeFromParent().prepare(renderer, camera, stage.scene);
  const pixel = new Uint8Array(4);
  gl.readPixels(32, 32, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, pixel);
  expect([view.parent, pixel[0], renderer.getScissorTest()]).toEqual([null, 0, false]);

  const held = () => [renderer.info.programs?.length, renderer.info.memory.textures];
  const prepared = held();
  stage.scene.add(view);
  camera.rotation.y = 0;
  expect(stage.pixel(40)).toEqual([0, 255, 60]);
  expect(held()).toEqual(prepared);
});
