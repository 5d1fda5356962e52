import { once } from "node:events";
import { createServer as createPortal } from "node:http";
import { fileURLToPath } from "node:url";
import { openProject } from "guff/node";
import { guff } from "guff/vite";
import { type Browser, chromium } from "playwright";
import { createServer, type ViteDevServer } from "vite";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { quickChromium } from "../support/chromium.js";
import { halfway, playThrough, PROJECT } from "../station/play-through.js";

const REPLAY_MODULE = fileURLToPath(new URL("../station/replay-in-page.ts", import.meta.url));

const project = await openProject(PROJECT, { draft: true });
let server: ViteDevServer;
let browser: Browser;

beforeAll(async () => {
  server = await createServer({
    configFile: false,
    root: fileURLToPath(PROJECT),
    cacheDir: fileURLToPath(new URL("../node_modules/.vite-station-test", PROJECT)),
    logLevel: "error",
    plugins: [guff({ draft: true })],
    resolve: { tsconfigPaths: true },
    optimizeDeps: { noDiscovery: true },
    server: { host: "127.0.0.1", hmr: false, watch: null },
  });
  await server.listen();
  browser = await chromium.launch(quickChromium());
});

afterAll(async () => {
  await browser?.close();
  await server?.close();
  project.dispose();
});

test("replays of the whole game that Node made have the same hashes in Chromium", async () => {
  const page = await browser.newPage();
  await page.goto(`${server.resolvedUrls!.local[0]}assets/guff-files.json`);
  await page.evaluate(() => history.replaceState(null, "", "/"));
  for (const saveWhen of [undefined, halfway]) {
    const { replay, hashes } = await playThrough(project.files, saveWhen);
    const call = `import(${JSON.stringify(`/@fs/${REPLAY_MODULE}`)}).then((page) => page.replayInPage([${replay.join()}]))`;
    expect(await page.evaluate(call)).toEqual({
      ticks: hashes.length,
      firstDifference: undefined,
      hash: hashes.at(-1),
    });
  }
  await page.close();
});

test("a save and the settings are still there after a reload", async () => {
  const page = await browser.newPage({ viewport: { width: 480, height: 320 } });
  page.setDefaultTimeout(60_000);
  const errors: string[] = [];
  page.on("pageerror", (error) => errors.push(error.message));
  const click = (name: string) => page.getByRole("button", { name, exact: true }).click();
  const startAndPause = async (entry: string) => {
    await page.goto(server.resolvedUrls!.local[0]);
    await page.locator(".intro").dispatchEvent("click");
    await click(entry);
    await page.getByText("Open the main valve, beside").waitFor();
    await page.keyboard.press("Escape");
  };

  await startAndPause("New game");
  await page.getByLabel("Sensitivity").fill("2");
  await click("Save");
  await page.getByText("Saved.").waitFor();

  await startAndPause("Continue");
  expect(await page.getByLabel("Sensitivity").inputValue()).toBe("2");
  expect(errors).toEqual([]);
  await page.close();
});

test("on a sideways phone, in two tabs and in another origin's frame, no progress is lost unasked", async () => {
  const context = await browser.newContext({ viewport: { width: 667, height: 331 } });
  context.setDefaultTimeout(60_000);
  // Only the menus are looked at, and two tabs that draw the level in software are slow.
  await context.addInitScript(() => {
    const idle = () => {};
    Object.assign(WebGL2RenderingContext.prototype, { drawElements: idle, drawArrays: idle, clear: idle });
  });
  const url = server.resolvedUrls!.local[0];
  const click = (page, name: string) => page.getByRole("button", { name, exact: true }).click();
  const pause = async (page) => {
    await page.getByText("Open the main valve, beside").waitFor();
    await page.locator("body").evaluate(() => window.focus());
    await page.locator("body").press("Escape");
  };
  const openTab = async () => {
    const page = await context.newPage();
    await page.goto(url);
    await page.locator(".intro").dispatchEvent("click");
    await page.getByText("New game").waitFor();
    return page;
  };

  const older = await openTab();
  await click(older, "New game");
  await pause(older);
  await click(older, "Main menu");
  await older.getByText("since the last save will be lost").waitFor();
  await click(older, "No");

  const newer = await openTab();
  await click(newer, "New game");
  await newer.getByText("There is a saved game already").waitFor();
  await click(newer, "No");
  await click(newer, "Continue");
  // Two tabs that only stand still could make the very same save.
  await newer.getByText("Open the main valve, beside").waitFor();
  await newer.keyboard.down("KeyW");
  await pause(newer);
  await click(newer, "Save");
  await newer.getByText("Saved.", { exact: true }).waitFor();
  await click(newer, "Main menu");
  await newer.getByText("New game").waitFor();
  await newer.close();

  await click(older, "Save");
  await older.getByText("Replace that progress").waitFor();
  await click(older, "No");
  const failure = await older.getByText("Not saved. Another tab").boundingBox();
  expect([failure!.y > 0, failure!.y + failure!.height < 331]).toEqual([true, true]);
  const [file] = await Promise.all([older.waitForEvent("download"), click(older, "To a file")]);

  // Another port is another origin. A private window would give a frame of another site no storage at all.
  const portal = createPortal((_, response) => {
    response.setHeader("Content-Type", "text/html");
    response.end(`<iframe src="${url}" style="position: fixed; inset: 0; width: 100%; height: 100%; border: 0">`);
  }).listen(0, "127.0.0.1");
  onTestFinished(() => void portal.close());
  await once(portal, "listening");
  await older.goto(`http://127.0.0.1:${(portal.address() as any).port}/`);
  const frame = older.frameLocator("iframe");
  await frame.locator("input:not([accept])").setInputFiles(await file.path());
  await click(frame, "Yes");
  await pause(frame);
  await frame.getByText("may drop its save").waitFor();
  expect(await frame.getByText("To a file").isVisible()).toBe(true);
  await context.close();
});
