import { defineEntity, hashWorld } from "guff";
import { loadWorld, WorldView } from "guff/quake3";
import * as THREE from "three";
import { expect, test } from "vitest";
import { buildLevel, room } from "../../support/levels.js";
import { expectColor } from "./expect-color.js";
import { flat, openLevel, Stage, wall } from "./stage.js";

const ASSETS = { "white.tga": flat(255, 255, 255), "red.tga": flat(200, 0, 0), "green.tga": flat(0, 100, 0) };
const lit = (plan, light = 64) => buildLevel({ lighting: () => [light, light, light], ...plan });

function card(stage, view, material, z = -1) {
  const mesh = new THREE.Mesh(new THREE.PlaneGeometry(), material);
  mesh.position.z = z;
  stage.scene.add(mesh);
  view.illuminate(mesh);
  return mesh;
}

const twoRooms = () =>
  lit({ brushes: [...room([-64, -64, -64], [64, 64, 64], "red"), ...room([96, -64, -64], [224, 64, 64], "green")] });
const chrome = () => new THREE.MeshStandardMaterial({ metalness: 1, roughness: 0 });

test("a metal mirrors the room that it is in, with no new program, and again after a lost context", async () => {
  const stage = new Stage();
  const view = await stage.show(twoRooms(), ASSETS);
  const mesh = card(stage, view, Object.assign(chrome(), { roughness: 1 }));
  stage.pixel();
  const programs = [...stage.renderer.info.programs];
  mesh.material.roughness = 0;
  expectColor(stage.pixel(), [200, 0, 0]);
  // The first probe is near enough, but behind a wall.
  mesh.position.x = stage.camera.position.x = 3.75;
  expectColor(stage.pixel(), [0, 100, 0]);
  stage.pixel();
  expect(stage.renderer.info.render.calls).toBe(2);
  expect(stage.renderer.info.programs).toEqual(programs);
  await stage.loseContext();
  expectColor(stage.pixel(), [0, 100, 0]);
});

test("a probe serves a frame that is drawn to a target, and is freed with the view", async () => {
  const stage = new Stage();
  const view = await stage.show(twoRooms(), ASSETS);
  card(stage, view, chrome());
  const [target, color] = [new THREE.WebGLRenderTarget(9, 9, { colorSpace: THREE.SRGBColorSpace }), new Uint8Array(4)];
  stage.renderer.setRenderTarget(target);
  stage.renderer.render(stage.scene, stage.camera);
  stage.renderer.readRenderTargetPixels(target, 4, 4, 1, 1, color);
  expectColor([...color.subarray(0, 3)], [200, 0, 0]);
  view.dispose();
  target.dispose();
  // three.js keeps a table of its own for standard materials.
  expect(stage.renderer.info.memory.textures).toBeLessThanOrEqual(1);
});

test.each([
  ["unlit", THREE.MeshBasicMaterial],
  ["lit", THREE.MeshLambertMaterial],
])("a volume of fog tints a mesh in it that is %s", async (_, Kind) => {
  const stage = new Stage();
  const bsp = lit({
    brushes: [wall("white", 256), { min: [-64, 32, -64], max: [64, 128, 64], contents: 64, texture: () => undefined }],
  });
  const brush = bsp.brushes.findIndex(({ shader }) => bsp.shaders[shader].contents === 64);
  const sides = [0, 1, 2, 3, 4, 5].map((side) => bsp.brushSides[(bsp.brushes[brush].firstSide + side) * 2]);
  const fogs = [{ shader: "mist", brush, visibleSide: sides.findIndex((plane) => bsp.planes[plane * 4 + 1] === -1) }];
  const script = "mist\n{\nsurfaceparm fog\nfogparms ( 0 0 1 ) 128\n}";
  const view = await stage.show({ ...bsp, fogs }, { ...ASSETS, "scripts/a.shader": script });
  // A quarter of the way to where the fog hides all, it hides half.
  const mesh = card(stage, view, new Kind({ color: "black" }), -2);
  expectColor(stage.pixel(), [0, 0, 128]);
  mesh.position.z = -0.9;
  expect(stage.pixel()).toEqual([0, 0, 0]);
});

test.each(["stone_emissive.tga", "stone/stone_emissive.tga", "Stone_Emission.tga"])(
  "%s glows in the dark",
  async (name) => {
    const stage = new Stage();
    const assets = { "stone.tga": flat(255, 255, 255), [name]: flat(0, 150, 0) };
    await stage.show(lit({ brushes: [wall("stone")] }, 0), assets);
    expectColor(stage.pixel(), [0, 150, 0]);
  },
);

test("a normal image turns a wall to baked and dynamic light, and a roughness image gives it a highlight", async () => {
  async function seen(maps, baked, from?) {
    const stage = new Stage();
    const bsp = lit({ brushes: [wall("stone")] }, baked);
    const view = await stage.show(bsp, { "stone.tga": flat(128, 128, 128), ...maps });
    const light = new THREE.DirectionalLight("white", 2);
    if (from) view.addLight(light);
    light.position.fromArray(from ?? [0, 0, 1]);
    return stage.pixel()[0];
  }
  const [up, level] = [flat(128, 218, 218), flat(128, 128, 255)].map((image) => ({ "stone_normal.tga": image }));
  // The grid's light comes from above.
  expect(await seen(level, 32)).toBeCloseTo(64, -0.5);
  expect(await seen(up, 32)).toBeGreaterThan(80);
  expect([await seen(up, 0, [0, 1, 1]), await seen(up, 0, [0, -1, 1])]).toEqual([
    expect.closeTo(104, -0.6),
    expect.closeTo(0, -1),
  ]);
  expect(await seen({ "stone_roughness.tga": flat(70, 70, 70) }, 0, [0, 0, 1])).toBeGreaterThan(200);
});

test("an entity has a shadow under it, which fades with height and changes no hash", async () => {
  const stage = new Stage();
  const Crate = defineEntity({
    name: "crate",
    view(_, { object }) {
      object.add(new THREE.Mesh(new THREE.BoxGeometry(1, 0.2, 1), new THREE.MeshLambertMaterial()));
    },
  });
  const { files } = await openLevel(lit({ brushes: room([-256, -256, 0], [256, 256, 256], "white") }), ASSETS);
  const [world, unseen] = await Promise.all(
    [0, 1].map(() => loadWorld(files, "test", { entities: [Crate], players: 0, seed: 1 })),
  );
  using view = await WorldView.load(world, files);
  stage.scene.add(view);
  stage.camera.position.set(0, 0.3, 0);
  stage.camera.rotation.x = -Math.PI / 2;
  const floor = () => {
    view.update({ delta: 0, camera: stage.camera });
    return stage.pixel()[0];
  };
  expect(floor()).toBe(255);
  const [crate] = [world, unseen].map((each) => each.spawn(Crate, { position: new THREE.Vector3(0, 0.6, 0) }));
  expect(floor()).toBeCloseTo(255 * (1 - 0.55 * (1 - 0.5 / 3)), -0.7);
  expect(hashWorld(world)).toBe(hashWorld(unseen));
  view.objectOf(crate)!.userData.shadow = false;
  expect(floor()).toBe(255);
  view.objectOf(crate)!.userData.shadow = true;
  crate.position.y = 2.5;
  expect(floor()).toBeCloseTo(255 * (1 - 0.55 * (1 - 2.4 / 3)), -0.7);
  world.remove(crate);
  expect(floor()).toBe(255);
});
