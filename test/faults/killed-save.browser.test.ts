import { expect, test } from "vitest";
import { SaveSlot } from "../../src/world/saves/save-slot.js";

test.each([0, 2, 10])("a thread that is killed %i ms into a save leaves a whole one", async (delay) => {
  const worker = new Worker(new URL("saving-worker.ts", import.meta.url), { type: "module" });
  await new Promise((resolve, reject) => {
    worker.onmessage = ({ data }) => data === 2 && setTimeout(resolve, delay);
    worker.onerror = reject;
  });
  worker.terminate();

  const slot = new SaveSlot("killed");
  const saved = await slot.read();
  expect(saved.length).toBe(2_000_000);
  expect(new Set(saved).size).toBe(1);
  await slot.remove();
});
