import { expect, test } from "vitest";
import { identifyImage } from "../../../src/toolkit/graphics/image-format.js";
import { png, QUARTERS } from "./samples.js";

const WHOLE = png(2, 2, QUARTERS);
const IEND_BYTES = 12;

test("a PNG that ends inside its pixels is refused before any browser sees it", () => {
  const cut = WHOLE.slice(0, Math.floor(WHOLE.length * 0.75));
  expect(() => identifyImage(cut, "cut.png")).toThrow(expect.objectContaining({ code: "bad-image" }));
});

test("one that lacks only its last chunk, or has bytes after it, is left to the decoder", () => {
  expect(identifyImage(WHOLE.slice(0, -IEND_BYTES), "short.png")).toBe("png");
  expect(identifyImage(new Uint8Array([...WHOLE, ...WHOLE.slice(8, 60)]), "long.png")).toBe("png");
});
