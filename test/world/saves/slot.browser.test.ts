import { afterEach, expect, test, vi } from "vitest";
import { cdp } from "vitest/browser";
import { SaveSlot } from "../../../src/world/saves/save-slot.js";

const bytes = (...values) => new Uint8Array(values);

afterEach(() => vi.restoreAllMocks());

// Chromium remembers for a while how much room it last found, so this comes first, and this file has a browser to itself.
test("full storage keeps the previous save, and takes a smaller one", async () => {
  const persist = vi.spyOn(navigator.storage, "persist");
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
    expect(persist).toHaveBeenCalledOnce();
  } finally {
    await cdp().send("Storage.overrideQuotaForOrigin", { origin });
    await slot.remove();
  }
});

// Chromium really does this after about one refusal in twenty.
test("storage that counts as full until something commits still takes a save", async () => {
  const slot = new SaveSlot("miscounted");
  await slot.write(bytes(1));
  const put = vi.spyOn(IDBObjectStore.prototype, "put").mockImplementation(function () {
    this.transaction.abort();
    throw new DOMException("No room.", "QuotaExceededError");
  });
  const begin = IDBDatabase.prototype.transaction;
  vi.spyOn(IDBDatabase.prototype, "transaction").mockImplementation(function (...args) {
    const transaction = begin.apply(this, args);
    if (transaction.mode === "readwrite") transaction.addEventListener("complete", () => put.mockRestore());
    return transaction;
  });
  await slot.write(bytes(2));
  expect(await new SaveSlot("miscounted").read()).toEqual(bytes(2));
  await slot.remove();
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

/** Writes as another tab would, unknown to this page's slots. */
async function storeElsewhere(name, value) {
  await new SaveSlot("any").read();
  const database: IDBDatabase = await new Promise((resolve) => {
    const request = indexedDB.open("guff-saves");
    request.onsuccess = () => resolve(request.result);
  });
  const transaction = database.transaction("slots", "readwrite");
  transaction.objectStore("slots").put(value, name);
  await new Promise((resolve) => (transaction.oncomplete = resolve));
  database.close();
}

const declined = { code: "save-declined" };

test("another tab's save is neither replaced nor removed without a yes, and a no is not asked again at once", async () => {
  const confirm = vi.spyOn(window, "confirm").mockReturnValue(false);
  const slot = new SaveSlot("tabs");
  await slot.write(bytes(1));
  await storeElsewhere("tabs", bytes(2));
  await expect(slot.write(bytes(3))).rejects.toMatchObject(declined);
  await expect(slot.remove()).rejects.toMatchObject(declined);
  expect(confirm.mock.calls).toEqual([[expect.stringMatching(/Another tab/)]]);
  expect(await slot.read()).toEqual(bytes(2));
  await slot.write(bytes(3));
  await slot.remove();
});

test("a yes covers only the save that was asked about", async () => {
  const ask = vi.fn(() => true);
  ask.mockImplementationOnce(() => storeElsewhere("racing", bytes(2)).then(() => true) as any);
  await storeElsewhere("racing", bytes(1));
  const slot = new SaveSlot("racing", { ask });
  await slot.write(bytes(3));
  expect(ask.mock.calls.map(([{ reason }]: any) => reason)).toEqual(["replace", "changed"]);
  expect(await slot.read()).toEqual(bytes(3));
  await slot.remove();
});

test("a new game, and leaving unsaved play, ask only if there is something to lose", async () => {
  const ask = vi.fn(() => false);
  const slot = new SaveSlot("story", { ask });
  expect(await slot.mayReplace()).toBe(true);
  const earlier = new TextEncoder().encode('{\n  "guff": "save",\n  "version": 1\n}');
  await storeElsewhere("story", earlier);
  await slot.read();
  await expect(slot.write(bytes(1))).rejects.toMatchObject(declined);
  const answers = [await slot.mayReplace(), await slot.mayLeave(bytes(1)), await slot.mayLeave(earlier)];
  expect(answers).toEqual([false, false, true]);

  ask.mockReturnValue(true);
  expect([await slot.mayReplace(), await slot.read()]).toEqual([true, earlier]);
  await slot.write(bytes(1));
  expect(ask.mock.calls.map(([{ reason }]: any) => reason)).toEqual(["replace", "replace", "unsaved", "replace"]);
  await slot.remove();
});

test("a slot tells how long its save lasts", async () => {
  const slot = new SaveSlot("durable");
  const persisted = vi.spyOn(navigator.storage, "persisted").mockResolvedValue(false);
  expect(await slot.durability()).toBe("best-effort");
  persisted.mockResolvedValue(true);
  expect(await slot.durability()).toBe("persistent");
  vi.spyOn(indexedDB, "open").mockImplementation(() => {
    throw new DOMException("Access denied.", "SecurityError");
  });
  expect(await slot.durability()).toBe("temporary");
});
