import { join } from "node:path";
import { expect, test } from "vitest";
import { readBsp } from "../../src/quake3/formats/read-bsp.js";
import { openProject } from "../../src/entry/node.js";
import { checkWorlds } from "../../src/node/project/check-worlds.js";
import { findProject } from "../../src/node/project/project-folder.js";
import { compileProjectMaps } from "../../src/node/project/project-maps.js";
import { temporaryFolder, writeFiles } from "../support/commands.js";
import { mapText } from "../support/compile.js";
import { room } from "../support/levels.js";
import { wad } from "../support/wad.js";

const scratch = temporaryFolder();

function hall(message) {
  const brushes = room([0, 0, 0], [128, 128, 128]).map(({ min, max }) => ({ min, max }));
  return mapText({ brushes, world: { message }, entities: [{ classname: "info_player_start", origin: "64 64 32" }] });
}

test("a map is served as its level, over an old build, and an editor's backups are not compiled", async () => {
  const root = join(scratch, "served");
  writeFiles(join(root, "assets/maps"), { "a.map": hall("new"), "a.bsp": "old", "autosave/a.1.map": "torn" });
  using project = await openProject(root, { draft: true });
  expect(readBsp(await project.files.read("maps/a.bsp"), "a").entities[0].message).toBe("new");
  expect(project.entities).toEqual([]);
});

test("a level and its warnings are cached until the map, or a file that it uses or lacks, changes", async () => {
  const root = join(scratch, "cached");
  async function compilesAfter(files) {
    writeFiles(root, files);
    const compiled = [];
    const options = { draft: true, onCompile: (map) => compiled.push(map) };
    const { warnings } = await compileProjectMaps(findProject(root), options);
    expect(warnings.map(({ code }) => code)).toContain("missing-texture");
    return compiled;
  }
  expect(await compilesAfter({ "assets/maps/a.map": hall("one") })).toEqual(["maps/a.map"]);
  expect(await compilesAfter({ "assets/sounds/a.ogg": "" })).toEqual([]);
  expect(await compilesAfter({ "assets/maps/a.map": hall("two") })).toEqual(["maps/a.map"]);
  expect(await compilesAfter({ "assets/scripts/a.shader": "" })).toEqual(["maps/a.map"]);
  expect(await compilesAfter({ "assets/textures/test/unused.png": "" })).toEqual([]);
  expect(await compilesAfter({ "assets/textures/test/wall.png": "damaged" })).toEqual(["maps/a.map"]);
  expect(await compilesAfter({ "assets/scripts/a.shader": "// edited" })).toEqual(["maps/a.map"]);
  expect(await compilesAfter({ "node_modules/.cache/guff/source/maps/a.map.draft": "damaged" })).toEqual([
    "maps/a.map",
  ]);
});

test("a WAD outside the project compiles the map again when it appears, and when it changes", async () => {
  const root = join(scratch, "wads/game");
  const text = hall("one").replace('"message"', '"wad" "../../../own.wad"\n"message"').replaceAll("test/wall", "wall");
  writeFiles(root, { "assets/maps/a.map": text });
  async function compiles() {
    let count = 0;
    await compileProjectMaps(findProject(root), { draft: true, onCompile: () => count++ });
    return count;
  }
  expect([await compiles(), await compiles()]).toEqual([1, 0]);
  for (const width of [16, 32]) {
    writeFiles(root, { "../own.wad": wad(3, [{ name: "wall", width, height: 16, indexAt: () => 1 }]) });
    expect([await compiles(), await compiles()]).toEqual([1, 0]);
  }
});

test("a build does not ask a prefab for a spawn, but any other map", async () => {
  const root = join(scratch, "prefabs");
  const pillar = mapText({ brushes: [{ min: [8, 8, 0], max: [24, 24, 64] }] });
  writeFiles(root, {
    "src/entities.ts": "export const entities = [];",
    "assets/maps/a.map": `${hall("one")}\n{\n"classname" "misc_external_map"\n"_external_map" "parts/pillar.map"\n}`,
    "assets/maps/parts/pillar.map": pillar,
    "assets/maps/bare.map": pillar,
  });
  expect(await checkWorlds(findProject(root))).toEqual([expect.stringMatching(/^maps\/bare.bsp has no info_player/)]);
});

test("a folder that is no game is refused", async () => {
  await expect(openProject(join(scratch, "nothing"))).rejects.toMatchObject({ code: "not-a-project" });
});
