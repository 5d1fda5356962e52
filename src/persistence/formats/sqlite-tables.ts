export interface Column {
  readonly name: string;
  /** Its key in the saved graph. */
  readonly key: string;
  readonly declaration: string;
  readonly holdsJson: boolean;
  /** The version of the format that added it. */
  readonly since?: number;
}

function column(name: string, declaration: string, key = name): Column {
  return { name, key, declaration, holdsJson: false };
}

function jsonColumn(name: string, empty?: string): Column {
  return { name, key: name, declaration: empty ? `TEXT NOT NULL DEFAULT '${empty}'` : "TEXT", holdsJson: true };
}

const COMPONENT_ID = "INTEGER NOT NULL REFERENCES components (id)";

/** Orders the rows of every table but `graph`. A row inserted without it goes last. */
export const POSITION = "position";

/** No name is a word of SQL, so that a query needs no quotes. */
export const TABLES = {
  graph: [
    column("version", "INTEGER NOT NULL"),
    column("tick_rate", "REAL NOT NULL", "tickRate"),
    column("ticks", "INTEGER NOT NULL"),
    column("next_id", "INTEGER", "nextId"),
  ],
  composites: [
    column("name", "TEXT NOT NULL"),
    column("doc", "TEXT"),
    column("state", "TEXT"),
    jsonColumn("parts", "{}"),
    jsonColumn("wires", "[]"),
    jsonColumn("inputs", "{}"),
    jsonColumn("outputs", "{}"),
    jsonColumn("config", "{}"),
  ],
  components: [
    column("id", "INTEGER NOT NULL UNIQUE"),
    column("type", "TEXT NOT NULL"),
    column("version", "INTEGER NOT NULL DEFAULT 1"),
    column("parent", "INTEGER REFERENCES components (id)"),
    column("part", "TEXT"),
    column("state", "TEXT"),
    jsonColumn("config", "{}"),
    jsonColumn("data", "{}"),
    jsonColumn("outputs", "{}"),
  ],
  connections: [
    column("from_id", COMPONENT_ID, "from"),
    column("output", "TEXT NOT NULL"),
    column("to_id", COMPONENT_ID, "to"),
    column("input", "TEXT NOT NULL"),
    column("when_state", "TEXT", "when"),
    column("delay", "REAL"),
    { ...jsonColumn("value"), since: 2 },
    { ...jsonColumn("once"), since: 2 },
  ],
  pending: [
    column("ticks", "INTEGER NOT NULL"),
    column("component", COMPONENT_ID),
    column("timer", "TEXT"),
    column("input", "TEXT"),
    column("from_id", "INTEGER", "from"),
    jsonColumn("value"),
  ],
} satisfies Record<string, readonly Column[]>;

export type TableName = keyof typeof TABLES;

export const LISTS = ["composites", "components", "connections", "pending"] as const;
