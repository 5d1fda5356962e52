import { Box3, type Object3D, Vector3 } from "three";
import type { Playback, Sound, SoundOptions } from "../../toolkit/audio/types.js";
import type { Entity } from "../world.js";
import type { ViewAssets } from "./view-assets.js";

/** Within this many metres a sound has its full level. */
const RADIUS = 3;
/** Beyond this many metres nothing is played, or a large map's every speaker would add to one hum. */
const EARSHOT = 40;
/** A loop is let go a little further out than it is taken up, so that it does not stutter at the edge. */
const EARSHOT_MARGIN = 2;
const LOOP_FADE = 0.1;
const MUSIC_FADE = 1;

/** Plays a world's sounds and music, as heard from one place. */
export class Soundscape {
  /** In the world's own space. */
  readonly ear = new Vector3();
  readonly #library: ViewAssets;
  readonly #space: Object3D;
  readonly #box = new Box3();
  readonly #point = new Vector3();
  #route: SoundOptions["route"];
  #music: Playback | undefined;
  #tracks: readonly string[] = [];

  /** `space` is the view, which may have been moved in its scene. */
  constructor(library: ViewAssets, space: Object3D) {
    this.#library = library;
    this.#space = space;
  }

  /** Where an entity sounds from. A brush entity's position is seldom anywhere near its brushes. */
  middleOf(entity: Entity, target: Vector3): Vector3 {
    const box = entity.bounds(this.#box);
    return box.isEmpty() ? target.copy(entity.position) : box.getCenter(target);
  }

  /** Plays a sound once: from a point, following `source` if there is one; or, with no point, everywhere. */
  play(path: string, volume: number, point?: Vector3, source?: Object3D): void {
    if (point && point.distanceTo(this.ear) > EARSHOT) return;
    const at = source ?? (point && this.#space.localToWorld(point.clone()));
    const options = { at, volume: volume > 0 && Number.isFinite(volume) ? volume : 0 };
    this.#library.whenReady([{ kind: "sound", path, wantedBy: "a call of world.sound" }], () => {
      const sound = this.#library.get("sound", path);
      if (sound) this.start(sound, options);
    });
  }

  start(sound: Sound, options: SoundOptions = {}): Playback {
    return sound.play({ radius: RADIUS, route: this.#route, ...options });
  }

  routeThrough(route: SoundOptions["route"]): { dispose(): void } {
    this.#route = route;
    return {
      dispose: () => {
        if (this.#route === route) this.#route = undefined;
      },
    };
  }

  isInEarshot(entity: Entity, isPlaying: boolean): boolean {
    const distance = this.middleOf(entity, this.#point).distanceTo(this.ear);
    return distance < EARSHOT + (isPlaying ? EARSHOT_MARGIN : 0);
  }

  startLoop(path: string, at: Object3D | undefined): Playback | undefined {
    const sound = this.#library.get("sound", path);
    return sound && this.start(sound, { at, loop: true, fade: LOOP_FADE });
  }

  stopLoop(loop: Playback | undefined): void {
    loop?.stop({ fade: LOOP_FADE });
  }

  /** Takes a map's `music` key: a track to loop, an intro and such a track, or nothing. */
  setMusic(key: string): Promise<void>[] {
    const tracks = key.split(/\s+/).filter(Boolean).slice(0, 2);
    if (tracks.join() === this.#tracks.join()) return [];
    this.#tracks = tracks;
    this.#music?.stop({ fade: MUSIC_FADE });
    const requests = tracks.map((path) => ({ kind: "music" as const, path, wantedBy: "the map" }));
    this.#library.whenReady(requests, () => this.#playTrack(tracks, 0));
    return this.#library.fetch(requests);
  }

  #playTrack(tracks: readonly string[], index: number): void {
    if (tracks !== this.#tracks || index >= tracks.length) return;
    const loop = index === tracks.length - 1;
    this.#music = this.#library.get("music", tracks[index])?.play({ loop });
    if (!loop) void Promise.resolve(this.#music?.finished).then(() => this.#playTrack(tracks, index + 1));
  }
}
