import { LIMITS } from "../../core/limits.js";

/**
 * A client's latest messages, as packets. A line may be dead for seconds before that is noticed, so each is kept after
 * it has been sent. When the line is back, the host says how many it has heard, and the rest are sent again.
 */
export class Outbox {
  #kept: Uint8Array[] = [];
  /** How many the host will have heard once all have arrived. */
  #count = 0;

  add(packet: Uint8Array): void {
    this.#count++;
    if (this.#kept.push(packet) > LIMITS.messageBurst) this.#kept.shift();
  }

  /** Gives those to send again, oldest first. */
  unheard(heard: number): readonly Uint8Array[] {
    const missed = this.#count - heard;
    this.#kept = missed > 0 ? this.#kept.slice(-missed) : [];
    this.#count = heard + this.#kept.length;
    return this.#kept;
  }
}
