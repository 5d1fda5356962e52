import type { Triple } from "./bsp.js";

/** What a shader script asks to be drawn, with every default filled in. Lengths are in map units. */
export interface ShaderSpec {
  name: string;
  stages: StageSpec[];
  /** The side that is left out. */
  cull: "back" | "front" | "none";
  /** Lower values are drawn first. See `SORT`. */
  sort: number;
  polygonOffset: boolean;
  mipmaps: boolean;
  deforms: Deform[];
  /** The stages of a sky are its cloud layers. */
  sky?: { box: string | undefined; cloudHeight: number };
  fog?: { color: Triple; opaqueAt: number };
  /** Shows a mirror's or a camera's picture beneath its stages. */
  portal: boolean;
  /** From `surfaceparm nodlight`. */
  ignoresDynamicLights: boolean;
}

export interface StageSpec {
  source: StageSource;
  /** Undefined where the stage replaces what is behind it. */
  blend: { source: BlendFactor; target: BlendFactor } | undefined;
  color: ColorSource;
  alpha: AlphaSource;
  coords: CoordSource;
  coordChanges: CoordChange[];
  alphaTest: "gt0" | "lt128" | "ge128" | undefined;
  depthTest: "lequal" | "equal";
  depthWrite: boolean;
}

export type StageSource =
  /** One image, or an animation's frames at `rate` a second. */
  { type: "images"; names: string[]; rate: number; clamp: boolean } | { type: "lightmap" } | { type: "white" };

export type BlendFactor =
  | "zero"
  | "one"
  | "src_color"
  | "one_minus_src_color"
  | "dst_color"
  | "one_minus_dst_color"
  | "src_alpha"
  | "one_minus_src_alpha"
  | "dst_alpha"
  | "one_minus_dst_alpha"
  | "src_alpha_saturate";

export interface Wave {
  form: "sin" | "triangle" | "square" | "sawtooth" | "inversesawtooth" | "noise";
  base: number;
  amplitude: number;
  phase: number;
  frequency: number;
}

export type ColorSource =
  | { type: "constant"; color: Triple }
  | { type: "wave"; wave: Wave }
  | { type: "vertex" | "oneMinusVertex" | "entity" | "oneMinusEntity" | "lightingDiffuse" };

export type AlphaSource =
  | { type: "constant"; alpha: number }
  | { type: "wave"; wave: Wave }
  | { type: "portal"; range: number }
  | { type: "vertex" | "oneMinusVertex" | "entity" | "oneMinusEntity" | "lightingSpecular" };

export type CoordSource = { type: "base" | "lightmap" | "environment" } | { type: "vector"; s: Triple; t: Triple };

export type CoordChange =
  | { type: "scroll" | "scale"; s: number; t: number }
  | { type: "rotate"; degreesPerSecond: number }
  | { type: "stretch" | "turb"; wave: Wave }
  | { type: "transform"; matrix: [number, number, number, number]; offset: [number, number] };

export type Deform =
  | { type: "wave"; spread: number; wave: Wave }
  | { type: "normal"; amplitude: number; frequency: number }
  | { type: "bulge"; width: number; height: number; speed: number }
  | { type: "move"; direction: Triple; wave: Wave }
  | { type: "autosprite" | "autosprite2" }
  /** No script asks for this. It spreads the corners of a billboard. */
  | { type: "flare" };

/** The values of `sort`'s names, and the places between them that scripts without a `sort` take. */
export const SORT = {
  portal: 1,
  sky: 2,
  opaque: 3,
  decal: 4,
  seeThrough: 5,
  banner: 6,
  underwater: 8,
  additive: 9,
  nearest: 16,
} as const;
