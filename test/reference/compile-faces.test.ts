import { openFiles } from "guff/node";
import { expect, test } from "vitest";
import type { Bsp } from "../../src/quake3/formats/bsp.js";
import { readBsp } from "../../src/quake3/formats/read-bsp.js";
import {
  buildUnlit,
  findTJunctions,
  findUnlistedPatchPoints,
  probeSides,
  worldPolygons,
} from "../support/face-checks.js";
import { openArenaFolder } from "../support/real-data.js";

const files = await openFiles([openArenaFolder()]);

function countTriangles(bsp: Bsp): number {
  return worldPolygons(bsp).reduce((count, { indexCount }) => count + indexCount / 3, 0);
}

test.each(["oacmpdm1", "oacmpdm5", "oacmpctf2"])("%s has whole faces, and about as few as q3map2's", async (name) => {
  const built = await buildUnlit(new TextDecoder().decode(await files.read(`sources/maps/${name}.map`)), files);
  const shipped = readBsp(await files.read(`maps/${name}.bsp`), name);

  const { rays, holes, overlaps } = probeSides(built, 4);
  expect(rays).toBeGreaterThan(1000);
  expect({ holes, overlaps }).toEqual({ holes: [], overlaps: [] });
  expect(findTJunctions(built.bsp)).toEqual([]);
  expect(findUnlistedPatchPoints(built.bsp)).toEqual([]);
  expect(countTriangles(built.bsp)).toBeLessThan(countTriangles(shipped) * 1.25);
});
