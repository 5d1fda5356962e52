import type { Page } from "playwright";
import { expect } from "vitest";

export default async function (page: Page): Promise<void> {
  const shown = () => page.evaluate(() => window.game.state.scene.children[0].constructor.name);
  expect(await shown()).toBe("Mesh");
  await page.click("button:text('indoor')");
  await page.waitForSelector("button[aria-pressed=true]:text('indoor')");
  expect(await shown()).toContain("LevelView");
}
