import { fileURLToPath } from "node:url";
import { openProject } from "guff/node";
import { guff } from "guff/vite";
import { type Browser, chromium } from "playwright";
import { createServer, type ViteDevServer } from "vite";
import { afterAll, beforeAll, expect, test } from "vitest";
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
  const click = (name: string) => page.getByRole("button", { name }).click();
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
