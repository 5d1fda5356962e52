interface Entry<Value> {
  readonly tick: number;
  value: Value;
  previous: Entry<Value> | undefined;
}

interface Frame<Subject, Value> {
  readonly tick: number;
  readonly entries: Map<Subject, Entry<Value>>;
  /** A subject's first value is no change. */
  changes: number;
}

export interface HistoryBounds {
  readonly ticks: number;
  /** Changes in all. A busy graph is remembered for fewer ticks. */
  readonly changes: number;
}

/** What each subject's value was at each recent tick. Only changes take room. */
export class History<Subject extends object, Value> {
  readonly #bounds: HistoryBounds;
  readonly #latest = new WeakMap<Subject, Entry<Value>>();
  readonly #frames: Frame<Subject, Value>[] = [];
  #changes = 0;
  #oldest: number;

  constructor(bounds: HistoryBounds, start: number) {
    this.#bounds = bounds;
    this.#oldest = start;
  }

  /** The first tick that is known in full. */
  get oldest(): number {
    return this.#oldest;
  }

  /** Ticks must not go back, unless `dropAfter` has. A second value in one tick replaces the first. */
  record(subject: Subject, tick: number, value: Value): void {
    const latest = this.#latest.get(subject);
    // A frame that has been forgotten cannot be dropped, so its entry may lie ahead.
    const previous = latest && latest.tick <= tick ? latest : undefined;
    if (previous?.tick === tick) {
      previous.value = value;
      return;
    }
    const entry = { tick, value, previous };
    this.#latest.set(subject, entry);
    if (this.#frames.at(-1)?.tick !== tick) this.#frames.push({ tick, entries: new Map(), changes: 0 });
    const frame = this.#frames.at(-1)!;
    frame.entries.set(subject, entry);
    if (previous) {
      frame.changes++;
      this.#changes++;
    }
    this.#forget(tick);
  }

  dropAfter(tick: number): void {
    while (this.#frames.length > 0 && this.#frames.at(-1)!.tick > tick) {
      const { entries, changes } = this.#frames.pop()!;
      this.#changes -= changes;
      for (const [subject, { previous }] of entries) {
        if (previous) this.#latest.set(subject, previous);
        else this.#latest.delete(subject);
      }
    }
  }

  at(subject: Subject, tick: number): Value | undefined {
    let entry = this.#latest.get(subject);
    while (entry && entry.tick > tick) entry = entry.previous;
    return entry?.value;
  }

  #forget(now: number): void {
    const { ticks, changes } = this.#bounds;
    while (this.#frames.length > 1 && (this.#changes > changes || this.#frames[0].tick <= now - ticks)) {
      const frame = this.#frames.shift()!;
      for (const entry of frame.entries.values()) entry.previous = undefined;
      this.#changes -= frame.changes;
      this.#oldest = frame.tick;
    }
  }
}
