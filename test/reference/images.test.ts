import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";
import { build, type Rolldown } from "vite";
import { expect, onTestFinished, test } from "vitest";
import { decodeImage } from "../../src/toolkit/graphics/images.js";
import { quickChromium } from "../support/chromium.js";
import { openFiles } from "../../src/node/open-files.js";
import { openArenaFolder, referenceJson } from "../support/real-data.js";

declare const images: { decodeImage: typeof decodeImage };

const files = await openFiles([openArenaFolder()]);
const COMPARE_EVERY = 25;
/** A one-channel file, two progressive ones and one with a colour profile. */
const ODD_JPEGS = /stoerung|wall_14bglow2r|largerblock3b3dim|acc_dm3\/chrome/;
/** Mean difference per byte: JPEG leaves rounding and the smoothing of colour to the decoder. */
const JPEG_TOLERANCE = 0.5;

function imageMagick(bytes: Uint8Array, format: string): Buffer {
  const options = [`${format}:-`, "-auto-orient", "-depth", "8", "rgba:-"];
  return execFileSync("convert", options, { input: bytes, maxBuffer: 2 ** 28 });
}

async function pageWithDecoder() {
  const entry = fileURLToPath(new URL("../../src/toolkit/graphics/images.ts", import.meta.url));
  const lib = { entry, name: "images", formats: ["iife" as const] };
  const built = await build({ configFile: false, logLevel: "silent", build: { write: false, lib } });
  const browser = await chromium.launch(quickChromium());
  onTestFinished(() => browser.close());
  const page = await browser.newPage();
  await page.addScriptTag({ content: (built as Rolldown.RolldownOutput[])[0].output[0].code });
  return page;
}

test("the archives mount in the engine's order, and every map comes from the right one", async () => {
  type Reference = { pk3Order: string[]; maps: Record<string, { pk3: string; sha256: string }> };
  const { pk3Order, maps } = referenceJson<Reference>("maps.json");
  expect(files.sources.slice(0, -1)).toEqual(pk3Order);
  for (const [name, { pk3, sha256 }] of Object.entries(maps)) {
    const bytes = await files.read(`maps/${name}.bsp`);
    expect(files.origins(`maps/${name}.bsp`)[0]).toBe(pk3);
    expect(createHash("sha256").update(bytes).digest("hex")).toBe(sha256);
  }
});

test("every TGA decodes, and a spread of every kind equals ImageMagick's", async () => {
  const paths = files.list("", ".tga");
  expect(paths.length).toBeGreaterThan(1500);
  const kinds = new Set<string>();
  for (const [index, path] of paths.entries()) {
    const bytes = await files.read(path);
    const { pixels } = await decodeImage(bytes, path);
    const kind = [bytes[2], bytes[16], bytes[17]].join();
    if (kinds.has(kind) && index % COMPARE_EVERY !== 0) continue;
    kinds.add(kind);
    expect(imageMagick(bytes, "tga").equals(pixels), `${path} (${kind})`).toBe(true);
  }
});

test("every JPEG and PNG decodes in Chromium, and a spread agrees with ImageMagick", async () => {
  const page = await pageWithDecoder();
  const paths = [...files.list("", ".jpg"), ...files.list("", ".png")];
  expect(paths.length).toBeGreaterThan(1500);
  for (const [index, path] of paths.entries()) {
    const bytes = await files.read(path);
    const isPng = path.endsWith(".png");
    const compare = isPng || index % COMPARE_EVERY === 0 || ODD_JPEGS.test(path);
    const decoded = await page.evaluate(
      async (job) => {
        const content = Uint8Array.from(atob(job.base64), (character) => character.charCodeAt(0));
        const { pixels } = await images.decodeImage(content, job.path);
        return job.compare ? pixels : undefined;
      },
      { base64: Buffer.from(bytes).toString("base64"), path, compare },
    );
    if (!decoded) continue;
    const expected = imageMagick(bytes, isPng ? "png" : "jpg");
    expect(decoded.length, path).toBe(expected.length);
    const difference = expected.reduce((sum, value, at) => sum + Math.abs(value - decoded[at]), 0);
    expect(difference / expected.length, path).toBeLessThanOrEqual(isPng ? 0 : JPEG_TOLERANCE);
  }
});
