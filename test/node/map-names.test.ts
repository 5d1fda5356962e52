import { join } from "node:path";
import { expect, test } from "vitest";
import { chooseMap } from "../../src/cli/maps.js";
import { gameFoldersOf } from "../../src/node/compile.js";
import { openFiles } from "../../src/entry/node.js";
import { temporaryFolder } from "../support/commands.js";

const game = temporaryFolder({ "Maps/Hall.MAP": "", "Textures/wall.png": "" });

test("a map's game folder is found in any letter case", () => {
  expect(gameFoldersOf(join(game, "Maps/Hall.MAP"))).toEqual([game]);
  expect(gameFoldersOf(join(game, "gone/hall.map"))).toEqual([]);
});

test.each(["NFC", "NFD"])("--map takes accents in %s", async (form) => {
  using files = await openFiles([{ "maps/été.bsp": "", "maps/hiver.bsp": "" }]);
  expect(chooseMap(files, "Maps/Été.bsp".normalize(form))).toBe("maps/été.bsp");
});
