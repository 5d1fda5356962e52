/**
 * Shows a world's effects. Each has an `EffectRenderer`, whose batches are made and compiled with the view, so that play
 * compiles nothing. Events wait for the next frame, where doors and the camera stand as they are drawn.
 */
import { Box3, Vector3 } from "three";
import type { Texture } from "three";
import type { Emitted, Entity, SystemView, SystemViewContext } from "../../world/public.js";
import { type EffectValue, PARTS } from "../effect-spec.js";
import { EffectRenderer } from "./effect-renderer.js";
import { Flashes } from "./flashes.js";
import { paintImage } from "./images.js";
import { Shake } from "./shake.js";
import { EARSHOT, RunningEmitter, Stream } from "./streams.js";

/** Effects that wait for a frame or still stream. More are dropped. */
const MOST_SHOWINGS = 512;

const [eye, box] = [new Vector3(), new Box3()];

/** One emitted effect. They are used again. */
class Showing {
  readonly stream = new Stream();
  effect!: EffectRenderer;
  /** What it follows, and its place from that one's position. */
  entity: Entity | undefined;
  readonly offset = new Vector3();
  isAtCamera = false;
  hasBegun = false;
  length = 0;
  secondsLeft = 0;
}

class EffectsView {
  readonly #context: SystemViewContext;
  readonly #effects: readonly EffectRenderer[];
  readonly #flashes: Flashes | undefined;
  readonly #shake = new Shake();
  readonly #hasLoops: boolean;
  readonly #reducedMotion = globalThis.matchMedia?.("(prefers-reduced-motion: reduce)");
  /** The first `#active` are in use. */
  readonly #showings: Showing[] = [];
  readonly #emitters: RunningEmitter[] = [];
  #active = 0;

  constructor(context: SystemViewContext, effects: readonly EffectRenderer[]) {
    const { world, scope } = context;
    this.#context = context;
    this.#effects = effects;
    this.#flashes = effects.some(({ parts }) => parts.flash) ? new Flashes(context) : undefined;
    this.#hasLoops = effects.some(({ parts }) => parts.sound && parts.emitters.length > 0);
    scope.own(this.#shake);
    for (const entity of world.all()) this.#findEmitters(entity);
    scope.own(world.on("spawn", (entity) => this.#findEmitters(entity)));
  }

  add(effect: EffectRenderer, { value, at }: Emitted<Required<EffectValue>>): void {
    if (this.#active === MOST_SHOWINGS) return;
    const showing = (this.#showings[this.#active++] ??= new Showing());
    const { source } = showing.stream;
    showing.effect = effect;
    showing.entity = undefined;
    showing.isAtCamera = at === undefined;
    showing.hasBegun = false;
    showing.length = value.length;
    source.direction.copy(value.direction);
    source.scale = value.scale;
    source.aim();
    if (!at) return;
    if ("isVector3" in at) return void source.point.copy(at);
    if (at.bounds(box).isEmpty()) source.point.copy(at.position);
    else box.getCenter(source.point);
    showing.entity = at;
    showing.offset.subVectors(source.point, at.position);
  }

  update(delta: number): void {
    const camera = this.#context.camera();
    const isCalm = this.#reducedMotion?.matches ?? false;
    const effects = this.#effects;
    const showings = this.#showings;
    const emitters = this.#emitters;
    if (camera && (this.#active > 0 || this.#hasLoops)) this.#context.object.worldToLocal(camera.getWorldPosition(eye));
    for (let index = 0; index < effects.length; index++) effects[index].advance(delta);
    for (let index = 0; index < this.#active; index++) {
      const showing = showings[index];
      if (showing.hasBegun) this.#continue(showing, delta);
      else this.#begin(showing, isCalm);
      if (showing.secondsLeft > 0) continue;
      showing.entity = undefined;
      showings[index--] = showings[--this.#active];
      showings[this.#active] = showing;
    }
    for (let index = emitters.length - 1; index >= 0; index--) {
      if (!this.#runEmitter(emitters[index], delta, isCalm)) emitters.splice(index, 1);
    }
    for (let index = 0; index < effects.length; index++) effects[index].show();
    this.#flashes?.update(delta);
    this.#shake.update(delta, camera);
  }

  #begin(showing: Showing, isCalm: boolean): void {
    const { effect, stream } = showing;
    const { source } = stream;
    const { flash, shake, volume, duration = 1 } = effect.parts;
    if (showing.isAtCamera) source.point.copy(eye);
    showing.hasBegun = true;
    showing.secondsLeft = effect.trails ? duration : 0;
    stream.start(effect);
    for (const particles of effect.particles) {
      particles.spawn(source, particles.count, 0);
      if (particles.rate > 0) showing.secondsLeft = duration;
    }
    effect.decals?.place(source);
    effect.drawBeam(source, showing.length);
    const distance = source.point.distanceTo(eye);
    if (flash && !isCalm) this.#flashes?.start(flash, source);
    if (shake && !isCalm) this.#shake.start(shake, distance, source.scale);
    if (!effect.sound || distance > EARSHOT) return;
    const { object, playSound } = this.#context;
    playSound(effect.sound, { volume, at: showing.isAtCamera ? undefined : object.localToWorld(source.point.clone()) });
  }

  #continue(showing: Showing, delta: number): void {
    const { entity, stream } = showing;
    if (entity && !entity.removed) {
      stream.source.point.addVectors((this.#context.objectOf(entity) ?? entity).position, showing.offset);
    }
    stream.run(showing.effect, Math.min(delta, showing.secondsLeft));
    showing.secondsLeft -= delta;
  }

  /** Tells whether it goes on. One whose `when` throws would do so in every frame, and must not end the other effects. */
  #runEmitter(emitter: RunningEmitter, delta: number, isCalm: boolean): boolean {
    try {
      emitter.update(delta, isCalm, eye);
      return !emitter.entity.removed;
    } catch (error) {
      emitter.stop();
      const problem = error instanceof Error ? error.message : String(error);
      this.#context.warn({ code: "bad-view", message: `Cannot run an emitter of ${emitter.entity.type}: ${problem}` });
      return false;
    }
  }

  #findEmitters(entity: Entity): void {
    for (const effect of this.#effects) {
      for (const rule of effect.parts.emitters) {
        if (entity.isA(rule.definition)) this.#emitters.push(new RunningEmitter(entity, effect, rule, this.#context));
      }
    }
  }
}

const showEffects: SystemView = async (context) => {
  const { world, scope } = context;
  const images = new Map<string, Promise<Texture>>();
  const loadImage = (name: string): Promise<Texture> => {
    if (!images.has(name)) {
      const painted = paintImage(name);
      images.set(name, painted ? Promise.resolve(scope.own(painted)) : context.loadTexture(name));
    }
    return images.get(name)!;
  };
  const events = world.eventTypes.filter((event) => PARTS.has(event));
  const effects = await Promise.all(events.map((event) => EffectRenderer.load(PARTS.get(event)!, context, loadImage)));
  const view = new EffectsView(context, effects);
  for (const [index, event] of events.entries()) {
    scope.own(world.on(event, (emitted) => view.add(effects[index], emitted as Emitted<Required<EffectValue>>)));
  }
  return view;
};

export default showEffects;
