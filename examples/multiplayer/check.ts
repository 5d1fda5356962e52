import type { Page } from "playwright";
import { expect } from "vitest";
import { startServer } from "./start-server.js";

export default async function (page: Page): Promise<void> {
  await using server = await startServer({ log() {} });
  const coins = () => server.rooms[0].world.all("coin").length;
  await page.setViewportSize({ width: 96, height: 64 });
  await page.evaluate(`history.replaceState(null, "", "?server=${server.url}")`);
  await page.getByRole("button", { name: "Join" }).dispatchEvent("click");
  await page.getByText("Players: 1").waitFor();

  await page.keyboard.down("KeyW");
  await expect.poll(coins, { timeout: 20_000 }).toBe(3);
  await page.keyboard.up("KeyW");

  await page.evaluate("void (window.firstView = game.state.worldView)");
  await page.keyboard.press("KeyE");
  await page.waitForFunction("game.state.worldView !== firstView && !firstView.parent");
  expect(coins()).toBe(4);
  await page.evaluate("game.dispose()");
  await expect.poll(() => server.rooms.length).toBe(0);
}
