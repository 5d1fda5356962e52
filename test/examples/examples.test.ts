// Every example, built and run in one Chromium. GUFF_EXAMPLES=one,two runs only those.
import { join } from "node:path";
import type { Page } from "playwright";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { EXAMPLES, listExamples } from "../../examples/tools/list-examples.js";
import { type OpenExamples, openExamples } from "../../examples/tools/open-examples.js";

const names = process.env.GUFF_EXAMPLES?.split(",") ?? listExamples();
let examples: OpenExamples;

beforeAll(async () => {
  examples = await openExamples(names);
}, 120_000);

afterAll(() => examples?.close());

/** How many colours the page shows, its caption aside. */
async function countColours(page: Page): Promise<number> {
  const png = await page.screenshot({ style: ".caption { display: none }" });
  return page.evaluate(async (base64) => {
    const image = await createImageBitmap(await (await fetch(`data:image/png;base64,${base64}`)).blob());
    const context = new OffscreenCanvas(image.width, image.height).getContext("2d", { willReadFrequently: true })!;
    context.drawImage(image, 0, 0);
    return new Set(new Uint32Array(context.getImageData(0, 0, image.width, image.height).data.buffer)).size;
  }, png.toString("base64"));
}

test.for(names)("%s starts with no error, draws, and passes its own check", { timeout: 60_000 }, async (name) => {
  const { page, problems } = await examples.visit(name, { width: 480, height: 320 });
  onTestFinished(() => page.close());
  expect(problems).toEqual([]);
  expect(await page.title()).not.toBe("");
  expect(await page.locator("meta[name=description][content]").count()).toBe(1);
  expect(await countColours(page)).toBeGreaterThan(8);

  if (listExamples("check.ts").includes(name)) await (await import(join(EXAMPLES, name, "check.ts"))).default(page);
  expect(await page.locator(".guff-error").allTextContents()).toEqual([]);
  expect(problems).toEqual([]);
});
