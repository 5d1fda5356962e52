import { describeEvent } from "../causes/cause-text.js";
import { chainOf, type RunEvent } from "../causes/cause-tracer.js";
import type { LogEntry } from "../session.js";
import type { ViewIndex } from "./view-index.js";

export const LINES_SHOWN = 200;

/** Puts events into words for one view, each only once. */
export class Log {
  readonly #index: ViewIndex;
  readonly #entries = new WeakMap<RunEvent, LogEntry>();
  readonly #events: WeakMap<LogEntry, RunEvent>;

  /** The screen may still hold the entries of an earlier view's log. */
  constructor(index: ViewIndex, earlier?: Log) {
    this.#index = index;
    this.#events = earlier ? earlier.#events : new WeakMap();
  }

  /** The last entries up to a tick that `matches` takes, newest last. */
  find(events: readonly RunEvent[], tick: number, most: number, matches?: (entry: LogEntry) => boolean): LogEntry[] {
    // The whole graph also tells of what has been removed since.
    const showsAll = !this.#index.view.path?.length;
    const lines: LogEntry[] = [];
    for (let at = events.length - 1; at >= 0 && lines.length < most; at--) {
      if (events[at].tick > tick) continue;
      const entry = this.entryOf(events[at]);
      if ((showsAll || entry.isError || entry.node !== undefined) && (matches?.(entry) ?? true)) lines.push(entry);
    }
    return lines.reverse();
  }

  entryOf(event: RunEvent): LogEntry {
    let entry = this.#entries.get(event);
    if (entry) return entry;
    entry = describeEvent(event, this.#index);
    this.#entries.set(event, entry);
    this.#events.set(entry, event);
    return entry;
  }

  /** The nearest first. */
  causesOf(entry: LogEntry): LogEntry[] {
    const cause = this.#events.get(entry)?.cause;
    return cause ? chainOf(cause).map((each) => this.entryOf(each)) : [];
  }
}
