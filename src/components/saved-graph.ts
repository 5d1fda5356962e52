/** The version of the layout below. Every release opens every earlier one. Version 2 added a connection's `value` and `once`. */
export const FORMAT_VERSION = 2;

/** A format must give back every string and number exactly: lone surrogates, NaN and -0 too, under any key. */
export type SavedValue = null | boolean | number | string | SavedValue[] | SavedRecord;

/** Saved values by name. */
export interface SavedRecord {
  [name: string]: SavedValue;
}

/** A graph as plain data. A reference to a component is its id. */
export interface SavedGraph {
  version: number;
  tickRate: number;
  ticks: number;
  /** The id that the next new component gets. */
  nextId: number;
  composites: SavedComposite[];
  /** A composite comes before its parts. */
  components: SavedComponent[];
  /** In the order that they were made, which is the order of delivery. */
  connections: SavedConnection[];
  /** Timers and delayed messages, in the order that they will happen. */
  pending: SavedEvent[];
}

/** A composite's definition, as a saved graph holds it. */
export interface SavedComposite {
  name: string;
  doc?: string;
  /** `version` is that of the part's definition. Absent, it is that of the saved components of that type, or 1. */
  parts: Record<string, { type: string; version?: number; config: SavedRecord }>;
  wires: { from: string; to: string; when?: string; delay?: number }[];
  inputs: Record<string, string[]>;
  outputs: Record<string, string>;
  config: Record<string, string[]>;
  state?: string;
}

/** One component of a saved graph. */
export interface SavedComponent {
  id: number;
  type: string;
  /** Its definition's version. */
  version: number;
  /** The composite that it is a part of, and its name there. Both or neither. */
  parent?: number;
  part?: string;
  /** Absent where it has no states; on loading, absent means the first. */
  state?: string;
  config: SavedRecord;
  data: SavedRecord;
  /** The last value of each out-slot that has emitted one. */
  outputs: SavedRecord;
}

/** One wire of a saved graph, between two ids. */
export interface SavedConnection {
  from: number;
  output: string;
  to: number;
  input: string;
  when?: string;
  /** In seconds. */
  delay?: number;
  value?: SavedValue;
  once?: boolean;
}

/** Has either `timer`, or `input` with the `value` (none for a signal) and its sender, if that still exists. */
export interface SavedEvent {
  /** Ticks from the save until it happens; at least 1. */
  ticks: number;
  component: number;
  timer?: string;
  input?: string;
  value?: SavedValue;
  from?: number;
}

/** A reader and writer of graphs. Implement it to store them your own way. */
export interface Format {
  readonly name: string;
  /** Whether bytes look like this format, from a glance at their start. */
  detect(bytes: Uint8Array): boolean;
  write(graph: SavedGraph): Uint8Array | Promise<Uint8Array>;
  /** Gives what `write` was given. The result is checked before it is used. */
  read(bytes: Uint8Array): unknown;
}
