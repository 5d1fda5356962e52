import { createGame, State } from "guff";
import { expect, onTestFinished, test } from "vitest";
import { writeBsp } from "../../src/quake3/formats/write-bsp.js";
import { buildLevel } from "../support/levels.js";
import { flat, wall } from "../quake3/view/stage.js";

test("assets.levelView takes a view's options", async () => {
  const warningCounts = [];
  class Play extends State {
    async onLoad() {
      const level = await this.assets.level("maps/test.bsp");
      // Only a view with effects looks for the second stage's image.
      for (const options of [undefined, { effects: false }]) {
        warningCounts.push((await this.assets.levelView(level, options)).warnings.length);
      }
    }
  }
  const source = {
    "maps/test.bsp": writeBsp(buildLevel({ brushes: [wall("pane")] })),
    "white.tga": flat(255, 255, 255),
    "scripts/a.shader": "pane { { map white } { map gone blendFunc add } }",
  };
  const game = await createGame({ files: [source], states: { play: Play } });
  onTestFinished(() => game.dispose());
  await game.start();
  expect(warningCounts).toEqual([1, 0]);
});
