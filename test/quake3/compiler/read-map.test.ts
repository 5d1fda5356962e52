import { expect, test } from "vitest";
import { openFiles } from "guff/node";
import { GuffError } from "../../../src/core/errors.js";
import { LIMITS } from "../../../src/core/limits.js";
import { Random } from "../../../src/core/random.js";
import { readSource } from "../../../src/quake3/compiler/source/read-source.js";
import { readMap } from "../../../src/quake3/formats/map/read-map.js";
import { createJob, mapText } from "../../support/compile.js";

const POINTS = "( 0 0 0 ) ( 1 0 0 ) ( 0 1 0 )";
const FACE = `${POINTS} wall 0 0 0 1 1\n`;
const COLUMNS = [0, 1, 2].map((x) => `( ${[0, 1, 2, 3, 4].map((y) => `( ${x} ${y} 0 0.5 1 )`).join(" ")} )`);
const PATCH = `{\npatchDef2\n{\nwall\n( 3 5 0 0 0 )\n(\n${COLUMNS.join("\n")}\n)\n}\n}\n`;
const SAMPLE = mapText({
  brushes: [
    { min: [0, 0, 0], max: [64, 32, 16] },
    PATCH,
    `{\nbrushDef\n{\n${POINTS} ( ( 1 0 0 ) ( 0 1 0 ) ) wall 0 0 0\n}\n}\n`,
    `{\n${POINTS} wall [ 1 0 0 0 ] [ 0 1 0 0 ] 0 1 1\n}\n`,
  ],
  entities: [{ classname: "func_door", brushes: [{ min: [0, 0, 0], max: [8, 8, 8], texture: "origin" }] }],
});

const read = (text: string) => readMap(text, "a.map");
const faceOf = (text: string) => read(`{\n{\n${text}\n}\n}`).entities[0].brushes[0].faces[0];

test.each(["{fence", "*water", "+0button", "-1tile", "128", "a(1)/b[2]", "wänd", '"old wall"'])(
  "reads the texture name %s",
  (name) => expect(faceOf(`${POINTS} ${name} 0 0 0 1 1`).texture).toBe(name.replaceAll('"', "")),
);

test("reads numbers exactly, however they are spelt and spaced", () => {
  const face = faceOf(
    "(0.1 -.5 +3)(1e2 -2.220446049250313e-16 456.125)(-0 7. 0.5935058594) a 1 2 3 4 5 2147483648 6 7",
  );
  expect(face.points.flat()).toEqual([0.1, -0.5, 3, 100, -2.220446049250313e-16, 456.125, 0, 7, 0.5935058594]);
  expect(face).toMatchObject({ contents: -(2 ** 31), surfaceFlags: 6, value: 7 });
});

test("line endings, a byte order mark and comments change nothing", () => {
  const texts = ["\r\n", "\r", " // a } b\n", " /* { */\n", "\t; note\n"].map((end) => SAMPLE.replaceAll("\n", end));
  for (const text of [...texts, `\ufeff${SAMPLE}`]) expect(read(text)).toEqual(read(SAMPLE));
});

test("values keep quotes, backslashes, braces and slashes", () => {
  const text = '{\n"Message" "say \\"hi\\" {//}\\n"\n"wad" "C:\\wads\\"\n"poem" "a\r\nb"\n"__proto__" "x"\n}\n{\n}';
  const [first, second] = read(text).entities;
  expect(Object.entries(first.keys)).toEqual([
    ["message", 'say "hi" {//}\\n'],
    ["wad", "C:\\wads\\"],
    ["poem", "a\nb"],
    ["__proto__", "x"],
  ]);
  expect(second.line).toBe(8);
});

test("a patch's lines become columns", () => {
  const { width, height, points } = read(SAMPLE).entities[0].patches[0];
  expect([width, height]).toEqual([3, 5]);
  expect([...points.subarray(5, 10), ...points.subarray(15, 17)]).toEqual([1, 0, 0, 0.5, 1, 0, 1]);
});

test.each([
  [`{\n{\n${POINTS} wall 0 0 0 1\n${FACE}}\n}`, "bad-map", "a.map:3: This face lacks a number"],
  ["{\n{\n( 0 0,5 0 )", "bad-map", 'a.map:3: Expected a number in a point, but found "0,5"'],
  ["{\n{\n( 0 1e999 0 )", "bad-map", "a.map:3: Expected a number"],
  [`{\n{\n${FACE}`, "bad-map", "closes the brush of line 2, but the file ends"],
  ['{\n"a" "b\n"c" "d"\n}', "bad-map", "a.map:2: A quote is not closed"],
  ['{\n"a"\n"c" "d"\n}', "bad-map", 'a.map:2: The key "a" has no value'],
  ['{\n"a" "b"\n{\n"c" "d"\n}', "bad-map", 'a.map:3: The entity of line 1 lacks its "}"'],
  ["{\n{\npatchDef3\n", "bad-map", 'a.map:3: Expected a face, brushDef or patchDef2, but found "patchDef3"'],
  [`{\n${PATCH.replace("3 5", "4 5")}}`, "bad-map", "a.map:6: A patch's size must be odd"],
  [`{\n${PATCH.replace("3 5", "99999 5")}}`, "map-too-large", "a.map:6:"],
  [`{\n{\n${FACE.repeat(LIMITS.brushSides + 1)}}\n}`, "map-too-large", "a.map:2:"],
  [`{${"{}".repeat(LIMITS.mapBrushes + 1)}}`, "map-too-large", "brushes"],
  ["// nothing\n", "not-a-map", "empty"],
  ["IBSP.\0\0\0", "not-a-map", "compiled level"],
  ["Version 2\n{\n}", "not-a-map", "Doom 3"],
  ['{"version":3,"sources":[]}', "not-a-map", "source map"],
])("refuses broken text %#", (text, code, message) => {
  expect(() => read(text)).toThrow(expect.objectContaining({ code, message: expect.stringContaining(message) }));
});

test("a mutated map gives finite geometry or an error that names the file", async () => {
  using files = await openFiles([{}]);
  const random = new Random(5);
  const below = (count: number): number => Math.floor(random.next() * count);
  const pieces = ["", "{", "}", "(", ")", "[", '"', "\\", "-", ".", "9", "e300", "99999999", "\n", "//", "/*", "\0"];
  const outcomes = { read: 0, refused: 0 };
  for (let round = 0; round < 1500; round++) {
    const at = below(SAMPLE.length);
    const text = SAMPLE.slice(0, at) + pieces[below(pieces.length)] + SAMPLE.slice(at + below(3) ** 3);
    const outcome = await (async () => readSource(read(text), createJob({ files, fileName: "a.map" })))().catch(
      (error: Error) => error,
    );
    const isSound =
      outcome instanceof Error
        ? outcome instanceof GuffError && outcome.message.startsWith("a.map")
        : !JSON.stringify(outcome.entities).includes("null");
    expect({ text, isSound }).toEqual({ text, isSound: true });
    outcomes[outcome instanceof Error ? "refused" : "read"]++;
  }
  expect(Math.min(outcomes.read, outcomes.refused)).toBeGreaterThan(100);
});
