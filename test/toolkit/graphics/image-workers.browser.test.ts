import { afterEach, expect, test, vi } from "vitest";
import { Scope } from "../../../src/core/scope.js";
import { ImageWorkers } from "../../../src/toolkit/graphics/image-workers.js";
import { decodeImage } from "../../../src/toolkit/graphics/images.js";
import { encodedQuarters, png, QUARTERS, quartersTga } from "./samples.js";

afterEach(() => {
  vi.restoreAllMocks();
  vi.unstubAllGlobals();
});

test("workers decode as the page does, leave the bytes whole, and stop when idle", async () => {
  const samples = [quartersTga(), png(2, 2, QUARTERS), await encodedQuarters("image/jpeg")];
  const expected = await Promise.all(samples.map((bytes) => decodeImage(bytes, "a")));
  const decodedHere = vi.spyOn(globalThis, "createImageBitmap");
  const terminate = vi.spyOn(Worker.prototype, "terminate");
  const workers = new ImageWorkers();
  expect(await Promise.all(samples.map((bytes) => workers.decode(bytes, "a")))).toEqual(expected);
  expect(decodedHere).not.toHaveBeenCalled();
  expect(samples[0]).toEqual(quartersTga());
  await expect.poll(() => terminate.mock.calls.length, { timeout: 20_000 }).toBeGreaterThan(0);
});

test("a broken image gives its usual error", async () => {
  const decoding = new ImageWorkers().decode(png(2, 2, QUARTERS).slice(0, 40), "cut.png");
  await expect(decoding).rejects.toMatchObject({ code: "bad-image", message: expect.stringContaining("cut.png") });
});

test("the page decodes where the workers' script does not run", async () => {
  class Broken extends Worker {
    constructor() {
      super("data:text/javascript,(");
    }
  }
  vi.stubGlobal("Worker", Broken);
  expect(await new ImageWorkers().decode(quartersTga(), "a")).toEqual(await decodeImage(quartersTga(), "a"));
});

test("held workers start at once, wait for the images that come, and stop once released", async () => {
  const started = [];
  class Counted extends Worker {
    constructor(...args) {
      super(...args);
      started.push(this);
    }
  }
  vi.stubGlobal("Worker", Counted);
  vi.spyOn(navigator, "hardwareConcurrency", "get").mockReturnValue(3);
  const terminate = vi.spyOn(Worker.prototype, "terminate");
  const [used, unused] = [new ImageWorkers(), new ImageWorkers()];
  const [long, short] = [new Scope(), new Scope()];
  used.hold(long);
  unused.hold(short);
  expect(started).toHaveLength(4);

  const images = await Promise.all([1, 2, 3].map(() => used.decode(png(2, 2, QUARTERS), "a")));
  expect(images.map(({ width }) => width)).toEqual([2, 2, 2]);
  const stopped = () => started.map((worker) => terminate.mock.contexts.includes(worker));
  short.dispose();
  await expect.poll(stopped, { timeout: 20_000 }).toEqual([false, false, true, true]);
  long.dispose();
  await expect.poll(stopped, { timeout: 20_000 }).toEqual([true, true, true, true]);
});
