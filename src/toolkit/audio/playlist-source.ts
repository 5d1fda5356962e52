import { TrackSource } from "./track-source.js";
import type { MediaPool } from "./media-pool.js";
import type { Track } from "./track.js";
import type { PlaylistOptions, Source } from "./types.js";

/** Gives the tracks in the order of play. It leaves the game's seed alone: what is heard must not change what happens. */
function* orderOf(tracks: readonly Track[], { loop, shuffle }: PlaylistOptions): Generator<Track, undefined> {
  let last: Track | undefined;
  do {
    const round = [...tracks];
    while (round.length > 0) {
      const pick = shuffle ? Math.floor(Math.random() * round.length) : 0;
      const repeats = shuffle && round[pick] === last;
      [last] = round.splice(repeats ? (pick + 1) % round.length : pick, 1);
      yield last;
    }
  } while (loop);
}

export interface PlaylistSourceOptions {
  tracks: readonly Track[];
  playlist: Required<PlaylistOptions>;
  mediaPool: MediaPool;
  output: AudioNode;
  onEnd: () => void;
  onError: (error: unknown) => void;
}

/** Plays tracks one into another. The next one buffers while the present one plays. */
export class PlaylistSource implements Source {
  readonly #options: PlaylistSourceOptions;
  readonly #order: Iterator<Track, undefined>;
  /** With no overlap to make, the element loops by itself. */
  readonly #repeatsOne: boolean;
  readonly #fading = new Set<TrackSource>();
  readonly #failed = new Set<Track>();
  #present: TrackSource | undefined;
  #coming: TrackSource | undefined;
  #running = false;

  constructor(options: PlaylistSourceOptions) {
    const { tracks, playlist } = options;
    this.#options = options;
    this.#repeatsOne = playlist.loop && tracks.length === 1 && playlist.crossfade === 0;
    this.#order = orderOf(tracks, { ...playlist, loop: playlist.loop && !this.#repeatsOne });
    this.#present = this.#cue(undefined);
    this.#coming = this.#cue(this.#present);
  }

  get track(): Track | undefined {
    return this.#present?.track;
  }

  get time(): number {
    return this.#present?.time ?? 0;
  }

  run(): void {
    this.#running = true;
    for (const source of [this.#present, ...this.#fading]) source?.run();
  }

  hold(): void {
    this.#running = false;
    for (const source of [this.#present, ...this.#fading]) source?.hold();
  }

  next(): void {
    const old = this.#present;
    if (!old || (this.#repeatsOne && !old.failed)) return;
    while (this.#coming?.failed) {
      this.#coming.dispose();
      this.#coming = this.#cue(old);
    }
    if (!this.#coming) return this.#options.onEnd();

    const overlap = Math.min(this.#overlap(old.track, this.#coming.track), old.secondsLeft);
    if (this.#running && overlap > 0 && !old.failed) {
      this.#fading.add(old);
      old.fader.fadeOut(overlap, () => this.#drop(old));
    } else old.dispose();
    this.#present = this.#coming;
    this.#coming = this.#cue(this.#present);
    if (this.#running) this.#present.run();
  }

  dispose(): void {
    for (const source of [this.#present, this.#coming, ...this.#fading]) source?.dispose();
    this.#fading.clear();
    this.#present = undefined;
    this.#coming = undefined;
  }

  #cue(after: TrackSource | undefined): TrackSource | undefined {
    const track = this.#nextPlayable();
    if (!track) return undefined;
    const source: TrackSource = new TrackSource({
      track,
      mediaPool: this.#options.mediaPool,
      output: this.#options.output,
      loop: this.#repeatsOne,
      fadeIn: after ? this.#overlap(after.track, track) : 0,
      onProgress: () => this.#progress(source),
      onEnd: () => this.#finish(source),
      onError: (error) => {
        if (!this.#failed.has(track)) this.#options.onError(error);
        this.#failed.add(track);
        this.#finish(source);
      },
    });
    return source;
  }

  #nextPlayable(): Track | undefined {
    while (this.#options.tracks.some((track) => !this.#failed.has(track))) {
      const track = this.#order.next().value;
      if (!track || !this.#failed.has(track)) return track;
    }
    return undefined;
  }

  #progress(source: TrackSource): void {
    if (source !== this.#present || !this.#coming || !this.#running) return;
    if (source.secondsLeft <= this.#overlap(source.track, this.#coming.track)) this.next();
  }

  #finish(source: TrackSource): void {
    if (source === this.#present) this.next();
    else if (this.#fading.has(source)) this.#drop(source);
  }

  #drop(source: TrackSource): void {
    this.#fading.delete(source);
    source.dispose();
  }

  #overlap(first: Track, second: Track): number {
    return Math.min(this.#options.playlist.crossfade, first.duration / 2, second.duration / 2);
  }
}
