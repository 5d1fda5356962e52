/** A move of the mouse, in pixels. */
export interface MouseDelta {
  readonly x: number;
  readonly y: number;
}

/** A move is suspect if it is this many pixels long, and this many times as long as the one before. */
const HUGE = 250;
const SUDDEN = 6;
/** After a rest, one slow frame may hold a whole flick, so a move must be longer still. */
const HUGE_AFTER_REST = 500;
/** In milliseconds. A hand that is still moving reports again sooner than this, even at a low frame rate. */
const LONGEST_PAUSE = 250;

/**
 * Under pointer lock, browsers now and then report one huge move that the mouse never made. A hand cannot start and
 * stop so suddenly, so a suspect move is held back, and counts only if the next one carries on the same way.
 */
export class SpikeFilter {
  #lastLength = 0;
  #lastTime = -Infinity;
  #suspect: MouseDelta | undefined;

  /** Gives the move to act on: the one reported, nothing, or the one reported with the one that was held back. */
  filter({ x, y }: MouseDelta, time: number): MouseDelta {
    const length = Math.hypot(x, y);
    if (length === 0) return { x, y };
    const hasRested = time - this.#lastTime >= LONGEST_PAUSE;
    this.#lastTime = time;
    const suspect = this.#suspect;
    this.#suspect = undefined;
    if (suspect && !hasRested) {
      const suspectLength = Math.hypot(suspect.x, suspect.y);
      const onward = (x * suspect.x + y * suspect.y) / suspectLength;
      if (onward * SUDDEN >= suspectLength) {
        this.#lastLength = length;
        return { x: x + suspect.x, y: y + suspect.y };
      }
    }
    if (hasRested ? length >= HUGE_AFTER_REST : length >= HUGE && length > SUDDEN * this.#lastLength) {
      this.#suspect = { x, y };
      return { x: 0, y: 0 };
    }
    this.#lastLength = length;
    return { x, y };
  }
}
