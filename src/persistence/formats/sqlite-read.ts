import type { Database, SqlValue } from "sql.js";
import { GuffError } from "../../core/errors.js";
import { describeChoices } from "../../core/suggest.js";
import { checkVersion } from "../check-graph.js";
import { damaged } from "../refusals.js";
import { Allowance, checkSqliteCounts } from "./sqlite-counts.js";
import { type Column, LISTS, POSITION, type TableName, TABLES } from "./sqlite-tables.js";
import { unescapeText } from "./text.js";

type Row = Record<string, unknown>;

interface Source {
  readonly database: Database;
  readonly parseJson: (text: string) => unknown;
  readonly fileBytes: number;
}

/** Only scans stored tables, so no SQL from the file ever runs: no view, trigger or generated column. */
export class SqliteReader {
  readonly #source: Source;
  readonly #allowance: Allowance;

  constructor(source: Source) {
    this.#source = source;
    this.#allowance = new Allowance(source.fileBytes);
  }

  graph(): Row {
    this.#checkStored("graph");
    checkVersion(this.#query("SELECT version FROM graph NOT INDEXED LIMIT 1")[0]?.[0]);
    if (this.#query("SELECT 1 FROM graph NOT INDEXED LIMIT 2").length > 1) {
      throw damaged("graph", "this table must have one row.");
    }
    const [graph] = this.#rows("graph");
    for (const name of LISTS) this.#checkStored(name);
    checkSqliteCounts(this.#source.database, LISTS, this.#source.fileBytes);
    for (const name of LISTS) graph[name] = this.#rows(name);
    return graph;
  }

  #query(sql: string): SqlValue[][] {
    return this.#source.database.exec(sql)[0]?.values ?? [];
  }

  #checkStored(table: TableName): void {
    const entries = this.#query(`SELECT sql FROM sqlite_schema WHERE lower(name) = '${table}' AND type != 'trigger'`);
    if (entries.length === 0) throw damaged(table, "there is no such table. Is this a saved graph?");
    const isStored =
      entries.every(([sql]) => /^CREATE TABLE /i.test(String(sql))) &&
      this.#query(`SELECT name FROM pragma_table_xinfo('${table}') WHERE hidden`).length === 0;
    if (!isStored) throw damaged(table, "it must be an ordinary table, with no generated columns.");
  }

  #rows(table: TableName): Row[] {
    // With ORDER BY, SQLite might gather every row before the first could be counted.
    const statement = this.#source.database.prepare(`SELECT * FROM ${table} NOT INDEXED`);
    const names = statement.getColumnNames().map((name) => name.toLowerCase());
    const columns = names.map((name) => findColumn(table, name));
    const positionAt = names.indexOf(POSITION);
    const found: { position: number; row: Row }[] = [];
    while (statement.step()) {
      const cells = statement.get();
      const place = `${table}[${found.length}]`;
      const row: Row = {};
      for (const [index, cell] of cells.entries()) {
        this.#allowance.spend(typeof cell === "number" || cell === null ? 1 : cell.length + 1, place);
        const column = columns[index];
        if (column && cell !== null) row[column.key] = this.#fromCell(column, cell, place);
      }
      found.push({ position: Number(cells[positionAt] ?? Number.MAX_VALUE), row });
    }
    return found.sort((a, b) => a.position - b.position).map(({ row }) => row);
  }

  #fromCell({ name, holdsJson }: Column, cell: SqlValue, place: string): unknown {
    if (typeof cell !== "string") return cell;
    if (!holdsJson) return unescapeText(cell);
    if (cell === "{}") return {};
    try {
      return this.#source.parseJson(cell);
    } catch (cause) {
      if (!(cause instanceof GuffError)) throw cause;
      throw new GuffError(cause.code, `${place}.${name}: ${cause.message}`, { cause });
    }
  }
}

function findColumn(table: TableName, name: string): Column | undefined {
  const column = TABLES[table].find((each) => each.name === name);
  if (column || name === POSITION) return column;
  const valid = TABLES[table].map((each) => each.name);
  throw damaged(`${table}.${name}`, `unknown column. ${describeChoices(name, valid)}`);
}
