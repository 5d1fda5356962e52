import type { Page } from "playwright";
import { expect } from "vitest";
import type { Yard } from "./main.js";

export default async function (page: Page): Promise<void> {
  const highestBarrel = () =>
    page.evaluate(() => Math.max(...(window.game.state as Yard).world.all("barrel").map(({ position }) => position.y)));
  await expect.poll(highestBarrel, { timeout: 20_000 }).toBeLessThan(2);
}
