import fc from "fast-check";
import { cbor, type Format, json, type SavedGraph, sqlite, xml } from "guff/persistence";
import initSqlJs from "sql.js";
import { describe, expect, test } from "vitest";
import { checkGraph } from "../../src/persistence/check-graph.js";
import { readGraph } from "../../src/persistence/read-graph.js";
import type { SavedValue } from "../../src/components/saved-graph.js";
import { GuffError } from "../../src/core/errors.js";
import { LIMITS } from "../../src/core/limits.js";
import { Random } from "../../src/core/random.js";
import { decode, encode, FORMATS, graphHolding, NASTY_NUMBERS, NASTY_STRINGS } from "./graphs.js";

const SAMPLE = graphHolding({ text: "é <&>\n", list: [1, -0, null, true] });

async function read(bytes: Uint8Array | string): Promise<SavedGraph> {
  return (await readGraph(typeof bytes === "string" ? encode(bytes) : bytes, {})).graph;
}

/** Records become lists of entries, so that the comparison takes no key for special. */
function entries(value: unknown): unknown {
  if (typeof value !== "object" || value === null) return value;
  return { isList: Array.isArray(value), members: Object.entries(value).map(([key, each]) => [key, entries(each)]) };
}

async function expectKept(format: Format, graph: SavedGraph): Promise<void> {
  expect(entries(await read(await format.write(graph)))).toEqual(entries(graph));
}

async function expectRefused(bytes: Uint8Array | string, code: string, message: string): Promise<void> {
  await expect(read(bytes)).rejects.toMatchObject({ code, message: expect.stringContaining(message) });
}

function nested(depth: number): SavedValue {
  return depth === 0 ? NaN : [nested(depth - 1)];
}

describe.each(FORMATS)("$name", (format) => {
  test("keeps awkward strings as values, keys and names", async () => {
    for (const text of NASTY_STRINGS) await expectKept(format, graphHolding([{ [text]: text }, NASTY_NUMBERS], text));
    const edges: SavedValue[] = [null, [], {}, "", { $number: "NaN" }];
    for (const value of edges) await expectKept(format, graphHolding(value));
  });

  test("keeps random values", async () => {
    const unit = fc.oneof(fc.nat(0xffff).map(String.fromCharCode), fc.constantFrom("\\", "u", "0041", "$", "number"));
    const text = fc.string({ unit });
    const { value } = fc.letrec<{ value: SavedValue }>((tie) => ({
      value: fc.oneof(
        { maxDepth: 3 },
        text,
        fc.double(),
        fc.integer(),
        fc.array(tie("value")),
        fc.dictionary(text, tie("value")),
      ),
    }));
    const kept = fc.asyncProperty(value, text, (held, name) => expectKept(format, graphHolding(held, name)));
    await fc.assert(kept, { seed: 3, numRuns: 40 });
  });

  test("reads values as deep as the limit, and no deeper", async () => {
    await expectKept(format, graphHolding(nested(LIMITS.savedValueDepth)));
    await expectRefused(
      await format.write(graphHolding(nested(LIMITS.savedValueDepth + 1))),
      "save-too-deep",
      "64 deep",
    );
  });

  test("refuses a later version", async () => {
    await expectRefused(await format.write({ ...SAMPLE, version: 3 }), "save-too-new", "version is 3");
  });

  test("gives a coded error or a graph for any damage, and an error for any cut", async () => {
    const random = new Random(format.name);
    const whole = await format.write(SAMPLE);
    const inUse = [...whole.keys()].filter((index) => whole[index] !== 0);
    let refused = 0;
    for (let round = 0; round < 200; round++) {
      const bytes = whole.slice();
      for (let left = random.integer(1, 4); left > 0; left--) bytes[random.pick(inUse)] = random.integer(0, 255);
      await read(bytes).catch((error: unknown) => {
        expect(error).toBeInstanceOf(GuffError);
        refused++;
      });
      await expect(read(whole.subarray(0, random.integer(0, whole.length - 2)))).rejects.toThrow(GuffError);
    }
    expect(refused).toBeGreaterThan(100);
    await expectKept(format, SAMPLE);
  });
});

