/** Gives the present moment in milliseconds, as `performance.now` does. */
export type TimeSource = () => number;

const realTime: TimeSource = () => performance.now();

/** Tells the time since it was made, and between readings, in seconds. */
export class Clock {
  readonly #now: TimeSource;
  readonly #started: number;
  #lastReading: number;

  constructor(now: TimeSource = realTime) {
    this.#now = now;
    this.#started = this.#lastReading = now();
  }

  get elapsed(): number {
    return (this.#now() - this.#started) / 1000;
  }

  /** Seconds since the previous call, or since the clock was made. */
  delta(): number {
    const previous = this.#lastReading;
    this.#lastReading = this.#now();
    return (this.#lastReading - previous) / 1000;
  }
}

/** Adds up the seconds between `start` and `stop`. */
export class Stopwatch {
  readonly #now: TimeSource;
  #banked = 0;
  #runningSince: number | undefined;

  constructor(now: TimeSource = realTime) {
    this.#now = now;
  }

  get running(): boolean {
    return this.#runningSince !== undefined;
  }

  get elapsed(): number {
    const current = this.#runningSince === undefined ? 0 : this.#now() - this.#runningSince;
    return this.#banked + current / 1000;
  }

  start(): this {
    this.#runningSince ??= this.#now();
    return this;
  }

  stop(): this {
    this.#banked = this.elapsed;
    this.#runningSince = undefined;
    return this;
  }

  /** Back to zero. A running stopwatch keeps running. */
  reset(): this {
    this.#banked = 0;
    if (this.running) this.#runningSince = this.#now();
    return this;
  }
}
