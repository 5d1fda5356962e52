import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { chromium } from "playwright";
import { expect, onTestFinished, test } from "vitest";
import { quickChromium } from "../support/chromium.js";
import { PRINTED_URL, temporaryFolder } from "../support/commands.js";
import { installStarter, startVite } from "../support/starter-game.js";

const SOON = { timeout: 30_000 };
const game = temporaryFolder();
const MAIN = `
import { createGame } from "guff";
import { Play } from "./play.js";
window.game = await createGame({ files: ["assets/"], config: "config.lua", states: { play: Play } });
await window.game.start();`;
const STALE = { from: "gate", output: "renamedSince", to: "vault", input: "open" };

test("a level's wires are drawn in the game, its frames are kept, and the editor's button covers no error", async () => {
  installStarter(game, {
    "src/main.ts": MAIN,
    "assets/maps/garden.wiring.json": JSON.stringify({ guff: "wiring", version: 1, connect: [STALE] }),
  });
  const url = await startVite(game, "--host", "127.0.0.1", "--port", "0").printed(PRINTED_URL);
  const browser = await chromium.launch(quickChromium());
  onTestFinished(() => browser.close());
  const page = await browser.newPage({ viewport: { width: 800, height: 700 }, colorScheme: "dark" });
  const button = (name) => page.getByRole("button", { name, exact: true });
  await page.goto(url);
  await page.waitForFunction("window.game?.state.world?.ticks > 0");

  // In one go, since the bar goes away by itself.
  const gap = await button("Editor (F2)").evaluate((badge) => {
    (window as any).game.report(new Error("It broke. ".repeat(60)));
    const bar = document.querySelector(".guff-error");
    const { bottom } = bar.getBoundingClientRect();
    bar.querySelector("button").click();
    return badge.getBoundingClientRect().top - bottom;
  });
  expect(gap).toBeGreaterThan(0);

  await page.keyboard.press("F2");
  await page.getByText("renamedSince").waitFor();
  await button("Dismiss").click();
  const corners = () => page.evaluate(`game.state.scene.getObjectByName("wires")?.geometry.drawRange.count`);
  await expect.poll(corners, SOON).toSatisfy((count) => count > 0 && count < Infinity);

  await page.getByLabel("Nodes shown").selectOption("wired");
  await page.locator('.node[data-name="gate"] header').click();
  await page.keyboard.press("Control+a");
  await page.keyboard.press("Shift+F");
  await page.getByLabel("Frame title").fill("The way in");
  await page.keyboard.press("Enter");
  const layout = join(game, "assets/maps/garden.layout.json");
  const notes = () => existsSync(layout) && Object.values(JSON.parse(readFileSync(layout, "utf8")).notes);
  await expect.poll(notes, SOON).toMatchObject([{ kind: "frame", text: "The way in" }]);

  await button("Wires").click();
  await expect.poll(corners, SOON).toBeUndefined();
  await button("Close the editor").click();
  await page.keyboard.press("F2");
  await page.getByText("The way in").waitFor({ state: "attached" });
});
