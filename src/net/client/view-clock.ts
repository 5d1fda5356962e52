/** Arrivals of the last this many seconds set the delay. */
const MEMORY_SECONDS = 2;
/** Later snapshots than this are a stall, and not worth waiting for. */
const MOST_JITTER_SECONDS = 0.25;
/** Further behind than this, it leaps. */
const LEAP_SECONDS = 0.5;
/** The part of its error that it makes up in a tick, and the most that this may change its pace. */
const PULL = 0.05;
const MOST_HASTE = 0.1;

/**
 * The host's tick at which others are shown. It runs evenly, just far enough behind that the next snapshot is there
 * in time, however unevenly they come.
 */
export class ViewClock {
  /** With a fraction. It never goes back, nor past the newest snapshot. */
  now: number;
  readonly #tickRate: number;
  readonly #snapshotTicks: number;
  /** For each recent snapshot, its tick less our own count on arrival. The least came latest. */
  readonly #leads: number[] = [];
  #ticks = 0;
  #newest: number;

  constructor(firstTick: number, { tickRate, snapshotTicks }: { tickRate: number; snapshotTicks: number }) {
    this.now = this.#newest = firstTick;
    this.#tickRate = tickRate;
    this.#snapshotTicks = snapshotTicks;
    this.hear(firstTick);
  }

  hear(tick: number): void {
    this.#newest = tick;
    this.#leads.push(tick - this.#ticks);
    if (this.#leads.length > Math.ceil((MEMORY_SECONDS * this.#tickRate) / this.#snapshotTicks)) this.#leads.shift();
  }

  advance(): void {
    const lead = Math.max(Math.min(...this.#leads), Math.max(...this.#leads) - MOST_JITTER_SECONDS * this.#tickRate);
    const goal = this.#ticks++ + lead - this.#snapshotTicks;
    const error = goal - (this.now + 1);
    const isFarBehind = error > LEAP_SECONDS * this.#tickRate;
    const haste = isFarBehind ? error : Math.max(-MOST_HASTE, Math.min(MOST_HASTE, error * PULL));
    this.now = Math.min(this.#newest, this.now + 1 + haste);
  }
}
