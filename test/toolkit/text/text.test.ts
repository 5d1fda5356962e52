import { readFileSync } from "node:fs";
import fc from "fast-check";
import { Box3 } from "three";
import { describe, expect, test } from "vitest";
import { silhouette, triangulate } from "../../../src/toolkit/text/tessellate.js";
import { rasterize } from "../../../src/toolkit/text/rasterize.js";
import { startState, verticesOf } from "./fonts.js";

const WOFF = new Uint8Array(readFileSync(new URL("../../../vendor/default-font.woff", import.meta.url)));
const defaultFont = async () => (await startState()).assets.font();
const boxOf = (text) => new Box3().setFromObject(text);
const withCode = (code) => expect.objectContaining({ code });

describe("measuring", () => {
  test("gives the font's own advances, with kerning", async () => {
    const font = await defaultFont();
    expect(font.name).toBe("Inter");
    expect(font.measure("AV", { size: 2048, kerning: false }).width).toBe(1413 + 1413);
    expect(font.measure("AV", { size: 2048 })).toEqual({
      width: 1273 + 1413,
      height: 2478,
      baseline: 1984,
      lines: ["AV"],
    });
    expect(font.measure("11").width).toBeLessThan(font.measure("00").width);
    expect(font.measure("11", { tabular: true }).width).toBe(font.measure("00", { tabular: true }).width);
  });

  test("breaks lines, and wraps between words, after hyphens, or else anywhere", async () => {
    const font = await defaultFont();
    const wrapped = (text, widest) => font.measure(text, { maxWidth: font.measure(widest).width }).lines;
    expect(font.measure("a\r\nb\n\nc", { size: 10, lineHeight: 2 })).toMatchObject({
      height: 80,
      lines: ["a", "b", "", "c"],
    });
    expect(wrapped("one two   three four", "three four")).toEqual(["one two", "three four"]);
    expect(wrapped("well-known", "known")).toEqual(["well-", "known"]);
    expect(wrapped("ooooo", "oo")).toEqual(["oo", "oo", "o"]);
    expect(wrapped("o oo\u00a0o", "oo o")).toEqual(["o", "oo\u00a0o"]);
    expect(wrapped("q\u0301😀", "i")).toEqual(["q\u0301", "😀"]);
    expect(font.measure("i\tx").width).toBe(font.measure("o\tx").width);
  });

  test("wrapping loses no letter, and no line is too wide", async () => {
    const font = await defaultFont();
    const texts = fc.string({
      unit: fc.constantFrom("A", "V", "i", " ", "-", "😀", "q\u0301"),
      maxLength: 40,
      size: "max",
    });
    const holds = (text, maxWidth) => {
      const { lines, width } = font.measure(text, { maxWidth });
      expect(lines.join("").replaceAll(" ", "")).toBe(text.replaceAll(" ", ""));
      expect(width).toBeLessThanOrEqual(maxWidth);
    };
    fc.assert(fc.property(texts, fc.integer({ min: 16, max: 150 }), holds), { seed: 4, numRuns: 60 });
  });

  test("an accent sits on its letter, and a missing character is one box", async () => {
    const font = await defaultFont();
    const polygon = (text) => font.text(text, { mode: "polygon" });
    expect(verticesOf(polygon("e\u0301"))).toEqual(verticesOf(polygon("é")));
    expect(font.measure("q\u0301").width).toBe(font.measure("q").width);
    expect(boxOf(polygon("q\u0301")).max.x).toBeLessThan(font.measure("q").width);
    expect(boxOf(polygon("q\u0301")).max.y).toBeGreaterThan(boxOf(polygon("q")).max.y + 2);
    for (const missing of ["😀", "\ud800", "字\ufe0f"]) expect(verticesOf(polygon(missing))).toHaveLength(8 * 3);
    expect([font.has("Ç®\n\t\u2003"), font.has("a😀")]).toEqual([true, false]);
  });

  test("anchors move the box, and lines align within it", async () => {
    const font = await defaultFont();
    const text = font.text("HHHH\nl", { mode: "polygon", size: 100 });
    const { width, height } = text.measure();
    const lastX = () => verticesOf(text).at(-1)[0];
    const left = lastX();
    text.set({ align: "right" });
    expect(lastX() - left).toBeCloseTo(width - font.measure("l", { size: 100 }).width, 3);
    const corner = boxOf(text).min;
    text.set({ anchor: "bottom-right" });
    expect(boxOf(text).min.x).toBeCloseTo(corner.x - width, 3);
    expect(boxOf(text).min.y).toBeCloseTo(corner.y + height, 3);
  });
});

