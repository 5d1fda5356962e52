import { hashWorld, type World } from "guff";
import { menusOf } from "guff/menus";
import { createHeadlessGame, openProject } from "guff/node";
import { afterAll, expect, onTestFinished, test, vi } from "vitest";
import type { Play } from "../../station/src/screens/play.js";
import { plugins, Station } from "../../station/src/station.js";
import { PROJECT } from "./play-through.js";

const project = await openProject(PROJECT, { draft: true });
afterAll(() => project.dispose());

async function startLevel(map: string) {
  const warnings: string[] = [];
  const game = await createHeadlessGame({
    files: project.files,
    states: { station: Station },
    plugins,
    onWarning: ({ message }) => warnings.push(message),
  });
  const reach = (name: string) => game.until(() => game.state.name === name, { maxTicks: 3600 });
  await reach("menu");
  const station = game.state.parent as Station;
  station.changeState("play", { map: `maps/${map}.bsp` });
  await reach("play");
  const world = () => (game.state as Play).world;
  return { game, station, warnings, reach, world, [Symbol.dispose]: () => game.dispose() };
}

function enter(world: World, classname: string): void {
  const { player } = world;
  player.teleport(world.all(classname)[0].bounds().getCenter(player.position.clone()));
}

test("each exit leads on, and the last to the ending, with no warning", async () => {
  using session = await startLevel("intake");
  const { game, world, reach, warnings } = session;
  await game.step(60);
  world().player.send("damage", 25);
  enter(world(), "trigger_changelevel");
  await game.until(() => world().level.path === "maps/turbines.bsp", { maxTicks: 10 });
  expect([world().totalTime, world().player.data.health]).toEqual([expect.closeTo(1, 1), 75]);
  expect(await menusOf(game).saves.list()).toMatchObject([{ slot: "auto", map: "maps/turbines.bsp" }]);
  enter(world(), "station_exit");
  await reach("ending");
  expect(warnings).toEqual([]);
});

test("an exit whose next level does not come offers another try", async () => {
  using session = await startLevel("intake");
  const { game, world, reach } = session;
  const outage = vi.spyOn(project.files, "read").mockRejectedValue(new Error("The server is away."));
  onTestFinished(() => outage.mockRestore());
  enter(world(), "trigger_changelevel");
  await reach("stranded");
  outage.mockRestore();
  (game as any).machine.top.args.retry();
  await game.until(() => world().level.path === "maps/turbines.bsp", { maxTicks: 10 });
  expect(game.state.name).toBe("play");
});

test("pausing stops the world, and a save made then continues exactly", async () => {
  using session = await startLevel("turbines");
  const { game, station, world, reach } = session;
  const paused = world();
  game.input.set("moveY", 1);
  await game.step(30);
  game.input.set("pause", true);
  await reach("pause");
  const hash = hashWorld(paused);
  await game.step(30);
  expect(hashWorld(paused)).toBe(hash);

  const { saves } = menusOf(game);
  await saves.save(1, paused);
  station.changeState("play", { save: await saves.read(1) });
  await expect.poll(() => game.state.name).toBe("play");
  expect(world()).not.toBe(paused);
  expect(hashWorld(world())).toBe(hash);
});

test("the robot kills a player who stands in its way, and the level's start is there to go back to", async () => {
  using session = await startLevel("turbines");
  const { game, station, world, reach } = session;
  await game.step(1);
  const { saves } = menusOf(game);
  await expect.poll(() => saves.last).toBeDefined();
  const { player } = world();
  const start = player.position.clone();
  player.teleport(world().all("path_corner")[0].position);
  await reach("dead");

  station.changeState("play", { save: saves.last });
  await reach("play");
  expect(world().player.data.health).toBe(100);
  expect(world().player.position.distanceTo(start)).toBeLessThan(0.1);
});
