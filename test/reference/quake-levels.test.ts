import { readFileSync } from "node:fs";
import { expect, it, onTestFinished } from "vitest";
import { loadWorld } from "../../src/game/worlds.js";
import { compileMap } from "../../src/node/compile.js";
import { openFiles } from "../../src/node/open-files.js";
import { sharedPath } from "../support/real-data.js";
import { tryDoor, tryTeleporter } from "../support/stock-trials.js";

/** Monsters, weapons and their kin are a game's own to define. */
const LEFT_TO_GAMES = /: (monster|item|weapon|ambient|trap|misc_explobox)/;

async function open(name: string, worldKeys = "") {
  const folder = sharedPath("corpus", "librequake");
  const text = readFileSync(`${folder}/maps/${name}.map`, "latin1").replace(
    '"classname" "worldspawn"',
    `$&\n${worldKeys}`,
  );
  const { bytes } = await compileMap({ name: `${name}.map`, text }, { assets: [folder], draft: true, threads: 1 });
  const files = await openFiles([{ "maps/a.bsp": bytes }]);
  onTestFinished(() => files.dispose());
  const world = await loadWorld(files, "a");
  expect(world.warnings.filter(({ message }) => !LEFT_TO_GAMES.test(message))).toEqual([]);
  return world;
}

it("a bot opens a door and takes a teleporter in LibreQuake's e0m3, played as a deathmatch", async () => {
  const world = await open("e0m3", '"_deathmatch" "1"');
  expect(tryDoor(world.find("surprise1")!)).toBe("");
  const faults = world.all("trigger_teleport").map(tryTeleporter);
  expect(faults.length).toBeGreaterThan(0);
  expect(faults.filter(Boolean)).toEqual([]);
});

it("a bot takes the key in e0m1, and opens every door", async () => {
  const world = await open("e0m1");
  const doors = world.all("func_door");
  expect(doors.filter(({ data }) => data.locked)).toHaveLength(2);
  world.player.teleport(world.all("item_key2")[0].position);
  world.tick();
  expect(doors.map(tryDoor)).toEqual(doors.map(() => ""));
});

it.each(["lqdm2", "lqdm4"])("a bot takes every teleporter in %s", async (name) => {
  const faults = (await open(name)).all("trigger_teleport").map(tryTeleporter);
  expect(faults.length).toBeGreaterThan(1);
  expect(faults.filter(Boolean)).toEqual([]);
});
