import { gunzipSync } from "node:zlib";
import { loadWorld } from "guff";
import { compileMap, openFiles } from "guff/node";
import { loadLevel } from "guff/quake3";
import { expect, test } from "vitest";
import { compactLevel } from "../../src/node/compress/compact-level.js";
import { expandBsp } from "../../src/quake3/formats/compact-bsp.js";
import { readBsp } from "../../src/quake3/formats/read-bsp.js";
import { writeBsp } from "../../src/quake3/formats/write-bsp.js";
import { compactLevels } from "../../src/vite/compress-assets.js";
import { mapText } from "../support/compile.js";
import { levelBytes, room } from "../support/levels.js";

const MAP = "maps/a.bsp";
const brushes = room([-64, -64, 0], [64, 64, 96]);
const text = mapText({ brushes, entities: [{ classname: "light", origin: "10 20 48" }] });
const lit = readBsp((await compileMap({ name: "a.map", text }, { draft: true })).bytes, MAP);
const compact = async (bytes) => new Uint8Array(await compactLevel(bytes, MAP));

test("a compact copy gives back the level bit for bit, with its packed files", async () => {
  expect(lit.lightmaps.length).toBeGreaterThan(0);
  const bytes = writeBsp({ ...lit, packedFiles: new Map([["a.txt", Uint8Array.of(1, 2, 3)]]) });
  const copy = await compact(bytes);
  expect(copy.length).toBeLessThan(bytes.length / 4);
  expect(Buffer.compare(await expandBsp(copy, MAP), bytes)).toBe(0);
});

test("what another tool has put after the lumps is left out", async () => {
  const bytes = levelBytes({ brushes });
  expect(gunzipSync(await compact(Buffer.concat([bytes, Buffer.alloc(5000, "advert")])))).toHaveLength(bytes.length);
});

test("a level is read from its copy, unless a later source replaces the level", async () => {
  const bytes = writeBsp(lit);
  using built = await openFiles([{ [MAP]: bytes }]);
  using files = await openFiles([{ [MAP]: "Not to be read", ...(await compactLevels(built, [MAP])) }]);
  const { hash } = await loadLevel(built, "a");
  using world = await loadWorld(files, "a");
  expect([world.level.hash, (await loadLevel(files, "a")).hash]).toEqual([hash, hash]);

  await files.mount([{ [MAP]: levelBytes({ brushes: room([0, 0, 0], [256, 256, 256]) }) }]);
  expect((await loadLevel(files, "a")).hash).not.toBe(hash);
});

test("a copy that is cut short is refused by name", async () => {
  const copy = await compact(writeBsp(lit));
  const failure = { code: "bsp-corrupt", message: expect.stringContaining("a.copy is corrupt") };
  await expect(expandBsp(copy.slice(0, -20), "a.copy")).rejects.toMatchObject(failure);
});