describe.each([json, xml])("$name as editors save it", (format) => {
  const utf16 = (text: string) => Buffer.from(text, "utf16le");
  const comment = format === xml ? "<!-- a <note> -->" : "// a note";
  test.each<[string, (text: string) => Uint8Array | string]>([
    ["a byte order mark", (text) => `\ufeff${text}`],
    ["CRLF", (text) => text.replaceAll("\n", "\r\n")],
    ["UTF-16", (text) => utf16(`\ufeff${text}`)],
    ["big-endian UTF-16", (text) => utf16(`\ufeff${text}`).swap16()],
    ["Latin-1", (text) => Buffer.from(text, "latin1")],
    ["tabs", (text) => text.replaceAll("  ", "\t")],
    ["one line", (text) => text.replace(/\n */g, "")],
    ["blank lines first", (text) => `\n\n${text}`],
    ["comments", (text) => text.replaceAll("\n", `\n${comment}\n`)],
  ])("%s", async (_, edit) => {
    expect(await read(edit(decode(await format.write(SAMPLE))))).toEqual(SAMPLE);
  });

  test("UTF-16 with no byte order mark is named as the cause", async () => {
    const bytes = utf16(decode(await format.write(SAMPLE)));
    await expect(read(bytes)).rejects.toThrow(/UTF-16 with no byte order mark/);
    await expect(read(bytes.swap16())).rejects.toThrow(/UTF-16 with no byte order mark/);
  });
});

test("keys, attributes and sections may come in any order", async () => {
  const reverse = (_: string, value: unknown) =>
    value?.constructor === Object ? Object.fromEntries(Object.entries(value).reverse()) : value;
  expect(await read(JSON.stringify(JSON.parse(decode(await json.write(SAMPLE))), reverse))).toEqual(SAMPLE);

  const reordered = decode(await xml.write(SAMPLE))
    .replace(/(?<=<\w+)(?: \w+="[^"]*")+/g, (list) =>
      list
        .match(/ \w+="[^"]*"/g)!
        .reverse()
        .join(""),
    )
    .replace(/(<components>.*<\/components>)(.*<\/pending>)/s, "$2$1");
  expect(await read(reordered)).toEqual(SAMPLE);
});

test("empty collections and defaults may be left out", async () => {
  const component = { id: 4, type: "A", version: 1, config: {}, data: {}, outputs: {} };
  const rest = { composites: [], connections: [], pending: [] };
  const expected = { version: 1, tickRate: 60, ticks: 0, nextId: 5, components: [component], ...rest };
  expect(await read('{ "version": 1, "components": [{ "id": 4, "type": "A" },] }')).toEqual(expected);
  expect(await read('<graph version="1"><components><component id="4" type="A"/></components></graph>')).toEqual(
    expected,
  );
});

describe("bad files", () => {
  const inJson = (component: string) => `{ "version": 1,\n"components": [\n{ "id": 1, "type": "A", ${component} }] }`;
  const inXml = (inside: string) =>
    `<graph version="1">\n<components><component id="1" type="A">\n${inside}</component></components></graph>`;
  const cborOf = (...bytes: number[]) => Uint8Array.from([0xa1, 0x61, 0x61].concat(bytes));

  test.each<[string, string, Uint8Array | string]>([
    ["unknown-format", "It is empty", ""],
    ["unknown-format", "sqlite, cbor, xml, json", "hello"],
    ["bad-save", "Is this a saved graph?", '{ "name": "guff" }'],
    ["save-too-new", "Update Guff", '{ "version": 9, "scenes": [] }'],
    ["save-too-new", "Update Guff", '<graph version="9"><scenes/></graph>'],
    ["bad-save", "Line 3: the JSON is damaged (comma expected)", inJson('"state": "a" "part": "b"')],
    ["bad-save", 'Line 3: the key "id" appears twice', inJson('"id": 2')],
    ["bad-save", 'components[0]: unknown key "confg". Did you mean "config"?', inJson('"confg": {}')],
    ["bad-save", "components[0].state: expected a string, not 3", inJson('"state": 3')],
    ["bad-save", 'components[0]: it needs both "parent"', inJson('"parent": 3')],
    ["bad-save", "Line 3", inJson('"data": { "a": { "$number": "many" } }')],
    ["bad-save", "connections[0].output: a string is missing", '{ "version": 1, "connections": [{ "from": 1 }] }'],
    ["bad-save", 'Write { "$number": "-Infinity" }', inJson('"data": { "a": -Infinity }')],
    ["save-too-deep", "Line 3", inJson(`"data": ${"[".repeat(1e5)}`)],
    ["bad-save", "Line 3: the XML is damaged", inXml("<data>")],
    ["bad-save", 'Line 3, <dta>: it cannot be inside <component>. Did you mean "data"?', inXml("<dta/>")],
    ["bad-save", "Line 3, <data>: it appears twice", inXml("<data/><data/>")],
    ["bad-save", 'Line 3, <data>: unknown attribute "a"', inXml('<data a="1"/>')],
    ["bad-save", 'Line 3: stray text "5"', inXml('<data><number name="a">5</number></data>')],
    ["bad-save", 'Line 3, <number>: value must be a number, not ""', inXml('<data><number name="a" value=""/></data>')],
    ["bad-save", "Line 3", `<!DOCTYPE graph [<!ENTITY a "b">]>${inXml("&a;")}`],
    ["save-too-deep", "Line 3", inXml("<list>".repeat(1e5))],
    ["bad-save", "Byte 12: the CBOR ends too soon", cborOf(0x9b, 255, 255, 255, 255, 255, 255, 255, 255)],
    ["bad-save", "Byte 3: a saved graph has no use for CBOR tag 28", cborOf(0xd8, 28, 0x80)],
    ["save-too-deep", "Byte 75", cborOf(...new Uint8Array(1000).fill(0x81))],
  ])("%s: %s", (code, message, bytes) => expectRefused(bytes, code, message));

  test("too large", async () => {
    await expectRefused(new Uint8Array(LIMITS.savedGraphBytes + 1), "save-too-large", "268,435,456 bytes");
    const components: unknown[] = [];
    components.length = LIMITS.savedComponents + 1;
    expect(() => checkGraph({ version: 1, components })).toThrow("components: more than 2,000,000");
  });
});

