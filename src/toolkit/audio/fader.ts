/** Straight pieces that follow the curve within 0.2%. */
const PIECES = 16;

/** A gain that fades along a quarter sine, so that a crossfade keeps its power. It can be held midway. */
export class Fader {
  readonly node: GainNode;

  /** From 0, silent, to 1, as it was at `#since`. */
  #position: number;
  #target: number;
  #secondsLeft = 0;
  /** Undefined while it is held. */
  #since: number | undefined;
  #onDone: (() => void) | undefined;
  #timer: ReturnType<typeof setTimeout> | undefined;

  /** It starts held. */
  constructor(context: BaseAudioContext, fadeIn: number) {
    this.#position = fadeIn > 0 ? 0 : 1;
    this.#target = 1;
    this.#secondsLeft = fadeIn;
    this.node = new GainNode(context, { gain: this.#position });
  }

  fadeOut(seconds: number, onDone?: () => void): void {
    const wasRunning = this.#since !== undefined;
    this.hold();
    this.#target = 0;
    this.#secondsLeft = seconds;
    this.#onDone = onDone;
    if (wasRunning) this.run();
  }

  run(): void {
    if (this.#since !== undefined) return;
    const { gain, context } = this.node;
    const now = context.currentTime;
    this.#since = now;
    if (this.#onDone) this.#timer = setTimeout(this.#onDone, this.#secondsLeft * 1000);
    if (this.#position === this.#target) return;
    gain.setValueAtTime(gainAt(this.#position), now);
    for (let piece = 1; piece <= PIECES; piece++) {
      const share = piece / PIECES;
      gain.linearRampToValueAtTime(gainAt(this.#positionAfter(share)), now + this.#secondsLeft * share);
    }
  }

  hold(): void {
    if (this.#since === undefined) return;
    const { gain, context } = this.node;
    const elapsed = Math.min(context.currentTime - this.#since, this.#secondsLeft);
    this.#position = elapsed < this.#secondsLeft ? this.#positionAfter(elapsed / this.#secondsLeft) : this.#target;
    this.#secondsLeft -= elapsed;
    this.#since = undefined;
    clearTimeout(this.#timer);
    gain.cancelScheduledValues(context.currentTime);
    gain.setValueAtTime(gainAt(this.#position), context.currentTime);
  }

  dispose(): void {
    clearTimeout(this.#timer);
    this.node.disconnect();
  }

  #positionAfter(share: number): number {
    return this.#position + (this.#target - this.#position) * share;
  }
}

function gainAt(position: number): number {
  return Math.sin((position * Math.PI) / 2);
}

/** A jump in level clicks. This time constant hides it, and is too short to hear as a fade. */
const GLIDE_SECONDS = 0.01;

export function glide(context: BaseAudioContext, param: AudioParam, value: number): void {
  param.setTargetAtTime(value, context.currentTime, GLIDE_SECONDS);
}
