import { menus, menusOf, PauseMenu, type PlayArgs, PlayState, TitleMenu } from "guff/menus";
import { joinWorld } from "guff/net";
import { createHeadlessGame, serve } from "guff/node";
import { expect, onTestFinished, test, vi } from "vitest";
import { temporaryFolder } from "../support/commands.js";
import { levelBytes, room } from "../support/levels.js";
import { eventually } from "../support/room-player.js";

const files = [{ "maps/cell.bsp": levelBytes({ brushes: room([-64, -64, 0], [64, 64, 128]) }) }];
const pages = temporaryFolder({ "index.html": "" });

test("a server's world is not saved, and when the server stops, the title menu says so", async () => {
  const server = await serve({ sources: files, map: "cell", pages, log() {} });
  onTestFinished(() => server.close());
  class Play extends PlayState {
    override async onLoad({ join }: PlayArgs) {
      await joinWorld(this, server.url, join);
    }
  }
  class Title extends TitleMenu {
    override say = vi.fn();
  }
  using game = await createHeadlessGame({
    files,
    states: { play: Play, title: Title, pause: PauseMenu },
    args: { join: { name: "Ann", room: "red" } },
    plugins: [menus({ name: "joined" })],
  });
  await game.step(2);
  expect([game.state.isSaved, await menusOf(game).saves.list()]).toEqual([false, []]);
  expect(server.rooms.map(({ name }) => name)).toEqual(["red"]);

  await server.close();
  await eventually(async () => {
    await game.step(1);
    expect(game.state.name).toBe("title");
  });
  expect(game.state.say).toHaveBeenCalledWith(expect.stringMatching(/stopped/), true);
});
