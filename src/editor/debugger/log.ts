import type { LogEntry } from "../session.js";
import type { Message, RunEvent } from "./recorder.js";
import { shownValue, valueText } from "./shown-value.js";
import type { ViewIndex } from "./view-index.js";

const LINES_SHOWN = 200;

/** The `node` of an entry that tells of an error. What a handler throws does not say whose it was. */
export const NO_NODE = "";

/** Puts events into words for one view, each only once. */
export class Log {
  readonly #index: ViewIndex;
  readonly #entries = new WeakMap<RunEvent, LogEntry | undefined>();
  #last: readonly LogEntry[] = [];

  constructor(index: ViewIndex) {
    this.#index = index;
  }

  /** The last entries up to a tick, newest last. It is the same list until they change. */
  upTo(tick: number, events: readonly RunEvent[]): readonly LogEntry[] {
    const lines: LogEntry[] = [];
    for (let at = events.length - 1; at >= 0 && lines.length < LINES_SHOWN; at--) {
      const event = events[at];
      if (event.tick > tick) continue;
      if (!this.#entries.has(event)) this.#entries.set(event, this.#describe(event));
      const entry = this.#entries.get(event);
      if (entry) lines.push(entry);
    }
    if (lines.length !== this.#last.length || lines[0] !== this.#last.at(-1)) this.#last = lines.reverse();
    return this.#last;
  }

  #describe(event: RunEvent): LogEntry | undefined {
    const { tick } = event;
    const index = this.#index;
    if (event.kind === "error") return { tick, node: NO_NODE, wire: undefined, text: event.text };

    const node = index.nodeOf(event.kind === "state" ? event.component : event.message.to)?.key;
    if (node === undefined) return undefined;
    if (event.kind === "state") {
      return {
        tick,
        node,
        wire: undefined,
        text: `${index.label(event.component)} is ${event.to} (was ${event.from})`,
      };
    }
    const { connection, value } = event.message;
    const carried = value === undefined ? "" : `: ${valueText(shownValue(value, index))}`;
    const wire = connection && index.wires.get(connection)?.key;
    return { tick, node, wire, text: routeText(event.message, index) + carried };
  }
}

export function routeText({ connection, to, input }: Message, index: ViewIndex): string {
  if (!connection) return `→ ${index.label(to)}.${input}`;
  return `${index.label(connection.from)}.${connection.output} → ${index.label(connection.to)}.${connection.input}`;
}
