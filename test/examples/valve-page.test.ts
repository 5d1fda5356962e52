import { fileURLToPath } from "node:url";
import { type Browser, chromium } from "playwright";
import { createServer, type ViteDevServer } from "vite";
import { afterAll, beforeAll, expect, test } from "vitest";
import { quickChromium } from "../support/chromium.js";

let server: ViteDevServer;
let browser: Browser;

beforeAll(async () => {
  const root = fileURLToPath(new URL("../../examples", import.meta.url));
  server = await createServer({ root, logLevel: "error", server: { host: "127.0.0.1", port: 0, watch: null } });
  await server.listen();
  browser = await chromium.launch(quickChromium());
}, 60_000);

afterAll(async () => {
  await browser?.close();
  await server?.close();
});

/** Opens the example. Its time passes only in `wait`, in the longest frames that it accepts. */
async function openValve() {
  const page = await browser.newPage();
  const problems: string[] = [];
  page.on("pageerror", (error) => problems.push(error.message));
  page.on("console", (message) => message.type() === "error" && problems.push(message.text()));
  await page.clock.install({ time: 0 });
  await page.clock.pauseAt(60_000);
  await page.goto(`${server.resolvedUrls!.local[0]}valve/`);
  await page.waitForSelector("#log li");

  const wait = async (seconds: number) => {
    for (let frame = 0; frame < seconds * 4; frame++) await page.clock.fastForward(250);
  };
  const states = () => page.locator(".states [aria-current=true]").allTextContents();
  const logged = (text: string) => page.waitForSelector(`#log >> text=${text}`, { timeout: 10_000 });
  return { page, problems, wait, states, logged };
}

test("the page shows the tubes filling and the messages passing, and obeys its controls", async () => {
  const { page, problems, wait, states, logged } = await openValve();
  const depth = async (tube: string) => (await page.locator(`#${tube} .liquid`).boundingBox())?.height ?? 0;
  await wait(1);
  const early = await depth("inlet");
  expect(await states()).toEqual(["filling", "closed", "empty"]);
  await wait(2);
  expect(early).toBeGreaterThan(0);
  expect(await depth("inlet")).toBeGreaterThan(early * 2);
  expect(await depth("outlet")).toBe(0);
  await logged("conditions not propagated");

  await page.selectOption("#liquid", "oil");
  await page.click("#open");
  await wait(5);
  await logged("valve → outlet");
  expect(await states()).toEqual(["full", "open", "full"]);
  expect(await page.textContent("#outlet .reading")).toBe("oil · 4.0 bar · 2.0 m/s");

  await page.fill("#pressure", "12");
  await wait(2);
  expect(await states()).toEqual(["full", "destroyed", "emptying"]);
  expect(await page.textContent("#alarm .reading")).toBe("at 12.0 bar");
  await page.click("#reset");
  await wait(0.25);
  expect(await states()).toEqual(["filling", "closed", "empty"]);
  expect(problems).toEqual([]);
}, 60_000);

test("the page saves and restores in each format", async () => {
  const { page, problems, wait, states, logged } = await openValve();
  await page.click("#open");
  for (const format of ["JSON", "XML", "CBOR", "SQLite"]) {
    await page.selectOption("#format", { label: format });
    await page.click("#save");
    await logged(`bytes of ${format}`);
    await page.fill("#pressure", "16");
    await wait(0.25);
    expect((await states())[0]).toBe("damaged");

    await page.click("#restore");
    await expect.poll(() => page.inputValue("#pressure"), { timeout: 10_000 }).toBe("4");
    await wait(0.25);
    expect((await states()).slice(0, 2)).toEqual(["filling", "opening"]);
  }
  expect(problems).toEqual([]);
}, 60_000);
