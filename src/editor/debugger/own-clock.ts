import type { RunControl } from "./options.js";

/** After a longer gap, as in a hidden tab, the rest of the time is dropped. */
const MOST_SECONDS_CAUGHT_UP = 0.25;
const WAKE_MILLISECONDS = 16;

/** Ticks a graph in real time, where no game does. It starts paused. */
export class OwnClock implements RunControl {
  readonly step: () => void;
  readonly #tickRate: () => number;
  #timer: ReturnType<typeof setInterval> | undefined;

  constructor(step: () => void, tickRate: () => number) {
    this.step = step;
    this.#tickRate = tickRate;
  }

  get paused(): boolean {
    return this.#timer === undefined;
  }

  pause(): void {
    clearInterval(this.#timer);
    this.#timer = undefined;
  }

  resume(): void {
    if (!this.paused) return;
    let last = performance.now();
    let ticksOwed = 0;
    this.#timer = setInterval(() => {
      const now = performance.now();
      ticksOwed += Math.min((now - last) / 1000, MOST_SECONDS_CAUGHT_UP) * this.#tickRate();
      last = now;
      for (; ticksOwed >= 1 && !this.paused; ticksOwed--) this.step();
    }, WAKE_MILLISECONDS);
  }
}
