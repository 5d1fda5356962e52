import { get } from "node:http";
import { join } from "node:path";
import { chromium } from "playwright";
import { expect, onTestFinished, test } from "vitest";
import { isOwnHost, urlsOf } from "../../src/node/addresses.js";
import { builtInFiles } from "../../src/node/built-in-level.js";
import { quickChromium } from "../support/chromium.js";
import { CHECKOUT, guff, PRINTED_URL, startGuff, temporaryFolder } from "../support/commands.js";
import { levelBytes, room } from "../support/levels.js";

const cell = levelBytes({
  brushes: room([-256, -256, 0], [256, 256, 256]),
  entities: [{ classname: "info_player_deathmatch", origin: "0 0 24", angle: "90" }],
});
const folder = temporaryFolder({ ...builtInFiles(), "maps/cell.bsp": cell });
const soon = { timeout: 30_000 };

async function openPlayer(device) {
  const url = await startGuff(["play", folder, "--no-open", "--port", "0"]).printed(PRINTED_URL);
  const browser = await chromium.launch(quickChromium());
  onTestFinished(() => browser.close());
  const page = await browser.newPage(device);
  const problems = [];
  page.on("pageerror", (error) => problems.push(error.message));
  page.on("console", (message) => /Nothing is bound/.test(message.text()) && problems.push(message.text()));
  await page.goto(url);
  return { page, problems };
}

async function view(page) {
  const [, x, y, z, yaw] = /eye (\S+),(\S+),(\S+) · yaw (\d+)/.exec(await page.textContent(".stats")) ?? [];
  return { x: Number(x), y: Number(y), z: Number(z), yaw: Number(yaw) };
}

async function centre(page, selector) {
  const { x, y, width, height } = await page.locator(selector).boundingBox();
  return { x: x + width / 2, y: y + height / 2 };
}

test.each([
  ["portrait", { width: 360, height: 640 }],
  ["landscape", { width: 640, height: 320 }],
])("a phone in %s chooses a map, walks, jumps and looks at once, and pauses", async (name, viewport) => {
  const { page, problems } = await openPlayer({ viewport, isMobile: true, hasTouch: true });
  const session = await page.context().newCDPSession(page);
  const touch = (type, touchPoints) => session.send("Input.dispatchTouchEvent", { type, touchPoints });
  const shoot = (scene) => page.screenshot({ path: join(CHECKOUT, `out/phone/${name}-${scene}.png`) });

  await page.waitForSelector(".maps button");
  await shoot("menu");
  await page.tap("button[value='maps/cell.bsp']");
  await expect.poll(() => view(page), soon).toEqual({ x: 0, y: 0, z: 50, yaw: 90 });
  expect(await page.isVisible("text=Click to look")).toBe(false);

  const thumb = { id: 0, x: 90, y: viewport.height - 90 };
  const pushed = { ...thumb, y: thumb.y - 60 };
  await touch("touchStart", [thumb]);
  await touch("touchMove", [pushed]);
  await expect.poll(() => view(page), soon).toEqual({ x: 0, y: 241, z: 50, yaw: 90 });

  const jump = { id: 1, ...(await centre(page, "[aria-label=jump]")) };
  const finger = { id: 2, x: viewport.width - 150, y: 100 };
  await touch("touchStart", [pushed, jump]);
  await touch("touchStart", [pushed, jump, finger]);
  await expect.poll(async () => (await view(page)).z, { ...soon, interval: 20 }).toBeGreaterThan(55);
  await touch("touchMove", [pushed, jump, { ...finger, x: finger.x + 127 }]);
  await expect.poll(() => view(page), soon).toMatchObject({ x: 241, y: 241, yaw: 50 });
  await touch("touchEnd", []);

  await page.tap("[aria-label=pause]");
  await page.waitForSelector(".guff-touch", { state: "detached" });
  await shoot("pause");
  await page.tap("text=Resume");
  await page.tap("[aria-label=pause]");
  await page.tap("text=Choose another map");
  await page.tap("button[value='maps/courtyard.bsp']");
  await page.waitForFunction("document.querySelector('.stats')?.textContent.includes('fps')");
  await page.waitForSelector(".guff-stick");
  await shoot("play");
  expect(await page.evaluate("document.pointerLockElement")).toBeNull();
  expect(problems).toEqual([]);
});

