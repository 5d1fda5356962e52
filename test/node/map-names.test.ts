import { join } from "node:path";
import { expect, test } from "vitest";
import { chooseMap } from "../../src/cli/maps.js";
import { gameFoldersOf, levelPathInGame } from "../../src/node/game-folder.js";
import { openFiles } from "../../src/entry/node.js";
import { temporaryFolder } from "../support/commands.js";

const game = temporaryFolder({ "Maps/Hall.MAP": "", "Textures/wall.png": "", "Maps/e1/own/textures/a.png": "" });
const home = temporaryFolder({ "scripts/backup.sh": "" });

test("a map's game folder is found in any letter case", () => {
  expect(gameFoldersOf(join(game, "Maps/Hall.MAP"))).toEqual([game]);
  expect(gameFoldersOf(join(game, "gone/hall.map"))).toEqual([]);
});

test("a map in a subfolder of maps belongs to the game, and keeps its subfolder", async () => {
  expect(gameFoldersOf(join(game, "Maps/e1/deep/hall.map"))).toEqual([game]);
  expect(gameFoldersOf(join(game, "Maps/e1/own/hall.map"))).toEqual([game, join(game, "Maps/e1/own")]);
  expect(levelPathInGame(join(game, "Maps/e1/hall.MAP"))).toBe("maps/e1/hall.bsp");
  using files = await openFiles([{ "maps/e1/hall.bsp": "", "maps/yard.bsp": "" }]);
  expect(["e1/hall", "hall"].map((name) => chooseMap(files, name))).toEqual(["maps/e1/hall.bsp", "maps/e1/hall.bsp"]);
});

test("shell scripts do not make a game's folder", () => {
  expect(gameFoldersOf(join(home, "hall.map"))).toEqual([]);
  expect(levelPathInGame(join(home, "hall.map"))).toBe("maps/hall.bsp");
});

test.each(["NFC", "NFD"])("--map takes accents in %s", async (form) => {
  using files = await openFiles([{ "maps/été.bsp": "", "maps/hiver.bsp": "" }]);
  expect(chooseMap(files, "Maps/Été.bsp".normalize(form))).toBe("maps/été.bsp");
});

test("a glTF file is a level only in maps, and its extension tells it from a namesake", async () => {
  using files = await openFiles([
    { "maps/yard.bsp": "", "maps/yard.glb": "", "maps/e1/hill.gltf": "", "models/hut.glb": "" },
  ]);
  const chosen = ["yard.bsp", "Yard.GLB", "hill"].map((name) => chooseMap(files, name));
  expect(chosen).toEqual(["maps/yard.bsp", "maps/yard.glb", "maps/e1/hill.gltf"]);
  expect(() => chooseMap(files, "hut")).toThrow('There is no map "hut"');
});
