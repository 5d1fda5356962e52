import type { Page } from "playwright";
import { expect } from "vitest";

export default async function (page: Page): Promise<void> {
  const reach = (name: string) => page.waitForFunction((wanted) => window.game.state.name === wanted, name);
  const geometries = () => page.evaluate(() => window.game.screen!.renderer.info.memory.geometries);

  await page.click("button:text('Play')");
  await reach("play");
  await expect.poll(geometries, { timeout: 10_000 }).toBe(1);
  await page.keyboard.press("Escape");
  await reach("pause");
  await page.click("button:text('Quit')");
  await reach("menu");
  expect(await geometries()).toBe(0);
}
