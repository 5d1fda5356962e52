import { readdirSync } from "node:fs";
import { expect, test } from "vitest";
import { loadWorld } from "../../src/game/worlds.js";
import { compileMap } from "../../src/node/compile.js";
import { inspectLevel } from "../../src/node/inspect-level.js";
import { openFiles } from "../../src/node/open-files.js";
import { decodePixels } from "../../src/quake3/compiler/decode-pixels.js";
import type { Bsp } from "../../src/quake3/formats/bsp.js";
import { readBsp } from "../../src/quake3/formats/read-bsp.js";
import { findImage } from "../../src/toolkit/graphics/images.js";
import { sharedPath } from "../support/real-data.js";

const MAPS = ["qodot", "bevy-trenchbroom", "librequake", "wads"].flatMap((game) =>
  readdirSync(sharedPath("corpus", game, "maps")).map((file) => [game, file]),
);
/** None of these costs a brush, a texture or a light. */
const HARMLESS = /^(leak|no-entity-inside|ignored-light-key)$/;

const drafts = new Map<string, ReturnType<typeof compileMap>>();

function draft(game: string, file: string) {
  const path = sharedPath("corpus", game, "maps", file);
  if (!drafts.has(path)) drafts.set(path, compileMap(path, { draft: true, threads: 1 }));
  return drafts.get(path)!;
}

test.each(MAPS)("%s's %s compiles, finds its images, and holds the player", async (game, file) => {
  const { bytes, warnings } = await draft(game, file);
  expect(warnings.filter(({ code }) => !HARMLESS.test(code))).toEqual([]);
  using files = await openFiles([sharedPath("corpus", game), { "maps/a.bsp": bytes }]);
  const { unresolvedShadersOnDrawnFaces } = await inspectLevel(files, "maps/a.bsp");
  expect(unresolvedShadersOnDrawnFaces).toEqual([]);

  const world = await loadWorld(files, "a");
  for (let tick = 0; tick < 180; tick++) world.tick();
  expect(world.player.onGround).toBe(true);
  world.dispose();
});

test("a map with a WAD looks as it does with loose images", async () => {
  const [packed, loose] = await Promise.all(
    ["wads", "librequake"].map(async (game) => readBsp((await draft(game, "lqdm2.map")).bytes, game)),
  );
  const lookOf = ({ entities, shaders, faces, vertices, lightmaps }: Bsp) =>
    JSON.stringify([entities, shaders, faces, vertices, lightmaps.map((bytes) => Buffer.from(bytes).toString("hex"))]);
  expect(lookOf(packed) === lookOf(loose)).toBe(true);

  using files = await openFiles([sharedPath("corpus", "librequake")]);
  const differences = {};
  for (const [path, png] of packed.packedFiles!) {
    const images = [png, await files.read((await findImage(files, path))!)];
    const [ours, theirs] = await Promise.all(images.map(async (bytes) => (await decodePixels(bytes, path))!.pixels));
    differences[path] = ours.reduce((sum, value, at) => sum + Math.abs(value - theirs[at]), 0) / ours.length;
  }
  expect(Object.keys(differences)).toHaveLength(6);
  expect(Object.entries(differences).filter(([, mean]) => mean !== 0)).toEqual([]);
});