test("CBOR is the smallest, and may lack its signature", async () => {
  const bytes = await cbor.write(SAMPLE);
  expect(bytes.length).toBeLessThan((await json.write(SAMPLE)).length);
  expect(await read(bytes.subarray(3))).toEqual(SAMPLE);
});

describe("SQLite after editing", () => {
  const ENDLESS =
    "WITH RECURSIVE endless(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM endless) SELECT max(n) FROM endless";

  async function edited(sql: string): Promise<Uint8Array> {
    const database = new (await initSqlJs()).Database(await sqlite.write(SAMPLE));
    const bytes = database.run(sql).export();
    database.close();
    return bytes;
  }

  test("rows can be changed and added", async () => {
    const graph = await read(
      await edited(`
        UPDATE components SET config = json_set(config, '$.name', 5) WHERE config ->> 'name' ->> 'list' ->> 0 = 1;
        INSERT INTO components (id, type) VALUES (3, 'New');
        INSERT INTO connections (position, from_id, output, to_id, input) VALUES (0, 3, 'a', 7, 'b');
        VACUUM;`),
    );
    expect(graph.components.map(({ id, config }) => [id, config])).toEqual([
      [7, {}],
      [2, { name: 5 }],
      [3, {}],
    ]);
    expect(graph.connections).toEqual([{ from: 3, output: "a", to: 7, input: "b" }, ...SAMPLE.connections]);
  });

  test("views and triggers beside the tables never run", async () => {
    const sql = `CREATE VIEW forever AS ${ENDLESS}; CREATE TRIGGER graph BEFORE UPDATE ON graph BEGIN ${ENDLESS}; END;`;
    expect(await read(await edited(sql))).toEqual(SAMPLE);
  });

  test.each([
    ["connections: it must be an ordinary table", `DROP TABLE connections; CREATE VIEW Connections AS ${ENDLESS}`],
    ["pending: it must be an ordinary table", "DROP TABLE pending; CREATE VIRTUAL TABLE pending USING fts3(ticks)"],
    ["no generated columns", "ALTER TABLE pending ADD COLUMN big AS (zeroblob(900000000))"],
    ["connections: there is no such table", "DROP TABLE connections"],
    ["components.note: unknown column", "ALTER TABLE components ADD COLUMN note"],
    ["graph: this table must have one row", "INSERT INTO graph SELECT * FROM graph"],
    ["components[1].data: Line 1", "UPDATE components SET data = '{ a }' WHERE id = 2"],
    ["connections[0].delay: expected a number", "UPDATE connections SET delay = 'soon'"],
  ])("%s", async (message, sql) => expectRefused(await edited(sql), "bad-save", message));
});

test.each([json, xml, cbor, sqlite])("$name keeps a connection's value and once", async (format) => {
  const wire = { from: 1, output: "a", to: 1, input: "b" };
  const values = [0, "", false, null, [], { x: [1.5] }];
  const connections = [...values.map((value) => ({ ...wire, value })), { ...wire, once: true }];
  const graph = await read(await format.write({ ...SAMPLE, version: 2, connections }));
  expect([graph.version, graph.connections]).toEqual([2, connections]);
});
