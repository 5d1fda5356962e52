import { mkdirSync, writeFileSync } from "node:fs";
import { afterAll, beforeAll, expect, test } from "vitest";
import type { ShotRequest } from "../../src/node/shot-request.js";
import { referenceJson, referenceMapNames } from "../support/real-data.js";
import { openSourcePage, type SourcePage } from "../support/source-page.js";

interface ReferenceMap {
  unresolvedShadersOnDrawnFaces: string[];
  missingStageImages: string[];
}

const OUT = new URL("../../out/maps/", import.meta.url);
const { maps } = referenceJson<{ maps: Record<string, ReferenceMap> }>("maps.json");
/** This spawn stands on a ledge, and looks out at black space. */
const PITCHES: Record<string, number> = { oa_ctf4ish: 30 };
/** Both lines read `tcmod turb sin ...`, where the game wants four numbers. */
const SCRIPT_FAULTS: Record<string, string[]> = {
  oacmpdm1: ["scripts/akom_teleporter.shader:46"],
  oacmpdm4: ["scripts/akom_teleporter.shader:80"],
};
let shots: SourcePage;

beforeAll(async () => {
  mkdirSync(OUT, { recursive: true });
  shots = await openSourcePage("/src/pages/shot/index.html");
});
afterAll(() => shots?.close());

test.each(referenceMapNames())("%s draws from its first spawn", async (name) => {
  const request: ShotRequest = { map: `maps/${name}.bsp`, width: 240, height: 180, worldOnly: false };
  request.pitch = PITCHES[name];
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
  expect(unexpected).toEqual((SCRIPT_FAULTS[name] ?? []).map((place) => expect.stringContaining(place)));
});

async function measurePicture(png: string): Promise<{ colors: number; litShare: number }> {
  const bitmap = await createImageBitmap(await (await fetch(`data:image/png;base64,${png}`)).blob());
  const context = new OffscreenCanvas(bitmap.width, bitmap.height).getContext("2d", { willReadFrequently: true })!;
  context.drawImage(bitmap, 0, 0);
  const pixels = new Uint32Array(context.getImageData(0, 0, bitmap.width, bitmap.height).data.buffer);
  const lit = pixels.filter((pixel) => (pixel & 0xffffff) !== 0);
  return { colors: new Set(pixels).size, litShare: lit.length / pixels.length };
}
