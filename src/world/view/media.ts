import type { Texture } from "three";
import type { Warning } from "../../core/errors.js";
import type { Scope } from "../../core/scope.js";
import type { Mixer, Music, Sound } from "../../toolkit/audio/types.js";
import type { Files } from "../../toolkit/files/types.js";
import type { Model } from "../../toolkit/models/model.js";

/** Where a view gets what it shows and plays: from a game's state, or from libraries of its own. */
export interface Media {
  readonly files: Files;
  readonly audio: Mixer;
  /** Whether sounds and music are fetched only from the first frame on, so that the load does not wait for them. */
  readonly defersAudio?: boolean;
  model(path: string): Promise<Model>;
  texture(path: string): Promise<Texture>;
  sound(path: string): Promise<Sound>;
  music(path: string): Promise<Music>;
  /** Runs once a frame, for libraries that nobody else moves on. */
  update?(delta: number): void;
}

/** What the parts of one view share. */
export interface MediaUse {
  readonly media: Media;
  readonly scope: Scope;
  readonly warn: (warning: Warning) => void;
}
