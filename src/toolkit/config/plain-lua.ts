// Most configs only assign values. Reading those here spares a player the download of Lua, about 150 kB.
// Whatever is in the least doubt, every mistake included, is left to Lua itself, so the two never disagree.
import type { Table } from "./check-config.js";
import type { LuaResult } from "./run-lua.js";

const BLANK = /[ \t\n]+|--(?!\[)[^\n]*/y;
const NAME = /[A-Za-z_]\w*/y;
/** No exponent, and few enough digits to be exact. */
const NUMBER = /-?\d{1,15}(\.\d{1,15})?(?![\w.])/y;
/** Printable ASCII with no escapes. */
const TEXT = /"[ !#-[\]-~]*"|'[ -&(-[\]-~]*'/y;
const KEYWORDS = `and break do else elseif end false for function goto if in local nil not or repeat return then true
  until while`.split(/\s+/);
/** The tables that a config finds ready. */
const SECTIONS = ["video", "volume", "bindings", "sensitivity", "sources", "game"];
/** Both are far below Lua's limits and a config's. */
const MOST_DEPTH = 8;
const MOST_LENGTH = 20_000;

type Value = string | number | boolean | Value[] | Map<string, Value>;

class NeedsLua extends Error {}

/** What Lua would make of `name = value`, `section.name = value` and `return value`. Undefined for any other code. */
export function readPlainLua(source: string): LuaResult | undefined {
  if (source.length > MOST_LENGTH) return undefined;
  try {
    return new PlainReader(source).readFile();
  } catch (error) {
    if (error instanceof NeedsLua) return undefined;
    throw error;
  }
}

class PlainReader {
  readonly #source: string;
  #at = 0;

  constructor(source: string) {
    this.#source = source;
  }

  readFile(): LuaResult {
    const globals = new Map<string, Value>(SECTIONS.map((name) => [name, new Map()]));
    let returned: Value | undefined;
    while (!this.#isDone()) {
      if (returned !== undefined) throw new NeedsLua();
      if (this.#take(/return\b/y)) returned = this.#readValue(0);
      else this.#readAssignment(globals);
      this.#take(/;/y);
    }
    return { kind: "done", globals: asSent(globals) as Table, returned: asSent(returned) };
  }

  #readAssignment(globals: Map<string, Value>): void {
    let table = globals;
    let name = this.#readName();
    if (name === "_ENV") throw new NeedsLua();
    while (this.#take(/\./y)) {
      const inner = table.get(name);
      if (!(inner instanceof Map) || table !== globals) throw new NeedsLua();
      table = inner;
      name = this.#readName();
    }
    this.#need(/=/y);
    table.set(name, this.#readValue(0));
  }

  #readValue(depth: number): Value {
    if (this.#take(/\{/y)) return this.#readTable(depth + 1);
    const word = this.#take(/(true|false)\b/y);
    if (word) return word === "true";
    const text = this.#take(TEXT);
    if (text) return text.slice(1, -1);
    const number = Number(this.#need(NUMBER));
    // Lua has a negative zero only among its floats.
    if (Object.is(number, -0)) throw new NeedsLua();
    return number;
  }

  /** A list or a table of names, but no mix of the two. */
  #readTable(depth: number): Value {
    if (depth > MOST_DEPTH) throw new NeedsLua();
    const items: Value[] = [];
    const fields = new Map<string, Value>();
    while (!this.#take(/\}/y)) {
      if (this.#take(/(?=[A-Za-z_])(?!(true|false)\b)/y) === undefined) {
        items.push(this.#readValue(depth));
      } else {
        const name = this.#readName();
        this.#need(/=/y);
        fields.set(name, this.#readValue(depth));
      }
      this.#need(/[,;]|(?=\})/y);
    }
    if (items.length > 0 && fields.size > 0) throw new NeedsLua();
    return items.length > 0 ? items : fields;
  }

  #readName(): string {
    const name = this.#need(NAME);
    if (KEYWORDS.includes(name)) throw new NeedsLua();
    return name;
  }

  #isDone(): boolean {
    return this.#take(/$/y) !== undefined;
  }

  #need(pattern: RegExp): string {
    const token = this.#take(pattern);
    if (token === undefined) throw new NeedsLua();
    return token;
  }

  /** Steps over blanks and comments, and then over the pattern, if that comes next. */
  #take(pattern: RegExp): string | undefined {
    while (this.#match(BLANK));
    return this.#match(pattern);
  }

  #match(pattern: RegExp): string | undefined {
    pattern.lastIndex = this.#at;
    const token = pattern.exec(this.#source)?.[0];
    this.#at += token?.length ?? 0;
    return token;
  }
}

/** As the sandbox sends it: names in order, and an empty table as a list. */
function asSent(value: Value | undefined): unknown {
  if (Array.isArray(value)) return value.map(asSent);
  if (!(value instanceof Map)) return value;
  if (value.size === 0) return [];
  return Object.fromEntries([...value.keys()].sort().map((name) => [name, asSent(value.get(name))]));
}