test("contours that overlap are filled once, and outlined as one", () => {
  const square = (x) => [
    [x, 0],
    [x + 2, 0],
    [x + 2, 1],
    [x, 1],
  ];
  const contours = [square(0), square(1)];
  expect([...rasterize(contours, 4, 1).pixels]).toEqual([255, 255, 255, 0]);
  const corners = triangulate(contours);
  let area = 0;
  for (let i = 0; i < corners.length; i += 3) {
    const [a, b, c] = corners.slice(i);
    area += ((b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])) / 2;
  }
  expect(area).toBe(3);
  const ends = silhouette(contours);
  const lengths = ends.map(([x, y], i) => (i % 2 ? Math.hypot(x - ends[i - 1][0], y - ends[i - 1][1]) : 0));
  expect(lengths.reduce((sum, length) => sum + length)).toBe(8);
});

describe("refusals", () => {
  test.each([
    ["not-a-font", new TextEncoder().encode("<!doctype html>")],
    ["not-a-font", new Uint8Array()],
    ["bad-font", WOFF.slice(0, 20)],
    ["bad-font", WOFF.slice(0, -200)],
    ["bad-font", WOFF.slice().fill(7, 600)],
    ["bad-font", new TextEncoder().encode("wOF2 and nothing more")],
  ])("%s (%#)", async (code, bytes) => {
    const { assets } = await startState({ "a.ttf": bytes });
    await expect(assets.font("a.ttf")).rejects.toMatchObject({ code, message: expect.stringContaining("a.ttf") });
  });

  test("a wrong change leaves the text as it was", async () => {
    const { assets, overlay } = await startState();
    await expect(assets.font("none.ttf")).rejects.toMatchObject({ code: "file-not-found" });
    await expect(assets.font("")).rejects.toMatchObject({ code: "bad-path" });
    const text = (await assets.font()).text("kept");
    expect(() => text.set({ mode: "poligon" })).toThrow('Did you mean "polygon"?');
    expect(() => text.set({ colour: "red" })).toThrow('Did you mean "color"?');
    expect(() => text.set({ size: NaN })).toThrow(withCode("bad-argument"));
    expect(() => overlay.place(text, "middle")).toThrow(withCode("bad-argument"));
    expect(() => (text.text = "a".repeat(100_001))).toThrow(withCode("text-too-long"));
    expect([text.text, text.measure().lines]).toEqual(["kept", ["kept"]]);
  });
});

test("uses of one file share its glyphs, and each font owns its texts", async () => {
  const { assets, scene } = await startState({ "Fonts/Inter.woff": WOFF });
  const [first, second] = await Promise.all([assets.font("fonts/inter.woff"), assets.font("FONTS\\Inter.WOFF")]);
  const [dropped, kept] = [first.text("a"), second.text("b")];
  scene.add(dropped, dropped.clone(), kept).updateMatrixWorld();
  expect(dropped.material.alphaMap.isTexture).toBe(true);
  expect(dropped.material.alphaMap).toBe(kept.material.alphaMap);
  const told = [];
  for (const text of [dropped, kept]) text.addEventListener("dispose", () => told.push(text.text));
  first.dispose();
  expect(told).toEqual(["a"]);
  expect(scene.children).toEqual([kept]);
  expect(() => first.text("c")).toThrow(withCode("disposed"));
  expect(() => (dropped.text = "c")).toThrow(withCode("disposed"));
});

test("sheets that fill up are freed, and huge text still draws", async () => {
  const text = (await defaultFont()).text("H", { mode: "pixmap" });
  const sheets = new Set();
  for (let size = 900; size < 910; size++) {
    expect(verticesOf(text.set({ size }))).toHaveLength(6);
    const sheet = text.material.alphaMap;
    sheet.addEventListener("dispose", () => sheets.delete(sheet));
    sheets.add(sheet);
  }
  expect(sheets.size).toBe(1);
  text.set({ size: 9000 }).text = "ABCDEFGHIJ";
  expect(verticesOf(text)).toHaveLength(60);
});
