import { AmbientLight } from "three";
import { expect, test } from "vitest";
import { listFrames } from "../../../src/toolkit/models/frame-mixer.js";
import { flat, Stage } from "../../quake3/view/stage.js";
import { showCard } from "./drawn-model.js";
import { md3Card } from "./md3-card.js";

test("the GPU mixes the frames in use, for each instance, with no uniform for the others", async () => {
  const stage = new Stage();
  const shifts = Array.from({ length: 200 }, (_, frame) => frame / 100 - 1);
  const { model } = await showCard(stage, { "card.md3": md3Card("red", shifts), "red.tga": flat(255, 0, 0) });
  const other = model.clone().setFrame(0);
  other.position.y = 1;
  stage.scene.add(other, new AmbientLight("white", Math.PI));
  const reds = (y) => [4, 20, 44, 60].map((x) => stage.pixel(x, y)[0]);

  model.setFrame(10, 190, 0.5);
  expect(reds(32)).toEqual([0, 255, 255, 0]);
  model.setFrame(199);
  expect(reds(32)).toEqual([0, 0, 0, 255]);
  expect(reds(4)).toEqual([255, 0, 0, 0]);
  const { program } = stage.renderer.info.programs[0];
  expect(stage.gl.getUniformLocation(program, "morphTargetInfluences")).toBeNull();
});

test("where more frames have weight than there are slots, the heaviest stay and the sum is kept", () => {
  const slots = new Float32Array(4);
  expect(listFrames([0.125, 0, 0.5, 0.375], slots)).toBe(2);
  expect([...slots]).toEqual([3, 0.5, 2, 0.5]);
});
