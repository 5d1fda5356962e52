import { checkNumber } from "../core/checks.js";

/** How fast a game ticks. */
export interface LoopOptions {
  /** Ticks a second. Default: 60. */
  tickRate?: number;
  /** Time beyond this many ticks is dropped from a frame. Default: a tenth of a second's worth, and at least 5. */
  maxTicksPerFrame?: number;
}

export interface Cycles {
  /** Whether time is held, as during a load. */
  isHeld(): boolean;
  tick(step: number): void;
  update(delta: number): void;
  render(alpha: number): void;
}

// Sixty frames of 1000/60 ms must make sixty ticks, although their sum falls short by a rounding error.
const TICK_ROUNDING = 1e-6;
const TICKS = { min: 1, max: 1000 };

/** Turns frames of any length into ticks of one length. */
export class Loop {
  readonly tickRate: number;
  readonly step: number;
  readonly #maxTicks: number;
  readonly #cycles: Cycles;
  #lastFrame: number | undefined;
  /** Time that has passed but is not yet simulated, in ticks. */
  #owed = 0;

  constructor(cycles: Cycles, { tickRate = 60, maxTicksPerFrame }: LoopOptions) {
    this.tickRate = checkNumber(tickRate, "tickRate", TICKS);
    this.step = 1 / tickRate;
    const maxTicks = maxTicksPerFrame ?? Math.max(5, Math.ceil(tickRate / 10));
    this.#maxTicks = checkNumber(maxTicks, "maxTicksPerFrame", TICKS);
    this.#cycles = cycles;
  }

  /** Runs one frame. `now` is in milliseconds. */
  frame(now: number): void {
    const elapsed = Math.max(0, now - (this.#lastFrame ?? now)) / 1000;
    const delta = Math.min(elapsed, this.#maxTicks * this.step);
    this.#lastFrame = now;

    const cycles = this.#cycles;
    this.#owed += delta * this.tickRate;
    while (this.#owed >= 1 - TICK_ROUNDING && !cycles.isHeld()) {
      this.#owed--;
      cycles.tick(this.step);
    }
    const held = cycles.isHeld();
    if (held) this.#owed = 0;
    cycles.update(delta);
    cycles.render(held ? 1 : Math.max(0, this.#owed));
  }

  /** Forgets the time since the last frame, as after a hidden tab or a load. */
  skipAhead(): void {
    this.#lastFrame = undefined;
  }
}
