import { afterEach, expect, test, vi } from "vitest";
import { cdp } from "vitest/browser";
import { SaveSlot } from "../../../src/world/saves/save-slot.js";

const bytes = (...values) => new Uint8Array(values);

afterEach(() => vi.restoreAllMocks());

// Chromium remembers for a while how much room it last found, so this comes first, and no other file uses storage.
test("full storage keeps the previous save, and takes a smaller one", async () => {
  const slot = new SaveSlot("full");
  const { origin } = location;
  await cdp().send("Storage.overrideQuotaForOrigin", { origin, quotaSize: 1_000_000 });
  try {
    await slot.write(bytes(1));
    // Chromium compresses what it stores.
    const large = new Uint8Array(4_000_000);
    for (let at = 0; at < large.length; at += 50_000) crypto.getRandomValues(large.subarray(at, at + 50_000));
    await expect(slot.write(large)).rejects.toMatchObject({ code: "storage-full" });
    expect(await slot.read()).toEqual(bytes(1));
    await slot.write(bytes(2));
    expect(await new SaveSlot("full").read()).toEqual(bytes(2));
  } finally {
    await cdp().send("Storage.overrideQuotaForOrigin", { origin });
    await slot.remove();
  }
});

test("a save outlasts the slot that wrote it, until it is removed", async () => {
  const slot = new SaveSlot("lasting");
  expect(await slot.read()).toBeUndefined();
  await slot.write(bytes(1, 2));
  expect(await new SaveSlot("lasting").read()).toEqual(bytes(1, 2));
  expect(await new SaveSlot("another").read()).toBeUndefined();
  await slot.remove();
  expect(await new SaveSlot("lasting").read()).toBeUndefined();
});

test("calls take effect in order, with the bytes as they were at the call", async () => {
  const slot = new SaveSlot("ordered");
  const reused = bytes(2);
  const writes = [slot.write(bytes(1)), slot.remove(), slot.write(reused)];
  reused[0] = 3;
  expect(await slot.read()).toEqual(bytes(2));
  await Promise.all([...writes, slot.remove()]);
});

test("blocked storage says so, and the save lasts as long as the slot", async () => {
  await new SaveSlot("blocked").write(bytes(1));
  const open = vi.spyOn(indexedDB, "open").mockImplementation(() => {
    throw new DOMException("Access denied.", "SecurityError");
  });
  const slot = new SaveSlot("blocked");
  expect(await slot.read()).toBeUndefined();
  await expect(slot.write(bytes(2))).rejects.toMatchObject({ code: "storage-blocked" });
  expect(await slot.read()).toEqual(bytes(2));

  open.mockRestore();
  expect(await new SaveSlot("blocked").read()).toEqual(bytes(1));
  await slot.write(bytes(3));
  expect(await slot.read()).toEqual(bytes(3));
  await slot.remove();
});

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
