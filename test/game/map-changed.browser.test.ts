import { createGame, State } from "guff";
import { expect, onTestFinished, test } from "vitest";
import { levelBytes, room } from "../support/levels.js";
import { flat } from "../quake3/view/stage.js";

test("a state that has gone on to a second map is still there after that map is saved", async () => {
  class Play extends State {
    world;
    async onLoad() {
      this.world = await this.loadWorld("one", { values: { score: 0 } });
    }
  }
  const level = levelBytes({
    brushes: room([-512, -512, 0], [512, 512, 256], "white"),
    entities: [{ classname: "info_player_start", origin: "0 0 24" }],
  });
  const files = { "maps/one.bsp": level, "maps/two.bsp": level, "white.tga": flat(255, 255, 255) };
  const game: any = await createGame({ files: [files], states: { play: Play } });
  onTestFinished(() => game.dispose());
  await game.start();
  const before = game.state;
  await before.loadWorld("two", { values: { score: 7 } });

  dispatchEvent(new CustomEvent("guff:map-changed", { detail: { path: "maps/two.bsp" } }));
  await expect.poll(() => game.state !== before && game.state instanceof Play, { timeout: 20_000 }).toBe(true);
  expect(game.state.world.level.path).toBe("maps/two.bsp");
  expect(game.state.world.values).toEqual({ score: 7 });
});
