import type { Page } from "playwright";
import { expect } from "vitest";

export default async function (page: Page): Promise<void> {
  const place = () => page.evaluate(() => window.game.state.camera.position.toArray());
  const [startX, , startZ] = await place();
  const walked = async () => {
    const [x, , z] = await place();
    return Math.hypot(x - startX, z - startZ);
  };
  await page.keyboard.down("KeyW");
  await expect.poll(walked, { timeout: 20_000 }).toBeGreaterThan(1);
}
