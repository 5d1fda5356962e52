import { zipSync } from "fflate";
import { cbor, json, sqlite, xml } from "../../src/components/persistence/index.js";
import type { SavedGraph } from "../../src/components/persistence/saved-graph.js";
import { HEADER_BYTES, LUMP_NAMES, type LumpName } from "../../src/quake3/formats/bsp-layout.js";

export const FACE = "( -272 -272 48 ) ( -272 -272 -16 ) ( -272 -208 -16 ) base/paving 0 0 0 0.5 0.5 0 0 0\n";
export const SHORT_FACE = "(0 0 0)(0 1 0)(1 0 0) a 0 0 0 1 1\n";
export const ENTITY = '{\n"classname" "light"\n"origin" "64 -128 256"\n"light" "300"\n}\n';

/** `piece` many times over, between an opening and an ending. */
export function repeated(opening: string, piece: string, count: number, ending = ""): Buffer {
  return Buffer.concat([
    Buffer.from(opening),
    Buffer.alloc(Buffer.byteLength(piece) * count, piece),
    Buffer.from(ending),
  ]);
}

export function numbered(count: number, piece: (index: number) => string): Buffer {
  return Buffer.from(Array.from({ length: count }, (_, index) => piece(index)).join(""));
}

export function bspWith(lumps: Partial<Record<LumpName, Uint8Array>>): Buffer {
  const header = Buffer.alloc(HEADER_BYTES);
  header.write("IBSP.");
  const contents = LUMP_NAMES.map((name) => lumps[name] ?? new Uint8Array());
  let offset = HEADER_BYTES;
  for (const [index, { length }] of contents.entries()) {
    header.writeUInt32LE(offset, 8 + index * 8);
    header.writeUInt32LE(length, 12 + index * 8);
    offset += length;
  }
  return Buffer.concat([header, ...contents]);
}

export function pk3Of(count: number): Uint8Array {
  const entries = Array.from(
    { length: count },
    (_, index) => [`textures/set/${index}.tga`, new Uint8Array(1)] as const,
  );
  return zipSync(Object.fromEntries(entries), { level: 0 });
}

/** A Zip64 archive that lists one empty file `count` times. */
export function crowdedPk3(count: number): Buffer {
  const one = Buffer.from(pk3Of(1));
  const start = one.readUInt32LE(one.length - 6);
  const record = one.subarray(start, -22);
  const directory = Buffer.alloc(record.length * count, record);
  const wideEnd = Buffer.alloc(56);
  wideEnd.write("PK\x06\x06,");
  for (const [index, value] of [count, count, directory.length, start].entries()) {
    wideEnd.writeBigUInt64LE(BigInt(value), 24 + index * 8);
  }
  const locator = Buffer.alloc(20);
  locator.write("PK\x06\x07");
  locator.writeBigUInt64LE(BigInt(start + directory.length), 8);
  const end = Buffer.from(one.subarray(-22)).fill(0xff, 8, 20);
  return Buffer.concat([one.subarray(0, start), directory, wideEnd, locator, end]);
}

export function tgaOf(width: number, height: number, pixels = width * height): Buffer {
  const bytes = Buffer.alloc(18 + pixels * 3, 128).fill(0, 0, 18);
  bytes[2] = 2;
  bytes.writeUInt16LE(width, 12);
  bytes.writeUInt16LE(height, 14);
  bytes[16] = 24;
  return bytes;
}

export const GRAPH_FORMATS = [json, xml, cbor, sqlite];

export function chainOf(count: number): SavedGraph {
  const ids = Array.from({ length: count }, (_, index) => index + 1);
  return {
    version: 1,
    tickRate: 60,
    ticks: 0,
    nextId: count + 1,
    composites: [],
    components: ids.map((id) => ({ id, type: "Relay", version: 1, config: { gain: id }, data: {}, outputs: {} })),
    connections: ids.slice(1).map((id) => ({ from: id - 1, output: "out", to: id, input: "in" })),
    pending: [],
  };
}

/** A CBOR graph whose list under `key` holds `item` many times. */
export function cborList(key: string, item: Uint8Array, count: number): Buffer {
  const opening = Buffer.from([0xd9, 0xd9, 0xf7, 0xa1, 0x60 + key.length, ...Buffer.from(key), 0x9a, 0, 0, 0, 0]);
  opening.writeUInt32BE(count, opening.length - 4);
  return Buffer.concat([opening, Buffer.alloc(item.length * count, item)]);
}

export async function crowdedSqlite(count: number): Promise<Uint8Array> {
  const sql = await (await import("sql.js")).default();
  const database = new sql.Database(await sqlite.write(chainOf(1)));
  database.run(`WITH RECURSIVE ids(next) AS (SELECT 2 UNION ALL SELECT next + 1 FROM ids WHERE next < ${count})
    INSERT INTO components (id, type, version, config, data, outputs)
    SELECT next, type, version, config, data, outputs FROM ids, (SELECT * FROM components LIMIT 1)`);
  return database.export();
}
