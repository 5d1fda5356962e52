import type { Mixer } from "guff";
import type { Page } from "playwright";
import { expect } from "vitest";

export default async function (page: Page): Promise<void> {
  const place = () => page.evaluate(() => window.game.state.camera.position.toArray());
  const start = await place();
  await expect.poll(place, { timeout: 20_000 }).not.toEqual(start);

  await page.mouse.click(240, 200);
  const meter = await page.evaluateHandle(() => {
    const output = window.game.use<Mixer>("audio").output!;
    return output.connect(output.context.createAnalyser()) as AnalyserNode;
  });
  const peak = () =>
    meter.evaluate((analyser) => {
      const samples = new Float32Array(analyser.fftSize);
      analyser.getFloatTimeDomainData(samples);
      return Math.max(...samples);
    });
  await expect.poll(peak, { timeout: 20_000 }).toBeGreaterThan(0.01);
}
