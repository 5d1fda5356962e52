import type { Page } from "playwright";
import { expect } from "vitest";

export default async function (page: Page): Promise<void> {
  const x = (): Promise<number> => page.evaluate(() => window.game.state.camera.position.x);
  const before = await x();
  await page.mouse.move(150, 140);
  await page.mouse.down();
  await page.mouse.move(250, 140);
  await page.mouse.up();
  await expect.poll(x, { timeout: 20_000 }).toBeLessThan(before - 1);

  await page.click("input[value=Tracking]");
  expect(await page.textContent("output")).toContain("faces the ball");
  await page.click("input[name=flat]");
  expect(await page.evaluate(() => window.game.state.camera.type)).toBe("OrthographicCamera");
  expect(await x()).toBe(0);
}
