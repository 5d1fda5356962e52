import type { Object3D, Vector3 } from "three";
import type { Scope } from "../../core/scope.js";

/** A game's volumes, each from 0 to 1. A sound is scaled by `master` and by one of the others. */
export interface Volumes {
  master: number;
  music: number;
  effects: number;
}

/** Where all of a game's sounds meet. */
export interface Mixer {
  /** Assign to a field to change it at once. */
  readonly volume: Volumes;
  /** Whether the browser is waiting for a click, tap or key. Always true without a screen. */
  readonly locked: boolean;
  /** The node that feeds the speakers, for meters and recorders. Undefined without a screen. */
  readonly output: AudioNode | undefined;
}

/** How a sound or a piece of music plays. */
export interface PlayOptions {
  /** A factor. Default: 1. */
  volume?: number;
  /** Default: false for a sound, true for music and playlists. */
  loop?: boolean;
  /** Seconds to fade in over. */
  fade?: number;
  /** A place to sound from, or an object to follow. Default: everywhere. */
  at?: Vector3 | Object3D;
  /** Within this many metres of `at` it has its full level, which halves at twice the distance. Default: 2. */
  radius?: number;
  /** The volume that governs it. Default: "effects" for a sound, "music" otherwise. */
  bus?: "music" | "effects";
}

/** How a sound plays. */
export interface SoundOptions extends PlayOptions {
  /** Speed and pitch: 2 is an octave up. Default: 1. */
  rate?: number;
  /** Connects the sound to its bus, through Web Audio nodes of your own. It is not called without a screen. */
  route?: (path: SoundPath) => void;
}

/** The last stretch of one playback's way to the speakers. */
export interface SoundPath {
  /** The sound, with its volume and its place. It is disconnected when the playback ends. */
  readonly input: AudioNode;
  /** The bus that it must reach. */
  readonly output: AudioNode;
  /** Where in the scene it sounds from. */
  readonly at: Vector3 | Object3D | undefined;
  /** Ends with the playback. */
  readonly scope: Scope;
}

/** For stopping what plays. */
export interface StopOptions {
  /** Seconds to fade out over. */
  fade?: number;
}

/** For `assets.playlist`. */
export interface PlaylistOptions {
  /** Seconds for which tracks overlap: at most half of either. Default: 2. */
  crossfade?: number;
  /** Whether it starts over after its last track. Default: true. */
  loop?: boolean;
  /** Plays each round in a new order, and no track twice in a row. */
  shuffle?: boolean;
}

/** One playing of a sound, of music or of a playlist. */
export interface Playback {
  /** A factor. */
  volume: number;
  /** Whether `pause` holds it. */
  readonly paused: boolean;
  /** Whether it has finished, been stopped or been dropped. */
  readonly ended: boolean;
  /** Resolves when it has ended, for whatever reason. */
  readonly finished: Promise<void>;
  /** Seconds into the file. */
  readonly time: number;
  pause(): void;
  resume(): void;
  stop(options?: StopOptions): void;
}

/** What sounds, music and playlists share. */
export interface Playable extends Disposable {
  /** In seconds. */
  readonly duration: number;
  /** Whether it has a playback that has not ended, even one that waits. */
  readonly playing: boolean;
  stop(options?: StopOptions): void;
  /** Stops it and releases it before its state exits. */
  dispose(): void;
}

/** Decoded whole: it starts at once, and loops without a gap. */
export interface Sound extends Playable {
  /** Each call adds a playback. */
  play(options?: SoundOptions): Playback;
}

/** Decoded as it plays. */
export interface Music extends Playable {
  /** Starts it. If it has started already, this resumes that playback and gives it. */
  play(options?: PlayOptions): Playback;
  pause(): void;
}

/** Music of several tracks. */
export interface Playlist extends Music {
  /** The path of the track that is playing, or fading in. */
  readonly current: string | undefined;
  /** Fades to the next track. */
  next(): void;
}

/** The state that a sound belongs to. Its sounds are held while it is not active. */
export interface SoundOwner {
  readonly active: boolean;
  watch(scope: Scope, listener: () => void): void;
}

/** What makes the samples of a playback. */
export interface Source {
  readonly time: number;
  /** Plays on from where it was. It may be running already. */
  run(): void;
  hold(): void;
  dispose(): void;
}
