import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { LIMITS } from "../../../src/core/limits.js";
import { readMap } from "../../../src/quake3/formats/map/read-map.js";
import { loadShaders } from "../../../src/quake3/formats/shader-library.js";
import { openFiles } from "../../../src/toolkit/files/open-files.js";
import { failure, zip } from "./archives.js";

const garden = readFileSync("template/assets/maps/garden.map", "utf8").replace("The Garden", "Jardín");
const sky = readFileSync("template/assets/scripts/garden.shader", "utf8");

const WAYS_TO_SAVE = {
  "Windows line ends": (text) => Buffer.from(text.replaceAll("\n", "\r\n")),
  "old Mac line ends": (text) => Buffer.from(text.replaceAll("\n", "\r")),
  "a byte order mark": (text) => Buffer.from(`\ufeff${text}`),
  "UTF-16": (text) => Buffer.from(`\ufeff${text}`, "utf16le"),
  "big-endian UTF-16": (text) => Buffer.from(`\ufeff${text}`, "utf16le").swap16(),
  "Latin-1": (text) => Buffer.from(text, "latin1"),
  "unbreakable spaces": (text) => Buffer.from(text.replace(/ (?=.* 0\.5)/g, "\u00a0")),
  "a mark where files were joined": (text) => Buffer.from(text.replaceAll("\n{", "\n\ufeff{")),
};

describe.each(Object.entries(WAYS_TO_SAVE))("with %s", (_, save) => {
  test("a map and a shader script read the same", async () => {
    const files = await openFiles([{ "a.map": save(garden), "scripts/a.shader": save(sky) }]);
    const clean = await loadShaders(await openFiles([{ "scripts/a.shader": sky }]));
    expect(readMap(await files.text("a.map"), "a.map")).toEqual(readMap(garden, "a.map"));
    expect((await loadShaders(files)).definitions("textures/garden/sky")).toEqual([clean.get("textures/garden/sky")]);
  });
});

test("curly quotes in a map are named", () => {
  expect(() => readMap("{\n“classname” “worldspawn”\n}", "a.map")).toThrow(/a\.map:2: .*straight quotes/);
});

test.each([
  ["{\n{\n( 0 0,5 0 )", /a\.map:3: .*decimal point/],
  ["{\n{\n( 0 −5 0 )", /a\.map:3: .*minus sign/],
  ["<<<<<<< HEAD\n{", /a\.map:1: .*merge conflict/],
])("the slip in %j is named", (text, message) => {
  expect(() => readMap(text, "a.map")).toThrow(message);
});

test("a map reads the same with thin and zero-width spaces", () => {
  expect(readMap(garden.replaceAll(" ) ", "\u202f)\u200b"), "a.map")).toEqual(readMap(garden, "a.map"));
});

test("a script may have curly quotes, and decimal commas in the compiler's lines", async () => {
  const script = "a\n{\nq3map_sun 1 0,92 0,5 130 -60 55\n{\nmap “b c.png”\n}\n}";
  const { directives, stages } = (await loadShaders(await openFiles([{ "scripts/a.shader": script }]))).get("a");
  expect([directives[0].args.join(" "), stages[0][0].args]).toEqual(["1 0.92 0.5 130 -60 55", ["b c.png"]]);
});

test("a shader's name matches with its accents composed or not", async () => {
  const shaders = await loadShaders(await openFiles([{ "scripts/a.shader": "textures/cafe\u0301/wall\n{\n}" }]));
  expect(shaders.get("textures/CAF\u00c9/wall")?.line).toBe(1);
});

test.each([
  ["Windows Explorer", "Gr\x81\xe1e", "Grüße"],
  ["a Latin-1 tool", "Gr\xfc\xdfe", "Grüße"],
  ["a UTF-8 tool", "G\xc3\x9cte", "GÜte"],
])("an accented name zipped by %s is found", async (_, stored, name) => {
  const plain = Buffer.from(zip({ "textures/XXXXX.txt": "here" }, 0)).toString("latin1");
  const files = await openFiles([{ "a.pk3": Buffer.from(plain.replaceAll("XXXXX", stored), "latin1") }]);
  expect(await files.text(`textures/${name}.txt`)).toBe("here");
});

test("a file that is too long to be read as text is refused", async () => {
  const files = await openFiles([{ "a.map": new Uint8Array(LIMITS.textBytes + 1) }]);
  await expect(files.text("a.map")).rejects.toSatisfy(failure("file-too-large", "a.map"));
});
