import type { Page } from "playwright";
import { expect } from "vitest";

export default async function (page: Page): Promise<void> {
  const rung = () => page.evaluate("game.state.bars.map(({ material }) => material.emissiveIntensity > 0)");
  await page.mouse.click(240, 150);
  await expect.poll(rung, { timeout: 20_000 }).toEqual([false, false, true, false, false]);
  await page.getByLabel("music").click();
  await page.keyboard.press("Digit5");
  await expect.poll(rung, { timeout: 20_000 }).toEqual([false, false, true, false, true]);
}
