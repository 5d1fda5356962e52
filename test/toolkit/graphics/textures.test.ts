import { expect, test, vi } from "vitest";
import { openFiles } from "../../../src/toolkit/files/open-files.js";
import { Textures } from "../../../src/toolkit/graphics/textures.js";
import { failure } from "../files/archives.js";
import { quartersTga } from "./samples.js";

async function setUp(headless = false) {
  const files = await openFiles([{ "art/wall.jpg": quartersTga(), "broken.png": "junk" }]);
  const onWarning = vi.fn();
  return { textures: new Textures({ files, headless, onWarning }), onWarning, read: vi.spyOn(files, "read") };
}

test("one copy serves every spelling, until its last handle goes", async () => {
  const { textures, read } = await setUp();
  const [last, ...others] = await Promise.all(
    ["art/wall.jpg", "ART\\Wall.tga", "art/wall"].map((path) => textures.load(path)),
  );
  const released = vi.fn();
  last.value.addEventListener("dispose", released);
  for (const handle of [...others, ...others]) {
    expect(handle.value).toBe(last.value);
    handle.dispose();
  }
  expect([read.mock.calls.length, textures.size, released.mock.calls.length]).toEqual([1, 1, 0]);
  last.dispose();
  expect([textures.size, released.mock.calls.length]).toEqual([0, 1]);
});

test("mipmaps are optional, and both kinds share one image", async () => {
  const { textures } = await setUp();
  using smooth = await textures.load("art/wall");
  using plain = await textures.load("art/wall", { mipmaps: false });
  expect([smooth.value.generateMipmaps, plain.value.generateMipmaps, textures.size]).toEqual([true, false, 1]);
});

test.each([false, true])("a missing file is the checkerboard and one warning (headless: %s)", async (headless) => {
  const { textures, onWarning } = await setUp(headless);
  using standard = await textures.load();
  expect(onWarning).not.toHaveBeenCalled();
  for (const path of ["nope.tga", "NOPE.tga"]) expect((await textures.load(path)).value).toBe(standard.value);
  expect(onWarning.mock.calls).toEqual([[{ code: "missing-texture", message: expect.stringContaining("nope.tga") }]]);
});

test("a damaged file rejects and is not kept", async () => {
  const { textures } = await setUp();
  await expect(textures.load("broken.png")).rejects.toSatisfy(failure("unsupported-image", "broken.png"));
  expect(textures.size).toBe(0);
});

test("headless textures read nothing", async () => {
  const { textures, read } = await setUp(true);
  expect((await textures.load("art/wall")).value.isTexture).toBe(true);
  expect(read).not.toHaveBeenCalled();
});

test("disposal mid-load rejects", async () => {
  const { textures } = await setUp();
  const loading = textures.load("art/wall");
  textures.dispose();
  await expect(loading).rejects.toSatisfy(failure("disposed"));
  expect(textures.size).toBe(0);
});
