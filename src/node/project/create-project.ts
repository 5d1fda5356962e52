import { exec } from "node:child_process";
import { cp, mkdir, mkdtemp, readdir, readFile, rename, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { basename, join, resolve } from "node:path";
import { promisify } from "node:util";
import { GuffError, messageOf } from "../../core/errors.js";
import { COMPRESSORS } from "../compress/import-tools.js";
import { gameNameOf } from "../trenchbroom/game-config.js";
import { findProject, PACKAGE_FOLDER } from "./project-folder.js";
import { listMaps } from "./project-maps.js";
import { DEFAULT_STARTER, type Starter, type StarterName, STARTERS } from "./starters.js";

interface Manifest {
  version: string;
  files: string[];
  devDependencies: Record<string, string>;
}

const TOOLS = ["@types/node", "@types/three", "typescript", "vite", "vitest", ...COMPRESSORS].sort();
/** What a folder may hold and still count as empty. */
const HARMLESS = [".git", ".DS_Store"];

/** Writes a starter as a game of its own. It is put together aside, so a failure leaves the folder as it was. */
export async function createProject(folder: string, name: StarterName = DEFAULT_STARTER): Promise<void> {
  const starter: Starter = STARTERS[name];
  await checkEmpty(folder);
  const guff = JSON.parse(await readFile(join(PACKAGE_FOLDER, "package.json"), "utf8")) as Manifest;
  const stage = await mkdtemp(join(tmpdir(), "guff-new-"));
  try {
    const game = join(stage, "game");
    await cp(join(PACKAGE_FOLDER, starter.folder), game, { recursive: true });
    // npm leaves a .gitignore out of a package.
    await rename(join(game, "gitignore"), join(game, ".gitignore"));
    const project = findProject(game);
    for (const map of await listMaps(project)) await nameGameIn(join(project.assets, map), gameNameOf(resolve(folder)));
    const archive = await packGuff(guff, stage);
    await cp(join(stage, "guff", archive), join(game, "vendor", archive));
    await writeFile(join(game, "package.json"), manifestOf(basename(resolve(folder)), starter, guff, archive));
    await mkdir(folder, { recursive: true });
    await cp(game, folder, { recursive: true, force: false });
  } catch (cause) {
    throw new GuffError("write-failed", `Cannot write a game in ${folder}: ${messageOf(cause)}`, { cause });
  } finally {
    await rm(stage, { recursive: true, force: true });
  }
}

export async function checkEmpty(folder: string): Promise<void> {
  const names = await readdir(folder).catch((cause: NodeJS.ErrnoException) => {
    if (cause.code === "ENOENT") return [];
    const reason = cause.code === "ENOTDIR" ? "it is a file, or lies in one" : messageOf(cause);
    throw new GuffError("write-failed", `Cannot write a game in ${folder}: ${reason}.`, { cause });
  });
  const taken = names.find((name) => !HARMLESS.includes(name));
  if (taken) throw new GuffError("folder-not-empty", `${folder} already holds ${taken}. Give a new or empty folder.`);
}

/** TrenchBroom opens a map with the entities and textures of the game that its first line names. */
async function nameGameIn(map: string, name: string): Promise<void> {
  const text = await readFile(map, "utf8");
  await writeFile(
    map,
    text.replace(/^.*/, () => `// Game: ${name}`),
  );
}

/** An archive, unlike a link, travels with the game and shares its three.js. Gives the archive's name. */
async function packGuff(guff: Manifest, stage: string): Promise<string> {
  const copy = join(stage, "guff");
  for (const path of [...guff.files, "LICENSE", "README.md"]) {
    await cp(join(PACKAGE_FOLDER, path), join(copy, path), { recursive: true });
  }
  // npm would run `prepare`, which needs the checkout.
  await writeFile(join(copy, "package.json"), JSON.stringify({ ...guff, scripts: undefined }, null, 2));
  await promisify(exec)("npm pack --silent --pack-destination .", { cwd: copy });
  return `guff-${guff.version}.tgz`;
}

function manifestOf(
  folderName: string,
  starter: Starter,
  { devDependencies: ranges }: Manifest,
  archive: string,
): string {
  const words = folderName.toLowerCase().match(/[a-z0-9]+/g) ?? ["game"];
  const name = words.join("-");
  const rangesOf = (packages: readonly string[]) => Object.fromEntries(packages.map((each) => [each, ranges[each]]));
  const manifest = {
    // A package named like one that it imports would import itself.
    name: ["guff", "three", ...TOOLS, ...starter.dependencies].includes(name) ? `${name}-game` : name,
    private: true,
    type: "module",
    scripts: {
      start: "vite --open",
      test: "vitest run",
      typecheck: "tsc",
      build: "guff build",
      zip: "guff build --zip",
      fgd: "guff fgd",
      ...starter.scripts,
    },
    dependencies: { guff: `file:vendor/${archive}`, ...rangesOf(["three", ...starter.dependencies]) },
    devDependencies: rangesOf(TOOLS),
  };
  return `${JSON.stringify(manifest, null, 2)}\n`;
}
