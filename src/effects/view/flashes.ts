import { type Object3D, PointLight } from "three";
import type { SystemViewContext } from "../../world/public.js";
import type { FlashSpec } from "../effect-spec.js";
import type { Source } from "./source.js";

/** A level has only a few slots for lights, and the game's own need some. */
const MOST_FLASHES = 4;
/** In metres. A light on a surface would only graze it. */
const STAND_OFF = 0.4;

/** Gives a light a flash's place, colour and reach. Gives the intensity at its peak. */
export function aimLight(light: PointLight, spec: FlashSpec, source: Source, space: Object3D): number {
  const { color = 0xffffff, intensity = 10, radius = 8 } = spec;
  const { point, direction, scale } = source;
  space.localToWorld(light.position.copy(point).addScaledVector(direction, (STAND_OFF * scale * radius) / 5));
  light.color.set(color);
  light.distance = radius * scale;
  return intensity * scale * scale;
}

/** A few lights that flashes take in turn. They stay out of the scene, where each would change every lit program. */
export class Flashes {
  readonly #space: Object3D;
  readonly #flashes = Array.from({ length: MOST_FLASHES }, () => {
    return { light: new PointLight(0, 0), peak: 0, life: 1, left: 0 };
  });

  constructor({ object, levelView, scope }: SystemViewContext) {
    this.#space = object;
    for (const { light } of this.#flashes) scope.own(levelView.addLight(light));
  }

  start(spec: FlashSpec, source: Source): void {
    let flash = this.#flashes[0];
    for (const other of this.#flashes) if (other.left < flash.left) flash = other;
    flash.peak = flash.light.intensity = aimLight(flash.light, spec, source, this.#space);
    flash.left = flash.life = spec.life ?? 0.2;
  }

  update(delta: number): void {
    for (let index = 0; index < MOST_FLASHES; index++) {
      const flash = this.#flashes[index];
      if (flash.light.intensity === 0) continue;
      flash.light.intensity = flash.peak * (flash.left / flash.life) ** 2;
      flash.left = Math.max(0, flash.left - delta);
    }
  }
}
