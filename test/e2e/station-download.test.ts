// What a new player downloads of Pump Station, as a build ships it, before its menu shows.
import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { extname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";
import { chromium } from "playwright";
import { build } from "vite";
import { expect, onTestFinished, test } from "vitest";
import { PROJECT } from "../station/play-through.js";
import { quickChromium } from "../support/chromium.js";
import { temporaryFolder } from "../support/commands.js";
import { menuContext } from "../support/menus.js";

const MOST_BYTES = 1_000_000;
/** The build may have to light both levels first. */
const TIMEOUT_MS = 300_000;
const MARK = "/menu-shown";
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".wasm": "application/wasm" };

/** A host that gzips what it sends, and knows no `Range`. It notes each request, in order. */
async function host(site: string) {
  const sent: { path: string; bytes: number }[] = [];
  const server = createServer(({ url, headers }, response) => {
    const path = url === "/" ? "/index.html" : decodeURIComponent(url!);
    const isThere = existsSync(join(site, path));
    const file = isThere ? readFileSync(join(site, path)) : Buffer.alloc(0);
    const zips = headers["accept-encoding"]?.includes("gzip");
    const body = zips ? gzipSync(file) : file;
    sent.push({ path, bytes: body.length });
    if (zips) response.setHeader("Content-Encoding", "gzip");
    response.setHeader("Content-Type", TYPES[extname(path)] ?? "application/octet-stream");
    response.writeHead(isThere || path === MARK ? 200 : 404).end(body);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close().closeAllConnections());
  return { sent, url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/` };
}

/** Runs in the page. The request blocks it, so nothing that the menu starts can arrive before the mark. */
function markMenu(mark: string) {
  const observer = new MutationObserver(() => {
    if (!document.body?.textContent.includes("New game")) return;
    observer.disconnect();
    const request = new XMLHttpRequest();
    request.open("GET", mark, false);
    request.send();
  });
  observer.observe(document, { childList: true, subtree: true });
}

const site = temporaryFolder();

test("the menu shows, over its level, after at most 1 MB, and its sounds follow", { timeout: TIMEOUT_MS }, async () => {
  await build({ root: fileURLToPath(PROJECT), logLevel: "error", build: { outDir: site, emptyOutDir: true } });
  const { sent, url } = await host(site);
  const browser = await chromium.launch(quickChromium());
  onTestFinished(() => browser.close());
  const page = await (await menuContext(browser)).newPage();
  const problems: string[] = [];
  page.on("pageerror", (error) => problems.push(error.message));
  page.on("console", (message) => /^(error|warning)$/.test(message.type()) && problems.push(message.text()));
  await page.addInitScript(markMenu, MARK);
  await page.goto(url);
  await page.getByText("New game").waitFor({ timeout: 0 });

  const paths = () => sent.map(({ path }) => path);
  const later = ["/assets/music/menu.ogg", "/assets/sounds/water.wav", "/assets/sounds/splash.wav"];
  await expect.poll(paths, { timeout: 60_000 }).toEqual(expect.arrayContaining([MARK, ...later]));
  const before = sent.slice(0, paths().indexOf(MARK));
  const total = before.reduce((sum, { bytes }) => sum + bytes, 0);
  console.log(`Pump Station's menu shows after ${before.length} files and ${Math.round(total / 1000)} kB.`);
  expect(total).toBeLessThanOrEqual(MOST_BYTES);

  const backdrop = ["maps/intake.bsp.compact1", "textures/station/brick.webp", "models/robot.glb"];
  expect(before.map(({ path }) => path)).toEqual(expect.arrayContaining(backdrop.map((path) => `/assets/${path}`)));
  expect(problems.filter((text) => !/GL Driver|AudioContext/.test(text))).toEqual([]);
});
