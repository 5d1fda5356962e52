import { fileURLToPath } from "node:url";
import { State } from "guff";
import { createHeadlessGame, openFiles } from "guff/node";
import { Box3 } from "three";
import { expect, test } from "vitest";

const MODELS = fileURLToPath(new URL("../../station/assets/models", import.meta.url));
const FLOOR = -0.75;

async function openModels() {
  return createHeadlessGame({ files: await openFiles([MODELS]), states: { empty: State } });
}

test.each([
  ["robot", ["Idle", "Walk", "Run", "Attack", "Die"]],
  ["valve", ["Closed", "Opening", "Open", "Closing"]],
  ["pump", ["Run"]],
  ["key", ["Spin"]],
  ["medkit", ["Spin"]],
  ["weapon", []],
])("the %s has its clips", async (name, clips) => {
  using game = await openModels();
  expect((await game.state.assets.model(`${name}.glb`)).clips).toEqual(clips);
});

test.each(["Idle", "Walk", "Run", "Attack", "Die"])("the robot keeps to the floor all through %s", async (clip) => {
  using game = await openModels();
  const robot = await game.state.assets.model("robot.glb");
  robot.play(clip, { loop: false });
  const bounds = new Box3();
  while (!robot.finished) {
    robot.advance(0.1);
    robot.updateMatrixWorld(true);
    expect(bounds.setFromObject(robot, true).min.y).toBeCloseTo(FLOOR, 1);
  }
  expect(bounds.max.y - FLOOR > 1).toBe(clip !== "Die");
});
