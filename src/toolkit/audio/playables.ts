import { checkChoice, checkNumber, checkOptions, POSITIVE, ZERO_OR_MORE } from "../../core/checks.js";
import { GuffError } from "../../core/errors.js";
import type { Scope } from "../../core/scope.js";
import { ClipSource } from "./clip-source.js";
import type { Clip } from "./clip.js";
import type { AudioEngine } from "./engine.js";
import { PlaylistSource } from "./playlist-source.js";
import type { Track } from "./track.js";
import type { Playback, Playlist, PlaylistOptions, PlayOptions, Sound } from "./types.js";
import type { SoundOptions, SoundOwner, StopOptions } from "./types.js";
import { Voice, type VoiceOptions } from "./voice.js";

/** One-shots of one sound at once. More are only noise, so the oldest makes way. */
const MOST_ONE_SHOTS = 32;
const DEFAULT_CROSSFADE = 2;
const PLAY_OPTIONS = ["volume", "loop", "fade", "at", "radius", "bus"] as const;
const SOUND_OPTIONS = [...PLAY_OPTIONS, "rate", "route"] as const;

/** One state's use of an audio asset. */
export interface Use {
  readonly engine: AudioEngine;
  readonly owner: SoundOwner;
  readonly scope: Scope;
}

export async function loadSound(use: Use, path: string): Promise<Sound> {
  const { engine, scope } = use;
  const clip = await scope.adopt(engine.acquire(engine.clips, path));
  return scope.own(new DecodedSound(use, clip.value));
}

export async function loadPlaylist(use: Use, paths: readonly string[], options: PlaylistOptions): Promise<Playlist> {
  const { engine, scope } = use;
  checkOptions(options, ["crossfade", "loop", "shuffle"], "A playlist");
  const { crossfade = DEFAULT_CROSSFADE, loop = true, shuffle = false } = options;
  checkNumber(crossfade, '"crossfade"', ZERO_OR_MORE);
  if (!Array.isArray(paths) || paths.length === 0) {
    throw new GuffError("bad-argument", "A playlist needs a list of one or more paths.");
  }
  const handles = await Promise.all(paths.map((path: string) => scope.adopt(engine.acquire(engine.tracks, path))));
  const tracks = handles.map((handle) => handle.value);
  return scope.own(new StreamedMusic(use, tracks, { crossfade, loop, shuffle }));
}

class Playable {
  readonly #use: Use;
  readonly #voices = new Set<Voice>();

  constructor(use: Use) {
    this.#use = use;
  }

  get playing(): boolean {
    return this.#voices.size > 0;
  }

  stop(options: StopOptions = {}): void {
    checkOptions(options, ["fade"], "stop");
    for (const voice of this.#voices) voice.stop(options);
  }

  dispose(): void {
    this.#use.scope.dispose();
  }

  [Symbol.dispose](): void {
    this.dispose();
  }

  /** Once it is disposed, this gives a playback that has ended. */
  protected start(options: Omit<VoiceOptions, keyof Use>): Voice {
    const scope = this.#use.scope.child();
    const voice = new Voice({ ...options, ...this.#use, scope });
    this.#voices.add(voice);
    scope.defer(() => this.#voices.delete(voice));
    return voice;
  }
}

class DecodedSound extends Playable implements Sound {
  readonly #clip: Clip;
  #oneShots: Voice[] = [];

  constructor(use: Use, clip: Clip) {
    super(use);
    this.#clip = clip;
  }

  get duration(): number {
    return this.#clip.duration;
  }

  play(options: SoundOptions = {}): Playback {
    checkOptions(options, SOUND_OPTIONS, "A sound's play");
    checkPlayValues(options);
    const { loop = false, rate = 1, bus = "effects", route } = options;
    if (route !== undefined && typeof route !== "function") {
      throw new GuffError("bad-argument", '"route" must be a function.');
    }
    const voice = this.start({
      ...options,
      bus,
      waits: loop,
      createSource: (output, onEnd) => new ClipSource({ clip: this.#clip, output, loop, rate, onEnd }),
    });
    if (loop) return voice;
    this.#oneShots = [...this.#oneShots, voice].filter((shot) => !shot.ended);
    if (this.#oneShots.length > MOST_ONE_SHOTS) this.#oneShots[0].stop();
    return voice;
  }
}

/** Music is a playlist of one. */
class StreamedMusic extends Playable implements Playlist {
  readonly #tracks: readonly Track[];
  readonly #options: Required<PlaylistOptions>;
  readonly #onError: (error: unknown) => void;
  #voice: Voice | undefined;
  #source: PlaylistSource | undefined;
  /** Stands in for the source's place where there is no device. */
  #skipped = 0;

  constructor(use: Use, tracks: readonly Track[], options: Required<PlaylistOptions>) {
    super(use);
    this.#tracks = tracks;
    this.#options = options;
    this.#onError = use.engine.report;
  }

  get duration(): number {
    return this.#tracks.reduce((sum, track) => sum + track.duration, 0);
  }

  get current(): string | undefined {
    if (!this.#voice || this.#voice.ended) return undefined;
    return (this.#source?.track ?? this.#tracks[this.#skipped % this.#tracks.length]).name;
  }

  play(options: PlayOptions = {}): Playback {
    checkOptions(options, PLAY_OPTIONS, "Music's play");
    checkPlayValues(options);
    if (this.#voice && !this.#voice.stopping) {
      this.#voice.resume();
      return this.#voice;
    }
    const playlist = { ...this.#options, loop: options.loop ?? this.#options.loop };
    const settings = { tracks: this.#tracks, playlist, onError: this.#onError };
    this.#skipped = 0;
    this.#voice = this.start({
      ...options,
      bus: options.bus ?? "music",
      waits: true,
      createSource: (output, onEnd, mediaPool) =>
        (this.#source = new PlaylistSource({ ...settings, mediaPool, output, onEnd })),
    });
    return this.#voice;
  }

  pause(): void {
    this.#voice?.pause();
  }

  next(): void {
    this.#skipped++;
    this.#source?.next();
  }
}

/** Runs without a screen too, so that a test finds the slip. */
function checkPlayValues({ volume = 1, fade = 0, radius = 1, rate = 1, bus = "effects", at }: SoundOptions): void {
  checkNumber(volume, '"volume"', ZERO_OR_MORE);
  checkNumber(fade, '"fade"', ZERO_OR_MORE);
  checkNumber(radius, '"radius"', POSITIVE);
  checkNumber(rate, '"rate"', POSITIVE);
  checkChoice(bus, ["music", "effects"], '"bus"');
  if (at !== undefined && !("isVector3" in Object(at) || "isObject3D" in Object(at))) {
    throw new GuffError("bad-argument", '"at" must be a Vector3 or an Object3D.');
  }
}
