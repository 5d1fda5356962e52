import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { GuffError } from "../../../src/core/errors.js";
import { openFiles } from "../../../src/toolkit/files/open-files.js";
import { decodeImage, findImage } from "../../../src/toolkit/graphics/images.js";
import { failure } from "../files/archives.js";
import { png, QUARTERS, quartersTga, tga, type Pixel, type TgaOptions } from "./samples.js";

const pixelsOf = async (options: TgaOptions) => [...(await decodeImage(tga(options), "a.jpg")).pixels];
const palette = { first: 5, depth: 32, colours: [Array.of(3, 2, 1, 4), Array.of(30, 20, 10, 40)] };

/** Each kind: its header, then two stored pixels and the RGBA of both. */
// prettier-ignore
const KINDS: [string, Omit<TgaOptions, "data">, Pixel, Pixel, number[]][] = [
  ["32-bit", { type: 2, depth: 32, descriptor: 8 }, [3, 2, 1, 0], [6, 5, 4, 9], [1, 2, 3, 0, 4, 5, 6, 9]],
  ["undeclared alpha", { type: 2, depth: 32 }, [3, 2, 1, 0], [6, 5, 4, 9], [1, 2, 3, 0, 4, 5, 6, 9]],
  ["padded", { type: 2, depth: 32 }, [3, 2, 1, 0], [6, 5, 4, 0], [1, 2, 3, 255, 4, 5, 6, 255]],
  ["24-bit", { type: 2, depth: 24 }, [3, 2, 1], [6, 5, 4], [1, 2, 3, 255, 4, 5, 6, 255]],
  ["16-bit", { type: 2, depth: 16, descriptor: 1 }, [0, 0xfc], [0x1f, 2], [255, 0, 0, 255, 0, 132, 255, 0]],
  ["15-bit", { type: 2, depth: 15 }, [0, 0x7c], [0x1f, 2], [255, 0, 0, 255, 0, 132, 255, 255]],
  ["grey", { type: 3, depth: 8 }, [7], [200], [7, 7, 7, 255, 200, 200, 200, 255]],
  ["grey and alpha", { type: 3, depth: 16, descriptor: 8 }, [7, 1], [200, 2], [7, 7, 7, 1, 200, 200, 200, 2]],
  ["palette", { type: 1, depth: 8, palette }, [5], [6], [1, 2, 3, 4, 10, 20, 30, 40]],
  ["wide palette", { type: 1, depth: 16, palette }, [5, 0], [6, 0], [1, 2, 3, 4, 10, 20, 30, 40]],
  ["unused palette", { type: 2, depth: 24, palette }, [3, 2, 1], [6, 5, 4], [1, 2, 3, 255, 4, 5, 6, 255]],
];

describe("TGA", () => {
  test.each(KINDS)("%s, plain and run-length, from every corner", async (_name, kind, odd, usual, rgba) => {
    // The odd pixel is stored first, so it marks the origin. The run after it crosses a row.
    const plain = [odd, usual, usual, usual].flat();
    const packed = [0, ...odd, 0x82, ...usual];
    for (const [corner, origin] of [0x20, 0x30, 0x00, 0x10].entries()) {
      const expected = [0, 1, 2, 3].flatMap((index) => (index === corner ? rgba.slice(0, 4) : rgba.slice(4)));
      const descriptor = (kind.descriptor ?? 0) | origin;
      expect(await pixelsOf({ ...kind, descriptor, data: plain })).toEqual(expected);
      expect(await pixelsOf({ ...kind, descriptor, type: kind.type + 8, data: packed })).toEqual(expected);
    }
  });

  test("damage never gives a foreign error", async () => {
    const sample = tga({ type: 9, depth: 8, palette, data: [0, 5, 0x82, 6] });
    const place = fc.nat(sample.length - 1);
    const property = fc.asyncProperty(place, fc.nat(255), fc.nat(4), (at, value, cut) =>
      decodeImage(sample.with(at, value).subarray(0, sample.length - cut), "a").then(
        (image) => image.pixels.length === image.width * image.height * 4,
        (error: unknown) => error instanceof GuffError,
      ),
    );
    await fc.assert(property, { seed: 1, numRuns: 1000 });
  });
});

test.each([
  ["bad-image", "truncated", quartersTga().slice(0, -1)],
  ["bad-image", "truncated", tga({ type: 10, depth: 24, data: [0x80, 1, 2, 3] })],
  ["bad-image", "truncated", tga({ type: 10, depth: 24, size: [8000, 8000], data: [0xff, 1, 2, 3] })],
  ["bad-image", "palette", tga({ type: 1, depth: 8, palette, data: [5, 5, 5, 7] })],
  ["bad-image", "0 by 2", tga({ type: 2, depth: 24, size: [0, 2], data: [] })],
  ["bad-image", "empty", new Uint8Array()],
  ["bad-image", "JPEG header", new Uint8Array([0xff, 0xd8, 0xff, 0xe0, 0, 16])],
  ["image-too-large", "60000", tga({ type: 2, depth: 24, size: [60_000, 60_000], data: [] })],
  ["image-too-large", "60000", png(60_000, 60_000, [])],
  ["html-page", "a.tga", new TextEncoder().encode("<html><body>Not found</body></html>")],
  ["unsupported-image", "a.tga", new TextEncoder().encode("GIF89a and so on and on")],
  ["needs-browser", "PNG", png(2, 2, QUARTERS)],
])("%s: %s", async (code, words, bytes) => {
  await expect(decodeImage(bytes, "a.tga")).rejects.toSatisfy(failure(code, words));
});

test.each([
  ["Both.JPG", "both.jpg"],
  ["both", "both.tga"],
  ["both.png", "both.tga"],
  ["both.pcx", "both.tga"],
  ["lamp.blend", "lamp.blend.jpg"],
  ["lamp.blend.tga", "lamp.blend.jpg"],
  ["lamp", undefined],
  ["", undefined],
])("the image %j is %s", async (name, found) => {
  const files = await openFiles([{ "both.jpg": "", "both.tga": "", "both.pcx": "", "lamp.blend.jpg": "" }]);
  expect(await findImage(files, name)).toBe(found);
});
