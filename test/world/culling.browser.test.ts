import { defineEntity, saveWorld } from "guff";
import { continueWorld, loadWorld, openFiles, WorldView } from "guff/quake3";
import { Vector3 } from "three";
import { expect, onTestFinished, test } from "vitest";
import { writeBsp } from "../../src/quake3/formats/write-bsp.js";
import { gltfFiles } from "../toolkit/models/samples.js";
import { buildLevel, room } from "../support/levels.js";
import { flat, Stage } from "../quake3/view/stage.js";

const Statue = defineEntity({ name: "statue", model: "art/mover.gltf" });

/** A room of two halves. The player stands in the near one, and looks at a red wall in the far one. */
async function show(placed, sees = (_from, _to) => true) {
  const bsp: any = buildLevel({
    brushes: [
      ...room([-512, -512, 0], [512, 512, 256], "white"),
      { min: [-64, 400, 0], max: [64, 416, 128], texture: "red" },
    ],
    models: [[{ min: [200, -8, 0], max: [300, 8, 128], texture: "white" }]],
    entities: [...placed, { classname: "info_player_start", origin: "0 -200 24", angle: "90" }],
  });
  const { leaves } = bsp;
  for (const leaf of leaves) leaf.area = leaf.cluster = leaf.min[1] < 0 ? 0 : 1;
  const rows = Uint8Array.from([0, 1], (from) => Number(sees(from, 0)) | (Number(sees(from, 1)) << 1));
  bsp.visibility = { clusterCount: 2, rowBytes: 1, rows };
  const art = { "white.tga": flat(255, 255, 255), "red.tga": flat(255, 0, 0), ...gltfFiles() };
  const files = await openFiles([{ "maps/halves.bsp": writeBsp(bsp), ...art }]);
  const world: any = await loadWorld(files, "halves", { entities: [Statue] });
  const view = await WorldView.load(world, files);
  onTestFinished(() => view.dispose());
  const stage = new Stage();
  stage.scene.add(view);
  const draw = () => (view.update({ delta: 0, camera: stage.camera }), stage.pixel());
  const isDrawn = (entity) => {
    let drawn = false;
    view.update({ delta: 0 });
    view.objectOf(entity).traverse((part) => (part.onBeforeRender = () => void (drawn = true)));
    draw();
    return drawn;
  };
  return { files, world, view, draw, isDrawn };
}

test("the faces behind a shut area portal are not drawn until its door moves", async () => {
  const { world, draw } = await show([{ classname: "func_door", model: "*1", targetname: "door", wait: "0.1" }]);
  const isRed = () => draw()[0] > 100 && draw()[1] < 20;
  const seen = [isRed()];
  world.find("door").send("open");
  world.tick();
  seen.push(isRed());
  for (let tick = 0; tick < 90; tick++) world.tick();
  expect([...seen, isRed()]).toEqual([false, true, false]);
});

test("a model is drawn only while it reaches into a cluster that the camera's sees", async () => {
  const { world, isDrawn } = await show([], (from, to) => from === to);
  const statue = world.spawn(Statue);
  const drawnAt = (z) => (statue.teleport(new Vector3(0, 1, z)), isDrawn(statue));
  expect([2, -12, -0.1, -12].map(drawnAt)).toEqual([true, false, true, false]);
  world.player.teleport(new Vector3(0, 1, -4));
  expect(isDrawn(statue)).toBe(true);
});

test.each(["static", "rotating", "bobbing", "pendulum", "door", "button", "plat", "train"])(
  "func_%s draws its model2 where it is",
  async (kind) => {
    const classname = `func_${kind}`;
    const { world, view, isDrawn } = await show([
      { classname, model: "*1", origin: "0 0 40", model2: "art/mover.gltf" },
    ]);
    const [entity] = world.all(classname);
    for (let tick = 0; tick < 20; tick++) world.tick();
    view.update({ delta: 0 });
    const model = view.objectOf(entity).getObjectByName("art/mover.gltf");
    expect(model.getWorldPosition(new Vector3()).distanceTo(entity.position)).toBeCloseTo(0);
    view.objectOf(entity).children[0].visible = false;
    expect(isDrawn(entity)).toBe(true);
  },
);

test("a continued world asks for the music that was playing, not the map's", async () => {
  const { files, world } = await show([]);
  world.announce("music", "later.ogg");
  const warnings = [];
  const continued = await continueWorld(files, await saveWorld(world));
  (await WorldView.load(continued, files, { onWarning: ({ message }) => warnings.push(message) })).dispose();
  expect(warnings).toEqual([expect.stringContaining("later.ogg")]);
});
