import type { Database, SqlJsStatic, SqlValue } from "sql.js";
import type { Format, SavedRecord, SavedValue } from "../../components/saved-graph.js";
import { loadJsonParser, toJson } from "./json-text.js";
import { library } from "./library.js";
import { SqliteReader } from "./sqlite-read.js";
import { type Column, LISTS, POSITION, type TableName, TABLES } from "./sqlite-tables.js";
import { escapeText } from "./text.js";

const SIGNATURE = "SQLite format 3\0";
/** Two bytes of the header: 1 for an ordinary journal, 2 for a write-ahead log. */
const JOURNAL_OFFSET = 18;

/** An SQLite database, with tables to query and edit. */
export const sqlite: Format = {
  name: "sqlite",
  detect: (bytes) => String.fromCharCode(...bytes.subarray(0, SIGNATURE.length)) === SIGNATURE,
  async write(graph) {
    const database = new (await loadLibrary()).Database();
    try {
      database.run("BEGIN");
      writeTable(database, "graph", [graph], graph.version);
      for (const name of LISTS) writeTable(database, name, graph[name], graph.version);
      database.run("COMMIT");
      return database.export();
    } finally {
      database.close();
    }
  },
  async read(bytes) {
    const [sql, parseJson] = await Promise.all([loadLibrary(), loadJsonParser()]);
    // Some editors switch a file to a write-ahead log, which a database in memory cannot have.
    const copy = new Uint8Array(bytes).fill(1, JOURNAL_OFFSET, JOURNAL_OFFSET + 2);
    const database = new sql.Database(copy);
    try {
      return new SqliteReader({ database, parseJson, fileBytes: bytes.length }).graph();
    } finally {
      database.close();
    }
  },
};

function loadLibrary(): Promise<SqlJsStatic> {
  // This build holds its own WebAssembly, so no bundler has to be told of a second file.
  const loading = import("sql.js/dist/sql-wasm-inline.js").then((module) => module.default());
  return library("sql.js", loading);
}

function writeTable(database: Database, table: TableName, rows: readonly object[], version: number): void {
  const columns = (TABLES[table] as readonly Column[]).filter(({ since = 1 }) => since <= version);
  const declarations = columns.map(({ name, declaration }) => `${name} ${declaration}`);
  if (table !== "graph") declarations.unshift(`${POSITION} INTEGER PRIMARY KEY`);
  database.run(`CREATE TABLE ${table} (\n  ${declarations.join(",\n  ")}\n)`);

  const names = columns.map(({ name }) => name).join();
  const insert = database.prepare(`INSERT INTO ${table} (${names}) VALUES (${columns.map(() => "?").join()})`);
  for (const row of rows) insert.run(columns.map((column) => toCell(column, (row as SavedRecord)[column.key])));
  insert.free();
}

function toCell({ holdsJson }: Column, value: SavedValue | undefined): SqlValue {
  if (value === undefined) return null;
  if (holdsJson) return toJson(value);
  return typeof value === "string" ? escapeText(value) : (value as number);
}
