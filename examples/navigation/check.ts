import type { World } from "guff";
import type { Page } from "playwright";
import { expect } from "vitest";

export default async function (page: Page): Promise<void> {
  const walking = () =>
    page.evaluate(() => {
      const { world } = window.game.state as unknown as { world: World };
      return world.all("guard").filter(({ velocity }) => velocity.length() > 1).length;
    });
  await expect.poll(walking, { timeout: 20_000 }).toBeGreaterThan(0);
}
