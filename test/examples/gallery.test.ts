// The gallery on Vite's development server, as `npm run examples` serves it.
import { join } from "node:path";
import { chromium } from "playwright";
import { createServer } from "vite";
import { expect, onTestFinished, test } from "vitest";
import { EXAMPLES, listExamples } from "../../examples/tools/list-examples.js";
import { quickChromium } from "../support/chromium.js";

test("the gallery lists every example, and shows one's title, description, source and live view", async () => {
  const server = await createServer({
    root: EXAMPLES,
    logLevel: "error",
    // Another test's server may be filling the usual cache.
    cacheDir: join(EXAMPLES, "../node_modules/.vite-gallery"),
    optimizeDeps: { noDiscovery: true },
    server: { host: "127.0.0.1", port: 0, watch: null },
  });
  onTestFinished(() => server.close());
  await server.listen();
  const browser = await chromium.launch(quickChromium());
  onTestFinished(() => browser.close());
  const page = await browser.newPage({ viewport: { width: 800, height: 600 } });
  const problems: string[] = [];
  page.on("pageerror", (error) => problems.push(error.message));
  page.on("console", (message) => message.type() === "error" && problems.push(message.text()));

  await page.goto(`${server.resolvedUrls!.local[0]}#valve`);
  await page.frameLocator("iframe").locator("#log li").first().waitFor();
  const links = await page
    .locator("nav a")
    .evaluateAll((all) => all.map((link) => link.getAttribute("href")!.slice(1)));
  expect(links.sort()).toEqual(listExamples());

  for (const [width, height] of [
    [1920, 950],
    [1366, 657],
    [390, 664],
    [800, 600],
  ]) {
    await page.setViewportSize({ width, height });
    const hidden = () =>
      page
        .frameLocator("iframe")
        .locator("svg, #open, #pressure")
        .evaluateAll((all) => all.filter((each) => each.getBoundingClientRect().bottom > innerHeight).length);
    await expect.poll(hidden, { message: `the valve's diagram and controls at ${width}`, timeout: 20_000 }).toBe(0);
  }

  await page.click("nav a[href='#plugins']");
  await page.frameLocator("iframe").locator("button:text('outdoor')").waitFor();
  expect(await page.textContent("#title")).toBe("Plugins");
  expect(await page.textContent("#description")).toContain("Two plugins");
  await page.waitForSelector("code:has-text('class Visit extends State')");
  await page.click("#files button:text('outdoor.ts')");
  await page.waitForSelector("code:has-text('export const outdoor')");
  await page.click("#files button:text('../shared/level.ts')");
  await page.waitForSelector("code:has-text('export const LEVEL')");
  expect(problems).toEqual([]);
}, 90_000);
