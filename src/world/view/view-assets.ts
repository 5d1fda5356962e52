import type { Texture } from "three";
import { GuffError, messageOf } from "../../core/errors.js";
import type { Music, Sound } from "../../toolkit/audio/types.js";
import { normalizePath } from "../../toolkit/files/paths.js";
import type { Model } from "../../toolkit/models/index.js";
import type { MediaUse } from "./media.js";

interface Kinds {
  model: Model;
  texture: Texture;
  sound: Sound;
  music: Music;
}

export interface AssetRequest {
  readonly kind: keyof Kinds;
  readonly path: string;
  /** Who wants it, for the warning if it is missing. */
  readonly wantedBy: string;
}

interface Entry {
  asset?: Kinds[keyof Kinds];
  /** Undefined once it has loaded or failed. */
  loading?: Promise<void>;
}

const AUDIO_EXTENSIONS = [".wav", ".ogg", ".mp3"];

export function kindOf(path: string): keyof Kinds {
  if (/\.(glb|gltf|obj|md3|3ds|ase)$/i.test(path)) return "model";
  return /\.(wav|ogg|opus|mp3)$/i.test(path) ? "sound" : "texture";
}

export function isAudio({ kind }: AssetRequest): boolean {
  return kind === "sound" || kind === "music";
}

/** Holds one of each file that a view uses. One that fails is a warning, and is not tried again. */
export class ViewAssets {
  readonly #use: MediaUse;
  readonly #entries = new Map<string, Entry>();
  /** While it is set, sounds and music are not fetched. */
  #audioHeld: { until: Promise<void>; release: () => void } | undefined;

  constructor(use: MediaUse) {
    this.#use = use;
  }

  /** Puts off the download of sounds and music until `releaseAudio`. */
  holdAudio(): void {
    let release!: () => void;
    const until = new Promise<void>((resolve) => (release = resolve));
    this.#audioHeld = { until, release };
  }

  get isAudioHeld(): boolean {
    return this.#audioHeld !== undefined;
  }

  releaseAudio(): void {
    this.#audioHeld?.release();
    this.#audioHeld = undefined;
  }

  /** Undefined while it loads, and if it failed. */
  get<Kind extends keyof Kinds>(kind: Kind, path: string): Kinds[Kind] | undefined {
    return this.#entries.get(keyOf(kind, path))?.asset as Kinds[Kind] | undefined;
  }

  /** Like `get`, for a definition's `view`, which cannot go on without it. */
  need<Kind extends keyof Kinds>(kind: Kind, path: string): Kinds[Kind] {
    const asset = this.get(kind, path);
    if (asset) return asset;
    const reason = this.#entries.has(keyOf(kind, path)) ? "could not be loaded" : `is not among its "assets"`;
    throw new GuffError("undeclared-asset", `The ${kind} "${path}" ${reason}.`);
  }

  /** Starts what is not here yet. Gives a promise for each that has to be waited for; none of them rejects. */
  fetch(requests: readonly AssetRequest[]): Promise<void>[] {
    const waits = this.#start(requests);
    return this.#audioHeld ? this.#start(requests.filter((request) => !isAudio(request))) : waits;
  }

  /** Calls back at once if all are here, and otherwise when they are, unless the view has gone. */
  whenReady(requests: readonly AssetRequest[], use: () => void): void {
    const waits = this.#start(requests);
    if (waits.length === 0) return use();
    void Promise.all(waits).then(() => this.#use.scope.disposed || use());
  }

  #start(requests: readonly AssetRequest[]): Promise<void>[] {
    const waits = new Set(requests.map((request) => this.#entryFor(request).loading));
    return [...waits].filter((loading) => loading !== undefined);
  }

  #entryFor(request: AssetRequest): Entry {
    const key = keyOf(request.kind, request.path);
    const known = this.#entries.get(key);
    if (known) return known;
    const entry: Entry = {};
    entry.loading = this.#load(request).then((asset) => void Object.assign(entry, { asset, loading: undefined }));
    this.#entries.set(key, entry);
    return entry;
  }

  async #load(request: AssetRequest): Promise<Entry["asset"]> {
    const { media, scope, warn } = this.#use;
    const { kind, path, wantedBy } = request;
    if (this.#audioHeld && isAudio(request)) await this.#audioHeld.until;
    try {
      const found = await this.#find(request);
      if (found !== undefined) return await scope.adopt<Kinds[keyof Kinds]>(media[kind](found));
      warn({ code: "missing-asset", message: `The ${kind} "${path}" of ${wantedBy} was not found.` });
    } catch (error) {
      if (!scope.disposed)
        warn({ code: "bad-asset", message: `Cannot use the ${kind} "${path}": ${messageOf(error)}` });
    }
    return undefined;
  }

  async #find({ kind, path }: AssetRequest): Promise<string | undefined> {
    // A missing texture has a stand-in and a warning of its own.
    if (kind === "texture") return path;
    // Maps name a .wav, or give no extension, where their game has since gone over to Ogg.
    const stem = path.replace(/\.(wav|ogg|mp3)$/i, "");
    const others = kind === "model" ? [] : AUDIO_EXTENSIONS.map((extension) => stem + extension);
    for (const candidate of new Set([path, ...others])) {
      if (await this.#use.media.files.exists(candidate)) return candidate;
    }
    return undefined;
  }
}

function keyOf(kind: string, path: string): string {
  return `${kind} ${normalizePath(path)}`;
}
