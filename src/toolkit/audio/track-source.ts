import { GuffError } from "../../core/errors.js";
import { Scope } from "../../core/scope.js";
import { Fader } from "./fader.js";
import type { MediaPool } from "./media-pool.js";
import type { Track } from "./track.js";
import type { Source } from "./types.js";

export interface TrackSourceOptions {
  track: Track;
  mediaPool: MediaPool;
  output: AudioNode;
  loop: boolean;
  fadeIn: number;
  /** Called a few times a second while it plays, also in a hidden tab, where frames stop. */
  onProgress: () => void;
  onEnd: () => void;
  onError: (error: GuffError) => void;
}

/** Streams one track through a media element. It starts to buffer as soon as it is made. */
export class TrackSource implements Source {
  readonly track: Track;
  readonly fader: Fader;
  failed = false;

  readonly #element: HTMLAudioElement;
  readonly #scope = new Scope();

  constructor({ track, mediaPool, output, loop, fadeIn, onProgress, onEnd, onError }: TrackSourceOptions) {
    const scope = this.#scope;
    const context = output.context as AudioContext;
    this.track = track;
    this.fader = scope.own(new Fader(context, fadeIn));
    const { element, node } = mediaPool.borrow(scope);
    this.#element = Object.assign(element, { loop, src: track.url });
    node.connect(this.fader.node).connect(output);

    scope.listen(element, "playing", () => element.paused || this.fader.run());
    scope.listen(element, "timeupdate", onProgress);
    scope.listen(element, "ended", onEnd);
    scope.listen(element, "error", () => {
      this.failed = true;
      const reason = element.error?.message || "the browser cannot fetch or decode it";
      onError(new GuffError("music-failed", `"${track.name}" cannot be played: ${reason}.`));
    });
  }

  get time(): number {
    return this.#element.currentTime;
  }

  get secondsLeft(): number {
    const { duration, currentTime } = this.#element;
    return Math.max(0, (Number.isFinite(duration) ? duration : this.track.duration) - currentTime);
  }

  run(): void {
    // A refusal is tried again on the next gesture, and a failure comes as an event.
    if (this.#element.paused && !this.#element.ended) this.#element.play().catch(() => {});
  }

  hold(): void {
    this.#element.pause();
    this.fader.hold();
  }

  dispose(): void {
    this.#scope.dispose();
  }
}
