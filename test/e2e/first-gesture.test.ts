import { chromium } from "playwright-core";
import { createServer } from "vite";
import { expect, onTestFinished, test } from "vitest";
import { quickChromium } from "../support/chromium.js";
import { CHECKOUT } from "../support/commands.js";

const HTML =
  '<canvas style="width: 16px"></canvas><script type="module" src="/test/toolkit/audio/first-gesture-page.ts"></script>';

test("the first key starts waiting music and its own sound, but no earlier one-shot", async () => {
  const server = await createServer({
    root: CHECKOUT,
    configFile: false,
    logLevel: "silent",
    cacheDir: "node_modules/.vite-first-gesture",
    resolve: { tsconfigPaths: true },
    oxc: { target: "es2022" },
    optimizeDeps: { noDiscovery: true },
    server: { host: "127.0.0.1", watch: null, hmr: false },
    plugins: [
      {
        name: "page",
        configureServer: ({ middlewares }) =>
          void middlewares.use("/page", (_, reply) => reply.setHeader("content-type", "text/html").end(HTML)),
      },
    ],
  });
  onTestFinished(() => server.close());
  await server.listen();
  const options = quickChromium();
  options.args.push("--autoplay-policy=document-user-activation-required");
  const browser = await chromium.launch(options);
  onTestFinished(() => browser.close());
  const page = await browser.newPage();
  const reports = [];
  page.on("console", (message) => message.type() === "info" && reports.push(JSON.parse(message.text())));
  page.on("pageerror", (error) => reports.push(error));

  await page.goto(`${server.resolvedUrls.local[0]}page`);
  await expect.poll(() => reports.length, { timeout: 40_000 }).toBe(1);
  await page.keyboard.press("x");
  await expect.poll(() => reports.length, { timeout: 20_000 }).toBe(2);
  expect(reports).toEqual([
    { locked: true, dropped: true, musicTime: 0 },
    { locked: false, heard: [600, 900] },
  ]);
});
