import type { Page } from "playwright";
import { expect } from "vitest";
// oxlint-disable-next-line no-restricted-imports -- This drives a browser, and is no part of the example.
import { startSlowProxy } from "../../test/support/slow-proxy.js";
import { startServer } from "./start-server.js";

export default async function (page: Page): Promise<void> {
  await using server = await startServer({ log() {} });
  const line = await startSlowProxy(server.url);
  const coins = () => server.rooms[0].world.all("coin").length;
  await page.setViewportSize({ width: 96, height: 64 });
  await page.evaluate(`history.replaceState(null, "", "?server=${line.url}")`);
  await page.getByRole("button", { name: "Join" }).dispatchEvent("click");
  await page.getByText("Players: 1").waitFor();

  await page.keyboard.down("KeyW");
  await expect.poll(coins, { timeout: 20_000 }).toBe(3);
  await page.keyboard.up("KeyW");

  await page.evaluate("void (window.firstView = game.state.worldView)");
  await page.keyboard.press("KeyE");
  await page.waitForFunction("game.state.worldView !== firstView && !firstView.parent");
  expect(coins()).toBe(4);

  line.cut();
  await page.getByText("Reconnecting").waitFor();
  line.mend();
  await page.getByText("Players: 1").waitFor();
  await page.evaluate("game.dispose()");
  await expect.poll(() => server.rooms.length).toBe(0);
}
