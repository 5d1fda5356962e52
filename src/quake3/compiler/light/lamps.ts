import type { Triple } from "../../formats/bsp.js";

/** How light fades with distance. A "glow" is a piece of a surface, and fades as a "square" does. */
export const FALLOFFS = ["square", "glow", "inverse", "linear", "least"] as const;

/** A source of light at one place. All light is in the units that lightmaps store, where 64 shows a texture as it is. */
export interface Lamp {
  /** A "least" lamp does not fade or add: it raises what it sees to its power. */
  falloff: (typeof FALLOFFS)[number];
  position: Triple;
  /** From 0 to 1. */
  color: Triple;
  /** Negative for a lamp that darkens. */
  power: number;
  /** What is added to the distance, and then to its square, so that nothing next to the lamp is endlessly bright. */
  setback: number;
  softness: number;
  /** What a linear lamp loses in a unit. */
  fade: number;
  /** How much the angle at which its light falls counts, from 0 to 1. */
  slant: number;
  /** It is followed until it is this faint, as a share of the faintest light that a build follows. */
  share: number;
  /** Where a spot or a glow faces. */
  direction: Triple;
  /** The cosines at which a spot starts to fade and is gone. The second is -1 for a lamp that is no spot. */
  innerCone: number;
  outerCone: number;
}

export interface Sun {
  /** Towards it. */
  direction: Triple;
  light: Triple;
  /** The angle from its middle to its rim, in radians. */
  spread: number;
  slant: number;
}

/** A lamp that shines all around, but for what `given` says. */
export function createLamp(given: Pick<Lamp, "falloff" | "position" | "color" | "power"> & Partial<Lamp>): Lamp {
  const shape = { direction: [0, 0, 0] as Triple, innerCone: -1, outerCone: -1 };
  return { setback: 0, softness: 0, fade: 0, slant: 1, share: 1, ...shape, ...given };
}
