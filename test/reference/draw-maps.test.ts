import { mkdirSync, writeFileSync } from "node:fs";
import { afterAll, beforeAll, expect, test } from "vitest";
import type { ShotRequest } from "../../src/tools/shot/request.js";
import { referenceJson, referenceMapNames } from "../support/real-data.js";
import { openSourcePage, type SourcePage } from "../support/source-page.js";

interface ReferenceMap {
  unresolvedShadersOnDrawnFaces: string[];
  missingStageImages: string[];
}

const OUT = new URL("../../out/maps/", import.meta.url);
const { maps } = referenceJson<{ maps: Record<string, ReferenceMap> }>("maps.json");
let shots: SourcePage;

beforeAll(async () => {
  mkdirSync(OUT, { recursive: true });
  shots = await openSourcePage("/src/tools/shot/index.html");
});
afterAll(() => shots?.close());

test.each(referenceMapNames())("%s draws from its first spawn", async (name) => {
  const request: ShotRequest = { map: `maps/${name}.bsp`, width: 240, height: 180, worldOnly: false };
  // The page rejects on a GL error. A first frame draws with every program of the map, and one that fails is logged.
  const { png, warnings } = await shots.page.evaluate((shot) => window.guffShot(shot), request);
  writeFileSync(new URL(`${name}.png`, OUT), Buffer.from(png, "base64"));

  const { colors, litShare } = await shots.page.evaluate(measurePicture, png);
  expect(shots.problems.splice(0)).toEqual([]);
  expect(colors).toBeGreaterThan(200);
  expect(litShare).toBeGreaterThan(0.25);

  // Every image decodes, and only those that the engine also lacks are missing.
  const { unresolvedShadersOnDrawnFaces, missingStageImages } = maps[name];
  const lacking = [...unresolvedShadersOnDrawnFaces, ...missingStageImages].map((image) => image.toLowerCase());
  const unexpected = warnings.filter((warning) => !lacking.some((shader) => warning.toLowerCase().includes(shader)));
  expect(unexpected).toEqual([]);
});

async function measurePicture(png: string): Promise<{ colors: number; litShare: number }> {
  const bitmap = await createImageBitmap(await (await fetch(`data:image/png;base64,${png}`)).blob());
  const context = new OffscreenCanvas(bitmap.width, bitmap.height).getContext("2d", { willReadFrequently: true })!;
  context.drawImage(bitmap, 0, 0);
  const pixels = new Uint32Array(context.getImageData(0, 0, bitmap.width, bitmap.height).data.buffer);
  const lit = pixels.filter((pixel) => (pixel & 0xffffff) !== 0);
  return { colors: new Set(pixels).size, litShare: lit.length / pixels.length };
}
