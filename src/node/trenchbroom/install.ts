import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { homedir } from "node:os";
import { join, posix, win32 } from "node:path";
import { GuffError } from "../../core/errors.js";
import { peekText } from "../../core/text.js";
import type { ProjectFolder } from "../project/project-folder.js";
import { listMaps } from "../project/project-maps.js";
import { FGD_HEADER } from "./fgd.js";
import { CONFIG_FILE, FGD_FILE, gameNameOf } from "./game-config.js";

/** Where TrenchBroom looks for a user's games, as its manual gives it for each system. */
export function gamesFolder(platform = process.platform, home = homedir(), appData = process.env.APPDATA): string {
  if (platform === "win32") return win32.join(appData ?? win32.join(home, "AppData/Roaming"), "TrenchBroom/games");
  return posix.join(home, platform === "darwin" ? "Library/Application Support/TrenchBroom" : ".TrenchBroom", "games");
}

/** The folder to install a project's game in. It refuses one that holds a game that Guff did not write. */
export async function installFolder({ root }: ProjectFolder): Promise<string> {
  const folder = join(gamesFolder(), gameNameOf(root));
  const fgd = await readFile(join(folder, FGD_FILE), "utf8").catch(() => "");
  if (fgd.startsWith(FGD_HEADER) || ![CONFIG_FILE, FGD_FILE].some((name) => existsSync(join(folder, name))))
    return folder;
  const advice = "Move it away, or name another folder with --out.";
  throw new GuffError("game-name-taken", `${folder} holds a game that Guff did not write. ${advice}`);
}

/** A warning for each map that TrenchBroom would open as another game, without this one's entities and textures. */
export async function checkMapHeaders(project: ProjectFolder): Promise<string[]> {
  const name = gameNameOf(project.root);
  const warnings: string[] = [];
  for (const map of await listMaps(project)) {
    const opening = peekText(await readFile(join(project.assets, map)));
    const game = /^\/\/ Game: (.*)/.exec(opening)?.[1].trim();
    if (game === undefined || game === name) continue;
    warnings.push(`TrenchBroom opens assets/${map} as "${game}". Change its first line to: // Game: ${name}`);
  }
  return warnings;
}
