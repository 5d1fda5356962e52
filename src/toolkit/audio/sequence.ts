import { Deck } from "./deck.js";
import type { Streamers } from "./streamers.js";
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

export interface SequenceOptions {
  tracks: readonly Track[];
  playlist: Required<PlaylistOptions>;
  streamers: Streamers;
  output: AudioNode;
  onEnd: () => void;
  onError: (error: unknown) => void;
}

/** Plays tracks one into another. The next one buffers while the present one plays. */
export class Sequence implements Source {
  readonly #options: SequenceOptions;
  readonly #order: Iterator<Track, undefined>;
  /** With no overlap to make, the element loops by itself. */
  readonly #repeatsOne: boolean;
  readonly #fading = new Set<Deck>();
  readonly #failed = new Set<Track>();
  #present: Deck | undefined;
  #coming: Deck | undefined;
  #running = false;

  constructor(options: SequenceOptions) {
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
    for (const deck of [this.#present, ...this.#fading]) deck?.run();
  }

  hold(): void {
    this.#running = false;
    for (const deck of [this.#present, ...this.#fading]) deck?.hold();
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
    for (const deck of [this.#present, this.#coming, ...this.#fading]) deck?.dispose();
    this.#fading.clear();
    this.#present = undefined;
    this.#coming = undefined;
  }

  #cue(after: Deck | undefined): Deck | undefined {
    const track = this.#nextPlayable();
    if (!track) return undefined;
    const deck: Deck = new Deck({
      track,
      streamers: this.#options.streamers,
      output: this.#options.output,
      loop: this.#repeatsOne,
      fadeIn: after ? this.#overlap(after.track, track) : 0,
      onProgress: () => this.#progress(deck),
      onEnd: () => this.#finish(deck),
      onError: (error) => {
        if (!this.#failed.has(track)) this.#options.onError(error);
        this.#failed.add(track);
        this.#finish(deck);
      },
    });
    return deck;
  }

  #nextPlayable(): Track | undefined {
    while (this.#options.tracks.some((track) => !this.#failed.has(track))) {
      const track = this.#order.next().value;
      if (!track || !this.#failed.has(track)) return track;
    }
    return undefined;
  }

  #progress(deck: Deck): void {
    if (deck !== this.#present || !this.#coming || !this.#running) return;
    if (deck.secondsLeft <= this.#overlap(deck.track, this.#coming.track)) this.next();
  }

  #finish(deck: Deck): void {
    if (deck === this.#present) this.next();
    else if (this.#fading.has(deck)) this.#drop(deck);
  }

  #drop(deck: Deck): void {
    this.#fading.delete(deck);
    deck.dispose();
  }

  #overlap(first: Track, second: Track): number {
    return Math.min(this.#options.playlist.crossfade, first.duration / 2, second.duration / 2);
  }
}
