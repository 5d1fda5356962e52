import { Matrix4, type IUniform } from "three";
import { LightSlots } from "../lights/light-slots.js";

/** What all of a view's materials read. Its owner keeps them up to date. */
export interface SharedUniforms extends Record<string, IUniform> {
  /** In seconds. */
  time: IUniform<number>;
  /** From the world to the space of the dynamic lights and fog volumes: the inverse of the view's `matrixWorld`. */
  worldToLevel: IUniform<Matrix4>;
}

export function createSharedUniforms(lights: Record<string, IUniform> = new LightSlots().uniforms): SharedUniforms {
  return { ...lights, time: { value: 0 }, worldToLevel: { value: new Matrix4() } };
}

/** Fits a script to the thing it is drawn on: a wall, a sky, a mirror or a model. The strings are GLSL. */
export interface ScriptHost {
  uniforms?: Record<string, IUniform>;
  vertexDeclarations?: string;
  /**
   * Runs before the deforms, and may change these. Places are in the object's space, in metres with Y up.
   * `vec3 point, facing, towardsLight, diffuseLight; vec2 baseCoords, lightmapCoords; vec4 vertexColor, entityColor`
   */
  vertex?: string;
  /** Runs after the deforms, with `mvPosition` and `gl_Position` set. */
  vertexEnd?: string;
  fragmentDeclarations?: string;
  /**
   * Statements that make the texture coordinates for each pixel, in place of the vertices'. They declare
   * `vec2 baseCoords`, and `vec3 mapPoint` (map units, Z up) for `tcMod turb`. They may discard.
   */
  pixelCoords?: string;
  /** A `vec3` in gamma space that the stages are laid over. The script then takes one solid pass. */
  beneath?: string;
  /** A `vec4` for `$lightmap`. White if absent. */
  lightmap?: string;
  /** Whether dynamic lights add to the lightmap and the vertex colours. */
  dynamicLights?: boolean;
  /** Whether vertices have a `fogLook` and a `fogSurface`. */
  fogged?: boolean;
  /** Whether the uniforms of a `SurfaceLight` give its fog instead. */
  foggedAsModel?: boolean;
  /** Whether `foldSprites` has prepared the geometry. If not, autosprites stay as they were modelled. */
  sprites?: boolean;
  /** Whether the triangles already face the sides that the script draws. A material's `side` would cost a program. */
  woundForSides?: boolean;
}
