import {
  CustomBlending,
  DstColorFactor,
  type IUniform,
  OneFactor,
  ShaderMaterial,
  type ShaderMaterialParameters,
  type Texture,
  UniformsLib,
  UniformsUtils,
  ZeroFactor,
} from "three";
import type { SharedUniforms } from "./script/script-host.js";
import { defineOutput } from "./script/script-material.js";
import { FRAGMENT_SHADER, VERTEX_SHADER } from "./surface-shader.js";

export type Pass = "opaque" | "cutout" | "sky" | "multiply" | "alpha" | "add";

const BLENDED: ShaderMaterialParameters = { transparent: true, depthWrite: false };
const KEEP_ALPHA: ShaderMaterialParameters = {
  blending: CustomBlending,
  blendSrcAlpha: ZeroFactor,
  blendDstAlpha: OneFactor,
};

const PASS_SETTINGS: Record<Pass, ShaderMaterialParameters> = {
  opaque: {},
  cutout: {},
  sky: {},
  multiply: { ...BLENDED, ...KEEP_ALPHA, blendSrc: DstColorFactor, blendDst: ZeroFactor, toneMapped: false },
  alpha: BLENDED,
  add: { ...BLENDED, ...KEEP_ALPHA, blendSrc: OneFactor, blendDst: OneFactor },
};

export interface SurfaceMaterialOptions {
  pass: Pass;
  /** Whether to win the depth test against a face in the same plane. */
  decal: boolean;
  layers: Texture;
  lightmaps: Texture;
  /** Whether the faces may lie in fog. */
  fogged: boolean;
  dynamicLights: boolean;
  /** The uniforms of the images beside one texture. */
  maps?: Record<string, IUniform>;
  shared: SharedUniforms;
}

export function isBlended(pass: Pass): boolean {
  return PASS_SETTINGS[pass].transparent === true;
}

/** A material for faces that are one layer of a texture array, times their light. */
export function createSurfaceMaterial(options: SurfaceMaterialOptions): ShaderMaterial {
  const { pass, decal, layers, lightmaps, fogged, dynamicLights, maps, shared } = options;
  const material = new ShaderMaterial({
    name: pass,
    defines: {
      [pass.toUpperCase()]: "",
      FOG_VOLUMES: fogged,
      SURFACE_MAPS: maps !== undefined,
      DYNAMIC_LIGHTS: false,
    },
    vertexShader: VERTEX_SHADER,
    fragmentShader: FRAGMENT_SHADER,
    uniforms: {
      ...UniformsUtils.clone(UniformsLib.fog),
      layers: { value: layers },
      lightmaps: { value: lightmaps },
      ...maps,
      ...shared,
    },
    fog: true,
    clipping: true,
    polygonOffset: decal,
    polygonOffsetFactor: -1,
    polygonOffsetUnits: -2,
    ...PASS_SETTINGS[pass],
  });
  material.userData.takesLights = dynamicLights && pass !== "sky";
  material.onBeforeCompile = defineOutput;
  return material;
}
