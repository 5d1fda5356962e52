import { chromium } from "playwright";
import { expect, onTestFinished } from "vitest";
import { quickChromium } from "./chromium.js";
import { PRINTED_URL, startGuff } from "./commands.js";

/** Runs in the page: keeps count of the WebGL objects that exist, by kind. */
function countGlObjects() {
  const live = new Map();
  const prototype = WebGL2RenderingContext.prototype;
  for (const kind of ["Buffer", "Texture", "Program", "Shader", "VertexArray", "Framebuffer", "Renderbuffer"]) {
    const [create, remove] = [prototype[`create${kind}`], prototype[`delete${kind}`]];
    const objects = new Set();
    live.set(kind, objects);
    prototype[`create${kind}`] = function (...args) {
      const object = create.apply(this, args);
      objects.add(object);
      return object;
    };
    prototype[`delete${kind}`] = function (object) {
      objects.delete(object);
      remove.call(this, object);
    };
  }
  window.glObjects = () => Object.fromEntries([...live].map(([kind, objects]) => [kind, objects.size]));
}

/** Starts `guff play` and opens it in Chromium, for the length of one test. */
export async function openPlayer(args, viewport = { width: 480, height: 360 }) {
  const url = await startGuff(["play", ...args, "--no-open", "--port", "0"]).printed(PRINTED_URL);
  const browser = await chromium.launch(quickChromium());
  onTestFinished(() => browser.close());
  const page = await browser.newPage({ viewport });
  const problems = [];
  page.on("pageerror", (error) => problems.push(error.message));
  page.on("console", (message) => message.type() === "error" && problems.push(message.text()));
  await page.addInitScript(countGlObjects);
  await page.goto(url);
  return { page, problems };
}

async function liveObjects(page) {
  // An image worker has listeners of its own until it has idled for a while.
  await expect.poll(() => page.workers().length, { timeout: 20_000 }).toBe(0);
  const session = await page.context().newCDPSession(page);
  await session.send("HeapProfiler.collectGarbage");
  const { jsEventListeners } = await session.send("Memory.getDOMCounters");
  await session.detach();
  return { ...(await page.evaluate("glObjects()")), listeners: jsEventListeners };
}

/** Goes from the menu into a map, pauses, and returns to the menu. */
async function visit(page, map) {
  const press = (selector) => page.locator(selector).dispatchEvent("click");
  await press(`button[value="maps/${map}.bsp"]`);
  await page.waitForFunction("document.querySelector('.guff-hud') && glObjects().Buffer > 0");
  await page.keyboard.press("Escape");
  await press("text=Choose another map");
  await page.waitForFunction("document.querySelector('.menu') !== null");
}

export async function expectNoLeakOverVisits(page, maps, visits) {
  await page.waitForFunction("document.querySelector('.menu') !== null");
  const atFirstMenu = await page.evaluate("glObjects()");
  // Playwright adds listeners of its own the first time that it acts on a page.
  await visit(page, maps[0]);
  const before = await liveObjects(page);
  for (let count = 0; count < visits; count++) await visit(page, maps[count % maps.length]);
  expect(await liveObjects(page)).toEqual({ ...atFirstMenu, listeners: before.listeners });
}
