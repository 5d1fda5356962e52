import type { Page } from "playwright";
import { expect } from "vitest";

export default async function (page: Page): Promise<void> {
  const config = await page.evaluate(() => window.game.config);
  expect(config.video.fov).toBe(40);
  expect(config.game.seeds).toHaveLength(300);
}
