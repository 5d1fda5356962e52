/** A sound: its level at each time in seconds. It is asked in order, once for each sample, so it may keep state. */
export type Voice = (time: number) => number;

export const SAMPLE_RATE = 22050;

/** One channel of samples. What runs past its end comes in at its start, so that it loops without a seam. */
export class Track {
  readonly samples: Float32Array;

  constructor(seconds: number) {
    this.samples = new Float32Array(Math.round(seconds * SAMPLE_RATE));
  }

  /** Mixes a voice in, with ends too short to hear but long enough not to click. */
  play(start: number, seconds: number, volume: number, voice: Voice): this {
    const first = Math.round(start * SAMPLE_RATE);
    for (let index = 0; index < Math.floor(seconds * SAMPLE_RATE); index++) {
      const time = index / SAMPLE_RATE;
      const fade = Math.min(1, time / 0.001, (seconds - time) / 0.02);
      this.samples[(first + index) % this.samples.length] += volume * fade * voice(time);
    }
    return this;
  }

  /** Fills the whole loop with noise, whose end fades into its start. */
  bed(volume: number, voice: Voice): this {
    const overlap = 0.25;
    const end = this.samples.length / SAMPLE_RATE + overlap;
    return this.play(0, end, volume, (time) => {
      return voice(time) * Math.sqrt(Math.min(1, time / overlap, (end - time) / overlap));
    });
  }

  /** Adds a steady tone, tuned to the nearest pitch that fits the loop. */
  drone(pitch: number, volume: number): this {
    const { length } = this.samples;
    const cycles = Math.round((pitch * length) / SAMPLE_RATE);
    for (let index = 0; index < length; index++) {
      this.samples[index] += volume * Math.sin((2 * Math.PI * cycles * index) / length);
    }
    return this;
  }

  /** Adds `count` ever fainter copies. */
  echo(delay: number, volume: number, count: number): this {
    const dry = this.samples.slice();
    for (let copy = 1; copy <= count; copy++) {
      const shift = Math.round(copy * delay * SAMPLE_RATE);
      const level = volume ** copy;
      for (let index = 0; index < dry.length; index++) this.samples[(index + shift) % dry.length] += level * dry[index];
    }
    return this;
  }

  normalize(peak: number): this {
    const loudest = this.samples.reduce((most, sample) => Math.max(most, Math.abs(sample)), 0);
    this.samples.set(this.samples.map((sample) => (sample * peak) / loudest));
    return this;
  }
}
