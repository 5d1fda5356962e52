import { cbor, json, sqlite, xml } from "../../src/entry/persistence.js";
import type { SavedGraph } from "../../src/components/saved-graph.js";
import { LIMITS } from "../../src/core/limits.js";
import { repeated } from "./files.js";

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

/** As many of `piece` as fit just under the limit on bytes. */
export function brimming(opening: string, piece: string, ending: string, encoding: BufferEncoding = "utf8"): Buffer {
  const [first, each, last] = [opening, piece, ending].map((text) => Buffer.from(text, encoding));
  const count = Math.floor((LIMITS.savedGraphBytes - first.length - last.length) / each.length);
  return Buffer.concat([first, Buffer.alloc(each.length * count, each), last]);
}

/** `insert` is a table and a `SELECT`, which runs for each `next` from 2 to `count`. */
export async function sqliteWith(count: number, insert: string): Promise<Uint8Array> {
  const sql = await (await import("sql.js")).default();
  const database = new sql.Database(await sqlite.write(chainOf(1)));
  const ids = `WITH RECURSIVE ids(next) AS (SELECT 2 UNION ALL SELECT next + 1 FROM ids WHERE next < ${count})`;
  const bytes = database.run(`${ids} INSERT INTO ${insert} FROM ids`).export();
  database.close();
  return bytes;
}

/** A small graph whose composites hold at least `count` components between them. */
export function unfolding(count: number): Buffer {
  const side = 100;
  const holding = (name: string, type: string) => {
    return { name, parts: Array.from({ length: side }, (_, index) => ({ name: `part${index}`, type })) };
  };
  const length = Math.ceil(count / side ** 2);
  const components = Array.from({ length }, (_, index) => ({ id: index + 1, type: "Grid" }));
  const composites = [holding("Row", "Relay"), holding("Grid", "Row")];
  return Buffer.from(JSON.stringify({ version: 1, composites, components }));
}

/** JSON with `count` components in the list that `opening` leads to. */
export function crowdedJson(opening: string, count: number, ending: string): Buffer {
  return repeated(`${opening}"components":[`, '{"id":1,"type":"Relay","config":{"gain":{}}},', count, `]${ending}`);
}
