import type { Page } from "playwright";
import { expect } from "vitest";

export default async function (page: Page): Promise<void> {
  await page.click("button[value=jump]");
  await page.keyboard.press("KeyJ");
  await expect.poll(() => page.textContent("button[value=jump]")).toBe("jump: KeyJ, GamepadA");
  await page.keyboard.press("KeyJ");
  await page.waitForFunction("game.state.hero.position.y > 0");
}
