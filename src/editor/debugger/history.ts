interface Entry<Value> {
  readonly tick: number;
  value: Value;
  previous: Entry<Value> | undefined;
}

interface Frame<Value> {
  readonly tick: number;
  readonly entries: Entry<Value>[];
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
  readonly #frames: Frame<Value>[] = [];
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

  /** Ticks must not go back. A second value in one tick replaces the first. */
  record(subject: Subject, tick: number, value: Value): void {
    const previous = this.#latest.get(subject);
    if (previous?.tick === tick) {
      previous.value = value;
      return;
    }
    const entry = { tick, value, previous };
    this.#latest.set(subject, entry);
    if (!previous) return;

    const frame = this.#frames.at(-1);
    if (frame?.tick === tick) frame.entries.push(entry);
    else this.#frames.push({ tick, entries: [entry] });
    this.#changes++;
    this.#forget(tick);
  }

  at(subject: Subject, tick: number): Value | undefined {
    let entry = this.#latest.get(subject);
    while (entry && entry.tick > tick) entry = entry.previous;
    return entry?.value;
  }

  #forget(now: number): void {
    const { ticks, changes } = this.#bounds;
    while (this.#frames.length > 1 && (this.#changes > changes || this.#frames[0].tick <= now - ticks)) {
      const { tick, entries } = this.#frames.shift()!;
      for (const entry of entries) entry.previous = undefined;
      this.#changes -= entries.length;
      this.#oldest = tick;
    }
  }
}