test("a gamepad chooses a map, walks, looks, pauses and leaves", async () => {
  const { page, problems } = await openPlayer({ viewport: { width: 667, height: 240 } });
  await page.waitForSelector(".maps button");
  await page.evaluate(() => {
    window.pad = { connected: true, mapping: "standard", axes: [0, 0, 0, 0], buttons: [] };
    navigator.getGamepads = () => [null, window.pad];
  });
  /** Down for one poll, and up for the next. */
  const press = (index) =>
    page.evaluate(async (button) => {
      for (const value of [1, 0]) {
        await new Promise((polled) => {
          window.pad.buttons[button] = { value };
          navigator.getGamepads = () => (polled(), [null, window.pad]);
        });
      }
    }, index);
  const [A, B, START, UP, DOWN, LEFT, RIGHT] = [0, 1, 9, 12, 13, 14, 15];
  const focused = () => page.evaluate("document.activeElement.textContent");

  await press(DOWN);
  await press(RIGHT);
  expect(await focused()).toBe("courtyard");
  await press(LEFT);
  await press(A);
  await expect.poll(() => view(page), soon).toEqual({ x: 0, y: 0, z: 50, yaw: 90 });
  expect([await page.isVisible("text=Click to look"), await page.isVisible(".guff-touch")]).toEqual([false, false]);
  await page.evaluate("pad.axes = [0, -1, 0.1, 0]");
  await expect.poll(() => view(page), soon).toEqual({ x: 0, y: 241, z: 50, yaw: 90 });
  await page.evaluate("pad.axes = [0, 0, 0.3, 0]");
  await expect.poll(async () => (await view(page)).yaw, soon).toBeLessThan(90);

  await press(START);
  await expect.poll(focused, soon).toBe("Resume");
  const tap = async (...buttons) => {
    for (const button of buttons) await press(button);
  };
  await tap(DOWN, DOWN, A, LEFT, LEFT);
  await page.getByText("90%").waitFor();
  await tap(UP, UP, A, RIGHT, DOWN, DOWN, DOWN, DOWN, A);
  await page.getByText("Press a button on the gamepad").waitFor();
  await press(B);
  await expect.poll(focused, soon).toBe("BAlso: Crouch");
  await tap(LEFT, A, B);
  await expect.poll(focused, soon).toBe("Space");
  await tap(B, B, UP, A);
  await page.waitForSelector(".menu");
  expect(problems).toEqual([]);
});

// Only Linux and Windows answer at all of 127.0.0.0/8.
const OTHER_LOOPBACK = process.platform === "darwin" ? "127.0.0.1" : "127.0.0.2";

test("--host serves at that address, and still answers to no other name", async () => {
  const running = startGuff(["play", "--no-open", "--port", "0", "--host", OTHER_LOOPBACK]);
  const url = await running.printed(/http:\S+\/(?=\n)/);
  const status = (headers) =>
    new Promise((resolve, reject) => {
      get(`${url}session.json`, { headers, agent: false }, (reply) => resolve(reply.resume().statusCode)).on(
        "error",
        reject,
      );
    });
  expect(new URL(url).hostname).toBe(OTHER_LOOPBACK);
  expect(await status({})).toBe(200);
  for (const host of ["site.test", "127.0.0.3", `${OTHER_LOOPBACK}.site.test`])
    expect(await status({ host })).toBe(403);
  const refusal = await guff(["play", "--host", "my phone"]);
  expect([refusal.status, refusal.stderr]).toEqual([2, expect.stringContaining("IP address")]);
});

test("a server on every address lists those that a phone can use", () => {
  const interfaces = () => ({
    lo: [{ address: "127.0.0.1", family: "IPv4", internal: true }],
    wifi: [{ address: "192.0.2.7", family: "IPv4", internal: false }],
  });
  const networkUrls = ["http://192.0.2.7:80/"];
  expect(urlsOf("0.0.0.0", 80, interfaces)).toEqual({ url: "http://127.0.0.1:80/", networkUrls });
  expect(urlsOf("192.0.2.7", 80, interfaces)).toEqual({ url: networkUrls[0], networkUrls });
  expect(urlsOf("::1", 80, interfaces)).toEqual({ url: "http://[::1]:80/", networkUrls: [] });
  expect(isOwnHost("192.0.2.7:80", "::ffff:192.0.2.7")).toBe(true);
  expect(isOwnHost("192.0.2.8:80", "192.0.2.7")).toBe(false);
});
