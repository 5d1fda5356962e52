import {
  CustomBlending,
  DstColorFactor,
  OneFactor,
  ShaderMaterial,
  SRGBColorSpace,
  UniformsLib,
  UniformsUtils,
  ZeroFactor,
  type ShaderMaterialParameters,
  type Texture,
  type WebGLProgramParametersWithUniforms,
} from "three";
import { FRAGMENT_SHADER, VERTEX_SHADER } from "./surface-shader.js";

/** In the order drawn. The sky comes after the walls, so that only what shows of it is shaded. */
export const PASSES = ["opaque", "cutout", "sky", "multiply", "alpha", "add"] as const;

export type Pass = (typeof PASSES)[number];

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
}

export function isBlended(pass: Pass): boolean {
  return PASS_SETTINGS[pass].transparent === true;
}

/** A material for faces that are one layer of a texture array, times their light. */
export function createSurfaceMaterial({ pass, decal, layers, lightmaps }: SurfaceMaterialOptions): ShaderMaterial {
  const material = new ShaderMaterial({
    name: pass,
    defines: { [pass.toUpperCase()]: "" },
    vertexShader: VERTEX_SHADER,
    fragmentShader: FRAGMENT_SHADER,
    uniforms: { ...UniformsUtils.clone(UniformsLib.fog), layers: { value: layers }, lightmaps: { value: lightmaps } },
    fog: true,
    clipping: true,
    polygonOffset: decal,
    polygonOffsetFactor: -1,
    polygonOffsetUnits: -2,
    ...PASS_SETTINGS[pass],
  });
  material.onBeforeCompile = defineOutput;
  return material;
}

function defineOutput(program: WebGLProgramParametersWithUniforms): void {
  if (program.outputColorSpace !== SRGBColorSpace) return;
  program.fragmentShader = `#define SRGB_OUTPUT\n${program.fragmentShader}`;
}
