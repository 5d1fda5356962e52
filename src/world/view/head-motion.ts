import { MathUtils } from "three";
import type { Entity } from "../world.js";

/** In steps a second, at full speed. */
const STEP_RATE = 3;
/** How fast the bob swells and fades, per second. */
const BOB_EASING = 8;
const DIP_SECONDS = 0.35;
/** A landing at this many metres a second dips the head all the way. */
const HARD_LANDING = 14;

/** The `headBob` and `landingDip` of an entity's `movement`. They rest while the user asks for reduced motion. */
export class HeadMotion {
  readonly #entity: Entity;
  readonly #movement: Entity["movement"];
  readonly #reducedMotion: { readonly matches: boolean } | undefined;
  #steps = 0;
  #swell = 0;
  #dipDepth = 0;
  /** From 0 at a landing to 1 when the head is up again. */
  #dipProgress = 1;
  #before = 0;
  #now = 0;

  constructor(entity: Entity) {
    this.#entity = entity;
    this.#movement = entity.movement;
    this.#reducedMotion = globalThis.matchMedia?.("(prefers-reduced-motion: reduce)");
  }

  afterTick(): void {
    const { headBob, landingDip, speed } = this.#movement;
    if (headBob === 0 && landingDip === 0) return;
    const { velocity, onGround, landingSpeed, world } = this.#entity;
    const step = 1 / world.manager.tickRate;
    const pace = onGround && speed > 0 ? Math.hypot(velocity.x, velocity.z) / speed : 0;
    this.#steps += Math.sqrt(pace) * STEP_RATE * step;
    this.#swell = MathUtils.damp(this.#swell, Math.min(1, pace), BOB_EASING, step);
    if (landingSpeed > 0 && this.#dipProgress === 1) {
      this.#dipDepth = landingDip * Math.min(1, landingSpeed / HARD_LANDING);
      this.#dipProgress = 0;
    }
    this.#dipProgress = Math.min(1, this.#dipProgress + step / DIP_SECONDS);

    const bob = headBob * this.#swell * Math.sin(this.#steps * 2 * Math.PI);
    // The head sinks quickly, and comes up slowly.
    const dip = this.#dipDepth * Math.sin(Math.sqrt(this.#dipProgress) * Math.PI);
    this.#before = this.#now;
    this.#now = this.#reducedMotion?.matches ? 0 : bob - dip;
  }

  /** How far the eye is raised, `alpha` of the way through the last tick. */
  offset(alpha: number): number {
    return MathUtils.lerp(this.#before, this.#now, alpha);
  }
}
