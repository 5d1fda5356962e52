import { join } from "node:path";
import { chromium } from "playwright";
import { expect, onTestFinished, test } from "vitest";
import { quickChromium } from "../support/chromium.js";
import { PRINTED_URL, startGuff, temporaryFolder } from "../support/commands.js";
import { mapText } from "../support/compile.js";
import { room } from "../support/levels.js";
import { startSlowProxy } from "../support/slow-proxy.js";

const SOON = { timeout: 30_000 };
const HALL = mapText({
  brushes: room([-128, -256, 0], [128, 512, 128]).map(({ min, max }) => ({ min, max })),
  entities: [
    { classname: "info_player_deathmatch", origin: "0 0 24", angle: "90" },
    { classname: "info_player_deathmatch", origin: "48 -160 24", angle: "90" },
    { classname: "item_armor_body", origin: "0 280 24" },
    { classname: "func_door", angle: "-1", wait: "-1", brushes: [{ min: [-128, 384, 0], max: [128, 400, 128] }] },
  ],
});
const HAS_ARMOUR = "game.state.session.world.all('item_armor_body').some((item) => item.visible)";
const folder = temporaryFolder({
  "textures/test/wall.tga": Uint8Array.of(0, 0, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 1, 0, 24, 0, 200, 200, 200),
  "maps/hall.map": HALL,
});

/** Runs in the page: how high the door is drawn, in metres. */
function doorHeight() {
  const { session, worldView } = game.state;
  return worldView.objectOf(session.world.all("func_door")[0]).position.y;
}

/** Runs in the page: walks ahead, and gives the distance that the very first tick of it covers. */
function startWalking() {
  const { state } = game;
  const start = state.session.player.position.z;
  game.input.set("moveY", 1);
  game.tick();
  return start - state.session.player.position.z;
}

test("two pages, one on a slow line, share a door, a pickup and a chat, and come back after a break", async () => {
  const server = startGuff(["serve", join(folder, "maps/hall.map"), "--port", "0"]);
  const url = await server.printed(PRINTED_URL);
  const line = await startSlowProxy(url, { delay: 100, jitter: 30 });
  const browser = await chromium.launch(quickChromium());
  onTestFinished(() => browser.close());
  const problems = [];
  async function enter(address, name) {
    const page = await browser.newPage({ viewport: { width: 240, height: 180 } });
    page.on("pageerror", (error) => problems.push(error.message));
    await page.goto(address);
    await page.getByLabel("Your name").fill(name);
    await page.keyboard.press("Enter");
    await page.locator(".players .own").waitFor();
    return page;
  }
  const slow = await enter(line.url, "<b>One</b>");
  const quick = await enter(url, "Two");
  const pages = [slow, quick];
  for (const page of pages) {
    await expect.poll(() => page.locator(".players li").allTextContents(), SOON).toEqual(["<b>One</b>", "Two"]);
    expect(await page.evaluate(doorHeight)).toBe(0);
    expect(await page.evaluate(HAS_ARMOUR)).toBe(true);
  }
  await quick.waitForFunction(() => {
    const { session, worldView } = game.state;
    const other = session.world.players[1];
    return other && worldView.objectOf(other)?.children.some((part) => part.visible && part.clip === "Idle");
  });

  const corrections = () => slow.evaluate("game.state.session.stats.corrections");
  const before = await corrections();
  expect(await slow.evaluate(startWalking)).toBeGreaterThan(0);
  await slow.waitForFunction("game.state.session.player.position.z < -2 && (game.input.set('moveY', 0), true)");
  await quick.waitForFunction("game.state.session.world.players[1].position.z < -2");
  expect(await corrections()).toBe(before);
  expect(await slow.evaluate("game.state.session.stats.latency")).toBeGreaterThan(0.14);

  await slow.keyboard.down("KeyW");
  for (const page of pages) await expect.poll(() => page.evaluate(doorHeight), SOON).toBeGreaterThan(3);
  await slow.keyboard.up("KeyW");
  for (const page of pages) await page.waitForFunction(`!${HAS_ARMOUR}`);

  await slow.getByLabel("Chat").fill("<img src=x>");
  await slow.keyboard.press("Enter");
  await expect.poll(() => quick.getByRole("log").textContent(), SOON).toBe("<b>One</b> <img src=x>");

  line.cut();
  await slow.getByText("Reconnecting").waitFor();
  await quick.getByText("(away)").waitFor();
  line.mend();
  await slow.getByText("Reconnecting").waitFor({ state: "hidden" });
  await slow.locator(".guff-hud-notice").waitFor({ state: "hidden" });
  expect(await slow.evaluate("game.state.session.player.position.z")).toBeLessThan(-2);
  await expect.poll(() => slow.evaluate(doorHeight), SOON).toBeGreaterThan(3);
  for (const page of pages) expect(await page.locator(".guff-error").allTextContents()).toEqual([]);

  await quick.goto("about:blank");
  // Well within the time that a broken line's seat is kept.
  await expect.poll(() => slow.locator(".players li").count(), { timeout: 15_000 }).toBe(1);

  server.child.kill("SIGTERM");
  await slow.getByRole("status").getByText("The server has stopped.").waitFor();
  expect(problems).toEqual([]);
});
