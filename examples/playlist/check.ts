import type { Page } from "playwright";
import { expect } from "vitest";

export default async function (page: Page): Promise<void> {
  await page.getByRole("button", { name: "Next" }).click();
  await expect.poll(() => page.locator("output").textContent(), { timeout: 20_000 }).toBe("music/two.wav");
  await page.waitForFunction("game.state.levels.some((level) => level > 100)");
}
