import { createGame, defineSequence, SaveSlots, State } from "guff";
import { expect, onTestFinished, test } from "vitest";
import { flat } from "../quake3/view/stage.js";
import { levelBytes, room } from "../support/levels.js";

const LINE = "The gate is <b>shut</b> & the water is rising. Find another way out.";
const steps = [
  { letterbox: true },
  { camera: "cam", lookAt: "pillar" },
  { say: LINE, speaker: "Warden", seconds: 600 },
];
const entities = [defineSequence({ name: "scene", steps })];

const cell = (texture, ...placed) =>
  levelBytes({
    brushes: [
      ...room([-512, -512, 0], [512, 512, 256], texture),
      { min: [200, -32, 0], max: [264, 32, 128], texture: "red" },
    ],
    entities: [{ classname: "info_player_start", origin: "0 0 24.125" }, ...placed],
  });
const files = {
  "maps/one.bsp": cell("red"),
  "maps/two.bsp": cell(
    "blue",
    { classname: "scene", targetname: "scene" },
    { classname: "info_notnull", targetname: "cam", origin: "0 256 192" },
    { classname: "info_notnull", targetname: "pillar", origin: "232 0 64" },
  ),
  "red.tga": flat(160, 20, 20),
  "blue.tga": flat(20, 60, 160),
};

async function cornerOf(picture: string) {
  const bitmap = await createImageBitmap(await (await fetch(picture)).blob());
  const context = new OffscreenCanvas(bitmap.width, bitmap.height).getContext("2d")!;
  context.drawImage(bitmap, 0, 0);
  const [red, , blue] = context.getImageData(4, 4, 1, 1).data;
  return red > blue ? "red" : "blue";
}

test("a page follows a change of level, pictures it in a save, and shows a sequence", async () => {
  class Play extends State {
    world;
    async onLoad() {
      this.world = await this.loadWorld("one", { entities });
    }
  }
  const errors = [];
  const game: any = await createGame({
    files: [files],
    states: { play: Play },
    onError: (error) => errors.push(error),
  });
  const saves = new SaveSlots(`sequence-test-${Date.now()}`);
  onTestFinished(() => (game.dispose(), saves.remove("auto")));
  await game.start();
  const { world, camera, worldView: first } = game.state;
  saves.autosave(world);
  await world.changeLevel("two");
  const [{ picture }] = await saves.list();
  expect([await cornerOf(picture), first.parent, game.state.worldView.name]).toEqual(["blue", null, "maps/two.bsp"]);

  world.find("scene").send("play");
  const subtitle = () => document.querySelector(".guff-overlay .guff-letterboxed .guff-subtitle");
  await expect.poll(() => subtitle()?.textContent, { timeout: 20_000 }).toBe(`Warden${LINE}`);
  expect(subtitle().querySelector("b")).toBeNull();
  expect(camera.position.toArray()).toEqual([expect.closeTo(0), expect.closeTo(6), expect.closeTo(-8)]);

  world.find("scene").send("skip");
  await expect.poll(() => camera.position.z, { timeout: 20_000 }).toBeCloseTo(0);
  expect([document.querySelector(".guff-subtitle, .guff-letterboxed"), errors]).toEqual([null, []]);
});
