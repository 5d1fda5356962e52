import { type Texture, Vector3 } from "three";
import { type Sound, type SystemViewContext, WorldTrace } from "../../world/public.js";
import type { EffectLook, EffectParts } from "../effect-spec.js";
import type { Batch } from "./batch.js";
import { Decals } from "./decals.js";
import { Particles } from "./particles.js";
import { Ribbons } from "./ribbons.js";
import type { Source } from "./source.js";

/** In metres: how far a beam with no length and no wall goes. */
const LONGEST_BEAM = 100;

const end = new Vector3();

/** The batches and the sound of one effect, which all showings of it share. */
export class EffectRenderer {
  readonly parts: EffectParts;
  readonly particles: readonly Particles[];
  readonly decals: Decals | undefined;
  readonly beams: Ribbons | undefined;
  readonly trails: Ribbons | undefined;
  readonly batches: readonly Batch[];
  sound: Sound | undefined;
  readonly #context: SystemViewContext;
  readonly #isSoft: boolean;
  readonly #trace = { result: new WorldTrace() };
  #hasAskedForSound = false;

  static async load(
    parts: EffectParts,
    context: SystemViewContext,
    loadImage: (name: string) => Promise<Texture>,
  ): Promise<EffectRenderer> {
    const { particles, decal, beam, trail } = parts;
    const images = new Map<EffectLook, Texture>();
    const loads = [...particles, decal, beam, trail].map(async (look) => {
      if (look) images.set(look, await loadImage(look.image ?? (look === decal ? "hole" : "glow")));
    });
    const waitsForSound = !context.defersAudio;
    const [sound] = await Promise.all([waitsForSound ? loadSound(parts, context) : undefined, ...loads]);
    const renderer = new EffectRenderer(parts, context, images, sound);
    renderer.#hasAskedForSound = waitsForSound;
    return renderer;
  }

  private constructor(parts: EffectParts, context: SystemViewContext, images: Map<EffectLook, Texture>, sound?: Sound) {
    const { world, levelView, scope, object } = context;
    const { particles, decal, beam, trail } = parts;
    this.parts = parts;
    this.sound = sound;
    this.#context = context;
    this.#isSoft = particles.some(({ soft }) => soft);
    this.particles = particles.map((spec) => new Particles(spec, images.get(spec)!, world, scope));
    this.decals = decal && new Decals(decal, images.get(decal)!, world.level, levelView.models, scope);
    this.beams = beam && new Ribbons(beam, images.get(beam)!, scope);
    this.trails = trail && new Ribbons(trail, images.get(trail)!, scope);
    this.batches = [this.decals, this.trails, ...this.particles, this.beams].flatMap((part) => part?.batch ?? []);
    for (const [index, batch] of this.batches.entries()) {
      // Marks lie under all that is translucent, and the rest is drawn over it, in the order given.
      batch.renderOrder = batch === this.decals?.batch ? -0.5 : 1 + index / 100;
      batch.name = parts.name;
      object.add(batch);
      scope.own(levelView.illuminate(batch));
    }
  }

  survey(source: Source): void {
    source.measureLight(this.#context.levelView);
    if (this.#isSoft) source.findPlanes(this.#context.world.level);
  }

  /** Follows a lamp that has been switched. */
  relight(source: Source): void {
    const { levelView } = this.#context;
    if (source.lightVersion !== levelView.lightVersion) source.measureLight(levelView);
  }

  /** With a length of 0, it ends at the first wall. */
  drawBeam(source: Source, length: number): void {
    if (!this.beams) return;
    if (length > 0) return this.beams.drawBeam(source, length);
    const { world } = this.#context;
    end.copy(source.point).addScaledVector(source.direction, LONGEST_BEAM);
    const hit = world.traceRay(source.point, end, this.#trace);
    if (hit.startSolid) world.level.traceRay(source.point, end, undefined, hit);
    this.beams.drawBeam(source, hit.fraction * LONGEST_BEAM);
  }

  advance(delta: number): void {
    if (!this.#hasAskedForSound && delta > 0) {
      this.#hasAskedForSound = true;
      void loadSound(this.parts, this.#context).then((sound) => (this.sound = sound));
    }
    for (let index = 0; index < this.batches.length; index++) this.batches[index].advance(delta);
  }

  show(): void {
    for (let index = 0; index < this.particles.length; index++) this.particles[index].collide();
    if (this.decals && this.decals.batch.used > 0) this.decals.follow();
    for (let index = 0; index < this.batches.length; index++) this.batches[index].show();
  }
}

async function loadSound({ name, sound: path }: EffectParts, context: SystemViewContext): Promise<Sound | undefined> {
  if (!path) return undefined;
  return context.loadSound(path).catch((error: Error) => {
    const message = `Cannot use the sound "${path}" of the effect ${name}: ${error.message}`;
    if (!context.scope.disposed) context.warn({ code: "bad-asset", message });
    return undefined;
  });
}
