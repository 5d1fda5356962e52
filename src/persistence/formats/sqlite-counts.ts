import type { Database } from "sql.js";
import { LIMITS } from "../../core/limits.js";
import { within } from "../../components/runtime/within.js";
import { damaged, tooLarge } from "../refusals.js";
import { countJson } from "./json-counts.js";
import { type Column, type TableName, TABLES } from "./sqlite-tables.js";

/** A timer is a record of three fields, and all else has more. */
const FEWEST_ROW_VALUES = 4;

/** How many bytes the tables of a file may still give. One whose pages loop is found out by this. */
export class Allowance {
  #left: number;

  constructor(fileBytes: number) {
    this.#left = fileBytes * LIMITS.savedSqliteGrowth;
  }

  spend(bytes: number, place: string): void {
    this.#left -= bytes;
    if (this.#left < 0) throw damaged(place, "the tables give more than the file can hold.");
  }
}

/** Counts the rows and values of stored tables, and keeps none of them. */
export function checkSqliteCounts(database: Database, tables: readonly TableName[], fileBytes: number): void {
  for (const table of tables) checkRows(database, table, fileBytes);
  // A value takes at least a byte.
  if (fileBytes * LIMITS.savedSqliteGrowth <= LIMITS.savedValues) return;
  const allowance = new Allowance(fileBytes);
  let values = 0;
  for (const table of tables) values = countValues(database, table, allowance, values);
}

function checkRows(database: Database, table: TableName, fileBytes: number): void {
  const most = table === "components" ? LIMITS.savedComponents : Math.floor(LIMITS.savedValues / FEWEST_ROW_VALUES);
  // A file holds fewer rows than bytes.
  if (fileBytes <= most) return;
  const beyond = database.exec(`SELECT 1 FROM ${table} NOT INDEXED LIMIT 1 OFFSET ${most}`);
  if (beyond.length > 0) throw tooLarge(table, most, "rows");
}

function countValues(database: Database, table: TableName, allowance: Allowance, values: number): number {
  const columns = columnsPresent(database, table);
  const ownValues = ["1", ...columns.map(({ name }) => `(${name} IS NOT NULL)`)].join(" + ");
  // As bytes, since one cell may be too long a string for the heap.
  const jsonCells = columns.filter(({ holdsJson }) => holdsJson).map(({ name }) => `CAST(${name} AS BLOB)`);
  const statement = database.prepare(`SELECT ${[ownValues, ...jsonCells].join()} FROM ${table} NOT INDEXED`);
  for (let row = 0; statement.step(); row++) {
    const place = `${table}[${row}]`;
    const [own, ...cells] = statement.get() as [number, ...(Uint8Array | null)[]];
    values += own;
    if (values > LIMITS.savedValues) throw tooLarge(place, LIMITS.savedValues, "values");
    for (const cell of cells) {
      if (cell === null) continue;
      allowance.spend(cell.length, place);
      values = within(place, () => countJson(cell, values));
    }
  }
  return values;
}

function columnsPresent(database: Database, table: TableName): Column[] {
  const names = database.exec(`SELECT lower(name) FROM pragma_table_xinfo('${table}')`)[0].values.flat();
  return TABLES[table].filter(({ name }) => names.includes(name));
}
