import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { Triangle, Vector3 } from "three";
import { expect, test } from "vitest";
import { startState, verticesOf } from "../toolkit/text/fonts.js";

const DEJAVU = "/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf";
const INTER = fileURLToPath(new URL("../../vendor/default-font.woff", import.meta.url));
const [SIDE, SIZE, LEFT, BASELINE] = [160, 120, 10, 120];

async function load(path) {
  const { assets } = await startState({ font: new Uint8Array(readFileSync(path)) });
  return assets.font("font");
}

/** FreeType's picture, by way of ImageMagick. It is drawn large and shrunk, so that hinting moves nothing. */
function freeType(path, letter) {
  const canvas = ["-size", `${SIDE * 8}x${SIDE * 8}`, "xc:black", "-fill", "white", "-font", path];
  const draw = ["-pointsize", `${SIZE * 8}`, "-annotate", `+${LEFT * 8}+${BASELINE * 8}`, letter];
  return execFileSync("convert", [...canvas, ...draw, "-scale", "12.5%", "-depth", "8", "gray:-"]);
}

/** Gives a letter's coverage at a point that is measured from its origin, with Y up. */
function coverageOf(font, letter, mode) {
  const text = font.text(letter, { mode, size: SIZE });
  const { baseline } = text.measure();
  const corners = verticesOf(text).map(([x, y]) => new Vector3(x, y + baseline, 0));
  if (mode === "polygon") {
    const triangles = corners.flatMap((_, i) => (i % 3 ? [] : new Triangle(...corners.slice(i, i + 3))));
    return (point) => (triangles.some((triangle) => triangle.containsPoint(point)) ? 255 : 0);
  }
  const { data, width } = text.material.alphaMap.image;
  const { uv } = text.children[0].geometry.attributes;
  const [low, high] = [corners[0].round(), corners[2].round()];
  return ({ x, y }) => {
    if (x < low.x || y < low.y || x > high.x || y > high.y) return 0;
    return data[Math.floor(uv.getY(0) * width + y - low.y) * width + Math.floor(uv.getX(0) * width + x - low.x)];
  };
}

test.each([DEJAVU, INTER])("%s is filled as FreeType fills it", async (path) => {
  const font = await load(path);
  for (const letter of "8BgÇ®") {
    const expected = freeType(path, letter);
    expect(expected.filter((value) => value === 255).length).toBeGreaterThan(500);
    // A pixmap must have the same greys. The other two have none, and must only never be the opposite.
    for (const [mode, tolerance] of Object.entries({ pixmap: 64, bitmap: 250, polygon: 250 })) {
      const coverage = coverageOf(font, letter, mode);
      const centreOf = (index) =>
        new Vector3((index % SIDE) + 0.5 - LEFT, BASELINE - Math.floor(index / SIDE) - 0.5, 0);
      const wrong = expected.filter((value, index) => Math.abs(coverage(centreOf(index)) - value) > tolerance);
      expect(wrong.length, `${letter} as ${mode}`).toBe(0);
    }
  }
});

test("DejaVu is kerned, and has glyphs beyond the basic plane", async () => {
  const font = await load(DEJAVU);
  expect(font.name).toBe("DejaVu Sans");
  expect(font.measure("AV").width).toBeLessThan(font.measure("AV", { kerning: false }).width);
  expect(font.has("😀𝔸 Жλ")).toBe(true);
  expect(verticesOf(font.text("😀"))).toHaveLength(6);
  expect(font.measure("q\u0323\u0307").width).toBe(font.measure("q").width);
});
