import type { Camera } from "three";
import { checkNumber, checkOptions, ZERO_OR_MORE } from "../../core/checks.js";
import type { Scope } from "../../core/scope.js";
import type { Device } from "./device.js";
import type { AudioEngine } from "./engine.js";
import { Fader, glide } from "./fader.js";
import { Panner } from "./panner.js";
import type { MediaPool } from "./media-pool.js";
import type { Playback, SoundOptions, SoundOwner, Source, StopOptions } from "./types.js";

const DEFAULT_RADIUS = 2;

export interface VoiceOptions extends SoundOptions {
  engine: AudioEngine;
  owner: SoundOwner;
  /** Its own scope, whose end is the playback's end. */
  scope: Scope;
  bus: "music" | "effects";
  /** Whether it waits out a lock. Otherwise it is dropped. */
  waits: boolean;
  createSource: (output: AudioNode, onEnd: () => void, mediaPool: MediaPool) => Source;
}

/** A playback: its chain of nodes, and the rules for when it runs. */
export class Voice implements Playback {
  readonly finished: Promise<void>;

  readonly #options: VoiceOptions;
  readonly #device: Device | undefined;
  readonly #chain: { source: Source; fader: Fader; gain: GainNode; panner?: Panner } | undefined;
  #volume: number;
  #paused = false;
  #running = false;
  #stopping = false;

  constructor(options: VoiceOptions) {
    const { engine, owner, scope } = options;
    this.#options = options;
    this.#volume = options.volume ?? 1;
    this.finished = new Promise((resolve) => scope.defer(resolve));
    this.#device = engine.open();
    if (!options.waits && engine.locked) scope.dispose();
    if (scope.disposed) return;

    this.#chain = this.#device && this.#connect(this.#device);
    engine.voices.add(this);
    scope.defer(() => engine.voices.delete(this));
    owner.watch(scope, () => this.sync());
    this.sync();
  }

  get volume(): number {
    return this.#volume;
  }

  set volume(volume: number) {
    this.#volume = checkNumber(volume, '"volume"', ZERO_OR_MORE);
    if (this.#chain) glide(this.#chain.gain.context, this.#chain.gain.gain, volume);
  }

  get paused(): boolean {
    return this.#paused;
  }

  get ended(): boolean {
    return this.#options.scope.disposed;
  }

  /** Ended, or fading out. */
  get stopping(): boolean {
    return this.#stopping || this.ended;
  }

  get time(): number {
    return this.#chain?.source.time ?? 0;
  }

  pause(): void {
    this.#paused = true;
    this.sync();
  }

  resume(): void {
    this.#paused = false;
    this.sync();
  }

  stop(options: StopOptions = {}): void {
    checkOptions(options, ["fade"], "stop");
    const { fade = 0 } = options;
    const { scope } = this.#options;
    if (checkNumber(fade, '"fade"', ZERO_OR_MORE) === 0 || !this.#running || this.ended) return scope.dispose();
    this.#stopping = true;
    this.#chain?.fader.fadeOut(fade, () => scope.dispose());
  }

  /** Runs, holds or drops it, as its state, the device and `pause` now demand. */
  sync(): void {
    const { owner, waits, scope } = this.#options;
    if (!this.#chain || !this.#device || this.ended) return;
    const wanted = owner.active && !this.#paused;
    if (wanted && !waits && this.#device.locked) return scope.dispose();

    const { source, fader } = this.#chain;
    this.#running = wanted && this.#device.running;
    for (const part of [fader, source]) {
      if (this.#running) part.run();
      else part.hold();
    }
  }

  follow(camera: Camera | undefined): void {
    // A covered state's sounds are not heard through the camera of the state above.
    if (this.#options.owner.active) this.#chain?.panner?.follow(camera);
  }

  #connect({ context, gains, mediaPool }: Device) {
    const { engine, scope, bus, at, radius = DEFAULT_RADIUS, fade = 0, route, createSource } = this.#options;
    const fader = scope.own(new Fader(context, fade));
    const gain = new GainNode(context, { gain: this.#volume });
    // A vector is often a scratch value that its owner goes on to reuse.
    const place = at && "isVector3" in at ? at.clone() : at;
    const panner = place && new Panner(context, place, radius, engine.camera());

    fader.node.connect(gain);
    const input = panner ? gain.connect(panner.node) : gain;
    if (route) route({ input, output: gains[bus], at: place, scope });
    else input.connect(gains[bus]);
    scope.defer(() => {
      gain.disconnect();
      panner?.node.disconnect();
    });
    const source = scope.own(createSource(fader.node, () => scope.dispose(), mediaPool));
    return { source, fader, gain, panner };
  }
}
