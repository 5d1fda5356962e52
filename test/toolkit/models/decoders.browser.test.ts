import { AmbientLight } from "three";
import { expect, test } from "vitest";
import { Stage } from "../../quake3/view/stage.js";
import { showCard } from "./drawn-model.js";

test.each([
  new URL("../../fixtures/models/draco-etc1s.glb", import.meta.url),
  new URL("../../fixtures/models/meshopt-uastc.glb", import.meta.url),
])("a compressed glTF is drawn, red above and green below", async (url) => {
  const stage = new Stage();
  stage.scene.add(new AmbientLight("white", Math.PI));
  const bytes = new Uint8Array(await (await fetch(url)).arrayBuffer());
  await showCard(stage, { "card.md3": bytes });
  const hueAt = (y: number) => stage.pixel(48, y).map((channel) => Math.round(channel / 255));
  expect([hueAt(8), hueAt(24)]).toEqual([
    [1, 0, 0],
    [0, 1, 0],
  ]);
});
