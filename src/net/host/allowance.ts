/** How often something may happen: a steady rate, and a store for bursts. Its time is the host's ticks. */
export class Allowance {
  readonly #perTick: number;
  readonly #most: number;
  #left: number;

  constructor({ perTick, burst }: { perTick: number; burst: number }) {
    this.#perTick = perTick;
    this.#most = this.#left = burst;
  }

  tick(): void {
    this.#left = Math.min(this.#most, this.#left + this.#perTick);
  }

  /** Takes one, if one is left. */
  spend(): boolean {
    if (this.#left < 1) return false;
    this.#left--;
    return true;
  }
}
