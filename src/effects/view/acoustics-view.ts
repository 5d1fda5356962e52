// Each sound passes a low-pass filter and a gain, which close behind a wall. From there it goes to its bus, both directly
// and through one convolver for each length of reverb. A convolver is fed only while the camera is in such a zone.
import { Box3, type Object3D, Vector3 } from "three";
import { type Entity, Random, type SystemView, type SystemViewContext } from "../../world/public.js";
import { WorldTrace } from "../../world/public.js";

/** In hertz. An open filter is at half the sample rate, where it passes everything. */
const MUFFLED_CUTOFF = 700;
const MUFFLED_GAIN = 0.45;
/** In metres. A sound on a wall, or just inside it, is not behind it. */
const WALL_MARGIN = 0.5;
const SECONDS_BETWEEN_CHECKS = 0.1;
/** Time constants, in seconds. */
const MUFFLE_GLIDE = 0.06;
const REVERB_GLIDE = 0.2;

type Route = Parameters<SystemViewContext["routeSounds"]>[0];

interface PlacedSound {
  readonly at: Vector3 | Object3D;
  readonly filter: BiquadFilterNode;
  readonly gain: GainNode;
  isMuffled: boolean;
}

class Acoustics {
  readonly #context: SystemViewContext;
  readonly #sounds = new Set<PlacedSound>();
  /** What feeds each convolver, by its seconds. */
  readonly #feeds = new Map<number, GainNode>();
  readonly #ear = new Vector3();
  readonly #point = new Vector3();
  readonly #box = new Box3();
  readonly #hit = new WorldTrace();
  #reverb: { send: GainNode; bus: AudioNode } | undefined;
  #zone: Entity | undefined;
  #untilCheck = 0;

  constructor(context: SystemViewContext) {
    this.#context = context;
    context.scope.own(context.routeSounds((path) => this.#route(path)));
  }

  update(delta: number): void {
    const camera = this.#context.camera();
    this.#untilCheck -= delta;
    if (!camera || this.#untilCheck > 0) return;
    this.#untilCheck = SECONDS_BETWEEN_CHECKS;
    this.#context.object.worldToLocal(camera.getWorldPosition(this.#ear));
    for (const sound of this.#sounds) this.#muffle(sound, MUFFLE_GLIDE);
    const zone = this.#findZone();
    if (zone === this.#zone) return;
    this.#zone = zone;
    this.#feedReverb();
  }

  #route({ input, output, at, scope }: Parameters<Route>[0]): void {
    const { context } = input;
    let last = input;
    if (at) {
      const filter = new BiquadFilterNode(context, { frequency: context.sampleRate / 2, Q: -3 });
      const sound = { at, filter, gain: new GainNode(context), isMuffled: false };
      last = input.connect(filter).connect(sound.gain);
      if (this.#context.camera()) this.#muffle(sound, 0);
      this.#sounds.add(sound);
      scope.defer(() => {
        this.#sounds.delete(sound);
        sound.gain.disconnect();
      });
    }
    last.connect(output);
    if (!this.#reverb) {
      this.#reverb = { send: new GainNode(context), bus: output };
      this.#feedReverb();
    }
    if (output === this.#reverb.bus) last.connect(this.#reverb.send);
  }

  #muffle(sound: PlacedSound, glide: number): void {
    const { at, filter, gain } = sound;
    const point = "isVector3" in at ? this.#point.copy(at) : at.getWorldPosition(this.#point);
    const isMuffled = this.#isBehindWall(this.#context.object.worldToLocal(point));
    if (isMuffled === sound.isMuffled) return;
    sound.isMuffled = isMuffled;
    const { currentTime, sampleRate } = filter.context;
    filter.frequency.setTargetAtTime(isMuffled ? MUFFLED_CUTOFF : sampleRate / 2, currentTime, glide);
    gain.gain.setTargetAtTime(isMuffled ? MUFFLED_GAIN : 1, currentTime, glide);
  }

  #isBehindWall(point: Vector3): boolean {
    const { world, viewer } = this.#context;
    const hit = this.#hit;
    if (!Number.isFinite(point.lengthSq())) return false;
    world.traceRay(this.#ear, point, { ignore: viewer(), result: hit });
    // A body is no wall, and a door does not muffle its own sound.
    const { entity } = hit;
    if (entity && (entity.box || entity.bounds(this.#box).containsPoint(point))) {
      world.level.traceRay(this.#ear, point, undefined, hit);
    }
    return hit.fraction < 1 && !hit.allSolid && hit.point.distanceTo(point) > WALL_MARGIN;
  }

  #findZone(): Entity | undefined {
    let smallest: Entity | undefined;
    let leastVolume = Infinity;
    for (const zone of this.#context.world.near(this.#ear, 0.01)) {
      if (zone.type !== "env_reverb") continue;
      const { x, y, z } = zone.bounds(this.#box).getSize(this.#point);
      if (x * y * z < leastVolume) [smallest, leastVolume] = [zone, x * y * z];
    }
    return smallest;
  }

  #feedReverb(): void {
    if (!this.#reverb) return;
    const { send, bus } = this.#reverb;
    const { context } = bus;
    const { seconds = 0, level = 0 } = (this.#zone?.config ?? {}) as { seconds?: number; level?: number };
    for (const feed of this.#feeds.values()) feed.gain.setTargetAtTime(0, context.currentTime, REVERB_GLIDE);
    if (level === 0) return;
    const known = this.#feeds.get(seconds);
    if (known) return void known.gain.setTargetAtTime(level, context.currentTime, REVERB_GLIDE);

    const feed = new GainNode(context, { gain: level });
    const convolver = new ConvolverNode(context, { buffer: createImpulse(context, seconds) });
    send.connect(feed).connect(convolver).connect(bus);
    this.#feeds.set(seconds, feed);
    this.#context.scope.defer(() => convolver.disconnect());
  }
}

/** Noise that falls by 60 decibels in `seconds`, and grows duller as it does, as a room's echo. */
function createImpulse({ sampleRate }: BaseAudioContext, seconds: number): AudioBuffer {
  const length = Math.ceil(seconds * sampleRate);
  const impulse = new AudioBuffer({ length, sampleRate, numberOfChannels: 2 });
  const random = new Random();
  for (let channel = 0; channel < 2; channel++) {
    const samples = impulse.getChannelData(channel);
    let noise = 0;
    for (let index = 0; index < length; index++) {
      const age = index / length;
      noise += (random.float(-1, 1) - noise) * (0.6 - 0.5 * age);
      samples[index] = noise * 0.001 ** age;
    }
  }
  return impulse;
}

const hearAcoustics: SystemView = (context) => new Acoustics(context);

export default hearAcoustics;
