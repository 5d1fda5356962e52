// What goes on from frame to frame: particles with a rate, and trails. An event runs a `Stream` for its effect's duration,
// and a `RunningEmitter` runs one for as long as its entity says.
import { Euler, PointLight, type Vector3 } from "three";
import type { Entity, Playback, Scope, Sound, SystemViewContext } from "../../world/public.js";
import { type EmitterRule, MOST_PARTICLE_KINDS } from "../effect-spec.js";
import type { EffectRenderer } from "./effect-renderer.js";
import { aimLight } from "./flashes.js";
import { Tip } from "./ribbons.js";
import { Source } from "./source.js";

/** In metres. A stream that has come this far looks at its light and its walls again. */
const SURVEY_STEP = 0.75;
const SHORTEST_SEGMENT = 0.05;
/** A source that moves faster, in metres a second, has been teleported, and leaves nothing on the way. */
const TELEPORT_SPEED = 250;
const LOOP_FADE = { fade: 0.15 };
/** In metres, as for a world's other sounds. A loop is let go a little further out, so that it does not stutter. */
export const EARSHOT = 40;
const EARSHOT_MARGIN = 2;

const turn = new Euler(0, 0, 0, "YXZ");

export class Stream {
  readonly source = new Source();
  readonly #surveyed = this.source.point.clone();
  /** The fraction of a particle that each kind has left over. */
  readonly #owed = new Float64Array(MOST_PARTICLE_KINDS);
  readonly #tip = new Tip();

  /** Call it once the source is set. */
  start(effect: EffectRenderer): void {
    const { source } = this;
    source.previous.copy(source.point);
    this.#surveyed.copy(source.point);
    this.#tip.startAt(source.point);
    this.#owed.fill(0.5);
    effect.survey(source);
  }

  run(effect: EffectRenderer, delta: number): void {
    const { source } = this;
    const { point, previous } = source;
    if (point.distanceToSquared(previous) > (1 + TELEPORT_SPEED * delta) ** 2) this.start(effect);
    if (point.distanceToSquared(this.#surveyed) > SURVEY_STEP ** 2) {
      this.#surveyed.copy(point);
      effect.survey(source);
    }
    effect.relight(source);
    for (let kind = 0; kind < effect.particles.length; kind++) {
      const particles = effect.particles[kind];
      const count = Math.floor((this.#owed[kind] += particles.rate * delta));
      this.#owed[kind] -= count;
      if (count > 0) particles.spawn(source, count, delta);
    }
    const tip = this.#tip;
    tip.age += delta;
    if (effect.trails && point.distanceToSquared(tip.point) > SHORTEST_SEGMENT ** 2)
      effect.trails.extend(tip, point, source);
    previous.copy(point);
  }
}

export class RunningEmitter {
  readonly entity: Entity;
  readonly #effect: EffectRenderer;
  readonly #rule: EmitterRule;
  readonly #context: SystemViewContext;
  readonly #stream = new Stream();
  /** Owns its light and its sound while it is on. */
  #running: Scope | undefined;
  #light: PointLight | undefined;
  #loop: Playback | undefined;
  #time = 0;
  #untilBeam = 0;

  constructor(entity: Entity, effect: EffectRenderer, rule: EmitterRule, context: SystemViewContext) {
    this.entity = entity;
    this.#effect = effect;
    this.#rule = rule;
    this.#context = context;
  }

  update(delta: number, isCalm: boolean, ear: Vector3): void {
    const { entity } = this;
    const effect = this.#effect;
    if (entity.removed || !entity.visible || !this.#rule.isOn(entity)) return this.stop();
    this.#locate();
    if (!this.#running) this.#start();
    this.#stream.run(effect, delta);
    const { source } = this.#stream;
    if (effect.sound) this.#playLoop(effect.sound, ear);
    if (effect.beams && (this.#untilBeam -= delta) <= 0) {
      this.#untilBeam = effect.beams.life;
      effect.drawBeam(source, 0);
    }
    if (!this.#light) return;
    const time = (this.#time += delta);
    const flicker = isCalm ? 0 : Math.sin(time * 11) + Math.sin(time * 17.3 + entity.id);
    this.#light.intensity =
      aimLight(this.#light, effect.parts.flash!, source, this.#context.object) * (1 + flicker / 10);
  }

  stop(): void {
    this.#running?.dispose();
    this.#running = undefined;
  }

  #locate(): void {
    const { entity } = this;
    const { source } = this.#stream;
    const object = this.#context.objectOf(entity);
    const rotation = object?.rotation ?? turn.set(entity.pitch, entity.yaw, entity.roll);
    source.point.copy(this.#rule.offset).applyEuler(rotation);
    source.point.add((object ?? entity).position);
    source.direction.copy(this.#rule.directionOf(entity)).applyEuler(rotation);
    source.scale = this.#rule.scaleOf(entity);
    source.aim();
  }

  #start(): void {
    const { scope, levelView } = this.#context;
    const { parts } = this.#effect;
    const running = (this.#running = scope.child());
    this.#stream.start(this.#effect);
    if (parts.flash) running.own(levelView.addLight((this.#light ??= new PointLight())));
    running.defer(() => this.#stopLoop());
  }

  #playLoop(sound: Sound, ear: Vector3): void {
    const { point } = this.#stream.source;
    if (point.distanceTo(ear) > EARSHOT + (this.#loop ? EARSHOT_MARGIN : 0)) return this.#stopLoop();
    if (this.#loop) return;
    const { object, objectOf, playSound } = this.#context;
    const at = objectOf(this.entity) ?? object.localToWorld(point.clone());
    this.#loop = playSound(sound, { at, volume: this.#effect.parts.volume, loop: true, ...LOOP_FADE });
  }

  #stopLoop(): void {
    this.#loop?.stop(LOOP_FADE);
    this.#loop = undefined;
  }
}
