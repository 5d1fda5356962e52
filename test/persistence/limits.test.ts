import fc from "fast-check";
import { ComponentManager, defineComponent } from "guff/components";
import { json, load, sqlite, xml } from "guff/persistence";
import { describe, expect, test } from "vitest";
import { repeated } from "../../bench/limits/files.js";
import { sqliteWith, unfolding } from "../../bench/limits/saves.js";
import { checkJsonCounts, countJson } from "../../src/persistence/formats/json-counts.js";
import { toJson } from "../../src/persistence/formats/json-text.js";
import { checkXmlCounts } from "../../src/persistence/formats/xml-counts.js";
import { LIMITS } from "../../src/core/limits.js";
import { readDocument } from "../../src/world/saves/document.js";
import { NASTY_NUMBERS, NASTY_STRINGS } from "./graphs.js";

const { savedComponents, savedValues } = LIMITS;

async function expectTooLarge(reading: unknown, message: string): Promise<void> {
  await expect(reading).rejects.toMatchObject({ code: "save-too-large", message: expect.stringContaining(message) });
}

function valuesIn(value: unknown): number {
  if (typeof value !== "object" || value === null) return 0;
  return Object.values(value).reduce((sum: number, each) => sum + 1 + valuesIn(each), 0);
}

describe("JSON", () => {
  test("its bytes tell how many values it holds, in any encoding", () => {
    const odd = fc.constantFrom<unknown>(...NASTY_NUMBERS, ...NASTY_STRINGS, '\\"[:', "/*", "∢孛", { $number: 1 });
    const counting = fc.property(fc.array(fc.oneof(fc.jsonValue(), odd)), (list) => {
      const text = `/* "[1, */ // {"a\r${toJson(list as never)}`;
      const marked = Buffer.from(`\ufeff${text}`, "utf16le");
      for (const bytes of [Buffer.from(`\ufeff${text}`), Buffer.from(marked), marked.swap16()]) {
        expect(countJson(bytes, 0)).toBe(valuesIn(list));
      }
    });
    fc.assert(counting, { seed: 1 });
  });

  test("too many values are refused at their line", async () => {
    const bytes = repeated('{\r\n"pending":[', "0,", savedValues, "]}");
    await expectTooLarge(json.read(bytes), "Line 2: more than 20,000,000 values");
  });

  test("only the graph's own list counts as components, and it may be full", () => {
    const holding = (opening: string, count: number) => repeated(`${opening}"components":[`, "{},", count, "]}");
    expect(() => checkJsonCounts(holding("{", savedComponents), ["components"])).not.toThrow();
    expect(() => checkJsonCounts(holding('{"a":{', savedComponents + 1), ["components"])).not.toThrow();
    expect(() => checkJsonCounts(holding('{"a":[{}],', savedComponents + 1), ["components"])).toThrow("components");
  });

  test.each([
    ["save", '{"guff":"save","graph":{'],
    ["replay", '{"guff":"replay","levels":[{"load":{}},{"save":{"graph":{'],
  ] as const)("a world's %s with too many components is refused before it is parsed", async (kind, opening) => {
    const reading = readDocument(kind, repeated(`${opening}"components":[`, "{},", savedComponents + 1));
    await expectTooLarge(reading, `The ${kind}: Line 1: more than 2,000,000 components`);
  });
});

test("XML attributes count as values, but not what is in their quotes", async () => {
  const bytes = repeated("<!-- it's -->\n<graph", ' a=""', savedValues, "/>");
  await expectTooLarge(xml.read(bytes), "Line 2: more than 20,000,000 values");
  expect(() => checkXmlCounts(repeated(`<graph a="'>`, "=", savedValues, '"/>'))).not.toThrow();
});

test("values count across SQLite's cells", async () => {
  const cell = `[${"0,".repeat(savedValues / 200)}0]`;
  const bytes = await sqliteWith(201, `pending (ticks, component, input, value) SELECT 1, 1, 'in', '${cell}'`);
  await expectTooLarge(sqlite.read(bytes), "pending[199]: Line 1: more than 20,000,000 values");
});

test("composites that hold too many parts between them are refused before any is built", async () => {
  const manager = new ComponentManager();
  manager.register(defineComponent({ name: "Relay" }));
  await expectTooLarge(load(manager, unfolding(savedComponents)), "components[198]: more than 2,000,000 components");
});

test("the parts of a placeholder count too", async () => {
  const manager = new ComponentManager();
  manager.register(defineComponent({ name: "Relay" }));
  // These 198 grids unfold to two components under the limit.
  const graph = JSON.parse(unfolding(1_980_000).toString());
  graph.components.push(
    { id: 199, type: "Gone" },
    { id: 200, type: "Gone", parent: 199, part: "outer" },
    { id: 201, type: "Gone", parent: 200, part: "inner" },
  );
  const bytes = Buffer.from(JSON.stringify(graph));
  await expectTooLarge(load(manager, bytes), "components[198]: more than 2,000,000 components");
});
