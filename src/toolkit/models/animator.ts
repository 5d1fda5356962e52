import { checkOptions, checkNumber, ZERO_OR_MORE } from "../../core/checks.js";
import { GuffError } from "../../core/errors.js";
import { describeChoices } from "../../core/suggest.js";

/** For `model.play`. */
export interface ClipOptions {
  /** Seconds to cross over from what is playing. Default: 0. */
  readonly fade?: number;
  /** On by default. Without it the clip stays at its end. */
  readonly loop?: boolean;
  /** Default: 1. Below zero it plays backwards. */
  readonly rate?: number;
  /** Starts the clip afresh even if it is playing. */
  readonly restart?: boolean;
}

const CLIP_OPTIONS = ["fade", "loop", "rate", "restart"] as const;

/** A clip's part in a pose. The weights of all layers add up to 1. */
export interface Layer {
  readonly clip: string;
  loop: boolean;
  rate: number;
  time: number;
  weight: number;
}

/** What differs between the formats: how clips move a model. */
export interface Poser {
  readonly clips: readonly string[];
  duration(clip: string, loop: boolean): number;
  /** With no layers, the model is as its file stores it. */
  pose(layers: readonly Layer[]): void;
}

/** Keeps the time and the weight of each clip that is playing or fading out. */
export class Animator {
  readonly #poser: Poser;
  readonly #file: string;
  /** The last is the one playing. */
  #layers: Layer[] = [];
  #fadeLeft = 0;

  constructor(poser: Poser, file: string) {
    this.#poser = poser;
    this.#file = file;
  }

  get clip(): string | undefined {
    return this.#layers.at(-1)?.clip;
  }

  get finished(): boolean {
    const layer = this.#layers.at(-1);
    if (!layer || layer.loop) return false;
    return layer.rate < 0 ? layer.time <= 0 : layer.time >= this.#poser.duration(layer.clip, false);
  }

  play(clip: string, options: ClipOptions): void {
    checkOptions(options, CLIP_OPTIONS, "A model's play");
    const { fade = 0, loop = true, rate = 1, restart = false } = options;
    const { clips } = this.#poser;
    if (!clips.includes(clip)) {
      throw new GuffError("unknown-clip", `${this.#file} has no clip "${clip}". ${describeChoices(clip, clips)}`);
    }
    checkNumber(fade, "fade", ZERO_OR_MORE);
    checkNumber(rate, "rate");

    const start = rate < 0 ? this.#poser.duration(clip, loop) : 0;
    const layer = this.#layers.find((other) => other.clip === clip) ?? { clip, loop, rate, time: start, weight: 0 };
    const isNew = clip !== this.clip;
    // A loop that is still fading out comes back from where it is, so that nothing jumps.
    if (restart || (isNew && (!loop || fade === 0))) layer.time = start;
    Object.assign(layer, { loop, rate });
    if (isNew) {
      this.#fadeLeft = this.#layers.length > 0 ? fade : 0;
      this.#layers = [...this.#layers.filter((other) => other !== layer), layer];
    }
    this.advance(0);
  }

  stop(): void {
    this.#layers = [];
    this.#poser.pose([]);
  }

  advance(seconds: number): void {
    const playing = this.#layers.at(-1);
    if (!playing) return;
    const kept = this.#fadeLeft > seconds ? 1 - seconds / this.#fadeLeft : 0;
    this.#fadeLeft = Math.max(0, this.#fadeLeft - seconds);
    if (kept === 0 && this.#layers.length > 1) this.#layers = [playing];
    for (const layer of this.#layers) {
      const duration = this.#poser.duration(layer.clip, layer.loop);
      const time = layer.time + seconds * layer.rate;
      const wraps = layer.loop && duration > 0;
      layer.time = wraps ? time - Math.floor(time / duration) * duration : Math.min(Math.max(time, 0), duration);
      layer.weight *= kept;
    }
    playing.weight += 1 - kept;
    this.#poser.pose(this.#layers);
  }
}
