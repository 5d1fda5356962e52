import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { gamesFolder } from "../../src/node/trenchbroom/install.js";
import { guff, temporaryFolder, writeFiles } from "../support/commands.js";

const home = temporaryFolder({ "Mine/assets/maps/a.map": "// Game: Quake 3\r\n", "Quake/assets/a.txt": "" });
const games = gamesFolder(process.platform, home, home);
const install = (name) =>
  guff(["fgd", "--install"], { cwd: join(home, name), env: { HOME: home, USERPROFILE: home, APPDATA: home } });

test("--install writes the game for TrenchBroom, again and again, and names a map that opens as another game", async () => {
  await install("Mine");
  expect(await install("Mine")).toMatchObject({ status: 0, stderr: expect.stringContaining("// Game: Mine") });
  expect(JSON.parse(readFileSync(join(games, "Mine/GameConfig.cfg"), "utf8")).name).toBe("Mine");
});

test("--install writes over no game of another's", async () => {
  writeFiles(games, { "Quake/GameConfig.cfg": "by hand" });
  expect(await install("Quake")).toMatchObject({ status: 1, stderr: expect.stringContaining("did not write") });
  expect(readFileSync(join(games, "Quake/GameConfig.cfg"), "utf8")).toBe("by hand");
});
