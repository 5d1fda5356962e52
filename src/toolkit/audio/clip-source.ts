import type { Clip } from "./clip.js";
import type { Source } from "./types.js";

export interface ClipSourceOptions {
  clip: Clip;
  output: AudioNode;
  loop: boolean;
  rate: number;
  onEnd: () => void;
}

/** Plays a decoded sound. A buffer's node cannot pause, so each run has a new one that starts where the last stopped. */
export class ClipSource implements Source {
  readonly #options: ClipSourceOptions;
  #node: AudioBufferSourceNode | undefined;
  #offset: number;
  #since = 0;

  constructor(options: ClipSourceOptions) {
    this.#options = options;
    this.#offset = options.loop ? this.#loopPoints().start : 0;
  }

  get time(): number {
    const { clip, output, loop, rate } = this.#options;
    if (!this.#node) return this.#offset;
    const time = this.#offset + (output.context.currentTime - this.#since) * rate;
    if (!loop) return Math.min(time, clip.duration);
    const { start, end } = this.#loopPoints();
    return start + ((time - start) % (end - start));
  }

  run(): void {
    if (this.#node) return;
    const { clip, output, loop, rate, onEnd } = this.#options;
    const points = { loopStart: clip.loop?.start, loopEnd: clip.loop?.end };
    this.#node = new AudioBufferSourceNode(output.context, {
      ...points,
      buffer: clip.buffer,
      loop,
      playbackRate: rate,
    });
    this.#node.addEventListener("ended", onEnd);
    this.#node.connect(output);
    this.#node.start(0, this.#offset);
    this.#since = output.context.currentTime;
  }

  hold(): void {
    if (!this.#node) return;
    this.#offset = this.time;
    this.#node.removeEventListener("ended", this.#options.onEnd);
    this.#node.stop();
    this.#node.disconnect();
    this.#node = undefined;
  }

  dispose(): void {
    this.hold();
  }

  #loopPoints(): { start: number; end: number } {
    const { loop, buffer, duration } = this.#options.clip;
    return loop ?? { start: 0, end: buffer?.duration ?? duration };
  }
}
