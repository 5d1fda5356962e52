// Audio. The engine caches `Clip`s, which are decoded whole, and `Track`s, which stream. A state loads them as sounds,
// music or playlists (playables.ts). Each `play` makes a `Voice`: a source, a fader, a gain and perhaps a panner, joined
// to a bus of the `Device`. A voice is held while its state is not active. A headless game has no device.
import type { Camera } from "three";
import { Cache, type Handle } from "../../core/cache.js";
import { GuffError } from "../../core/errors.js";
import { Scope } from "../../core/scope.js";
import { normalizePath } from "../files/paths.js";
import type { Files } from "../files/types.js";
import { type Clip, loadClip } from "./clip.js";
import { Device } from "./device.js";
import { glide } from "./fader.js";
import { loadTrack, type Track } from "./track.js";
import type { Mixer, Volumes } from "./types.js";

const VOLUME_NAMES = ["master", "music", "effects"] as const;

export interface EngineOptions {
  files: Files;
  headless: boolean;
  volume: Readonly<Volumes>;
  camera: () => Camera | undefined;
  /** Takes what goes wrong while music plays. */
  report: (error: unknown) => void;
}

/** What the engine asks of each playback that has not ended. */
interface ActiveVoice {
  sync(): void;
  follow(camera: Camera | undefined): void;
}

/** A game's sounds in memory, its device and all that is playing. Without a screen it is locked for good. */
export class AudioEngine implements Mixer {
  readonly volume = {} as Volumes;
  readonly voices = new Set<ActiveVoice>();
  readonly camera: EngineOptions["camera"];
  readonly report: EngineOptions["report"];
  readonly clips: Cache<Clip>;
  readonly tracks: Cache<Track>;

  readonly #scope = new Scope();
  readonly #headless: boolean;
  /** The spelling last asked for, by key: a server minds the letter case. */
  readonly #spellings = new Map<string, string>();
  #device: Device | undefined;

  constructor({ files, headless, volume, camera, report }: EngineOptions) {
    this.#headless = headless;
    this.camera = camera;
    this.report = report;
    for (const name of VOLUME_NAMES) this.#defineVolume(name, volume[name]);
    Object.seal(this.volume);

    const pathOf = (key: string): string => this.#spellings.get(key) ?? key;
    this.clips = new Cache({ load: async (key) => loadClip(await files.read(pathOf(key)), pathOf(key), headless) });
    this.tracks = new Cache({
      load: (key) => loadTrack(files, pathOf(key), headless, this.#scope.signal),
      release: (track) => track.dispose(),
    });
    this.#scope.own(this.clips);
    this.#scope.own(this.tracks);
  }

  get locked(): boolean {
    if (this.#device) return this.#device.locked;
    return this.#headless || navigator.userActivation?.hasBeenActive !== true;
  }

  get output(): AudioNode | undefined {
    return this.open()?.gains.master;
  }

  /** Gives the device, which is made on first use. */
  open(): Device | undefined {
    if (this.#headless || this.#scope.disposed) return undefined;
    this.#device ??= new Device(this.volume, this.#scope, () => this.voices.forEach((voice) => voice.sync()));
    return this.#device;
  }

  /** Also opens the device, so that it is there for a gesture to unlock before the first `play`. */
  async acquire<T>(cache: Cache<T>, path: string): Promise<Handle<T>> {
    if (typeof path !== "string") throw new GuffError("bad-path", `A path must be a string, not ${typeof path}.`);
    const key = normalizePath(path);
    this.#spellings.set(key, path);
    this.open();
    return cache.acquire(key);
  }

  /** Moves positional sounds to where the camera now hears them. */
  update(): void {
    if (this.voices.size === 0) return;
    const camera = this.camera();
    for (const voice of this.voices) voice.follow(camera);
  }

  dispose(): void {
    this.#scope.dispose();
  }

  #defineVolume(name: keyof Volumes, initial: number): void {
    let level = initial;
    const set = (value: number): void => {
      if (!Number.isFinite(value)) {
        throw new GuffError("bad-argument", `volume.${name} must be a number from 0 to 1, not ${String(value)}.`);
      }
      level = Math.min(Math.max(value, 0), 1);
      if (this.#device) glide(this.#device.context, this.#device.gains[name].gain, level);
    };
    Object.defineProperty(this.volume, name, { enumerable: true, get: () => level, set });
  }
}
