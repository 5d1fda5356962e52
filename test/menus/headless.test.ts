import { hashWorld } from "guff";
import { menus, menusOf, PauseMenu, type PlayArgs, PlayState, TitleMenu } from "guff/menus";
import { createHeadlessGame } from "guff/node";
import { expect, test } from "vitest";
import { levelBytes, room } from "../support/levels.js";

const files = [{ "maps/cell.bsp": levelBytes({ brushes: room([-64, -64, 0], [64, 64, 128]) }) }];

class Play extends PlayState {
  override async onLoad({ save }: PlayArgs) {
    await this.loadWorld("cell", { save });
  }
}
const states = { title: TitleMenu, play: Play, pause: PauseMenu };

test("with no screen, a game starts, autosaves, pauses, keeps unsaved play and continues", async () => {
  using game = await createHeadlessGame({ files, states, plugins: [menus({ name: "cell" })] });
  const reach = (name: string) => game.until(() => game.state.name === name, { maxTicks: 5 });
  const pressPause = () => [true, false].forEach((down) => game.input.set("pause", down));
  await (game.state as TitleMenu).newGame();
  await reach("play");
  const { world } = game.state as Play;
  const { saves } = menusOf(game);
  await game.step(20);
  pressPause();
  await reach("pause");
  const pause = game.state as PauseMenu;
  await pause.quit();
  await game.step(2);
  expect([game.state, (await saves.list()).map(({ slot }) => slot)]).toEqual([pause, ["auto"]]);

  await saves.save("auto", world);
  const hash = hashWorld(world);
  await pause.quit();
  await reach("title");
  await (game.state as TitleMenu).continueGame();
  await expect.poll(() => game.state.name).toBe("play");
  expect(hashWorld((game.state as Play).world)).toBe(hash);
  for (const name of ["pause", "play"]) {
    pressPause();
    await reach(name);
  }
});

test("settings start from the config, keep its ratios, and refuse what does not fit", async () => {
  const config = { sensitivity: { lookX: 2, lookY: -1 }, volume: { music: 0.5 } };
  using game = await createHeadlessGame({ files, states, config, plugins: [menus({ name: "cell" })] });
  const { settings } = menusOf(game);
  const look = () => ["lookX", "lookY"].map((axis) => game.input.sensitivity(axis));
  expect(["music", "sensitivity", "invertLook"].map((name) => settings.get(name))).toEqual([0.5, 2, true]);
  settings.set("sensitivity", 99);
  expect(look()).toEqual([3, -1.5]);
  settings.set("invertLook", false);
  expect(look()).toEqual([3, 1.5]);
  settings.reset(["sensitivity", "invertLook"]);
  expect(look()).toEqual([2, -1]);
  expect(() => settings.set("quality", "ultra")).toThrow('"quality" cannot be "ultra"');
  expect(() => settings.get("volum")).toThrow('Did you mean "volume"');
});

test("a missing plugin, a misspelt word and an unknown action are named", async () => {
  await expect(createHeadlessGame({ states })).rejects.toMatchObject({ code: "no-menus" });
  expect(() => menus({ name: "a", words: { resum: "" } as object })).toThrow('Did you mean "resume"');
  const plugins = [menus({ name: "a", actions: ["jumb"] })];
  await expect(createHeadlessGame({ states, plugins })).rejects.toThrow('Did you mean "jump"');
});
