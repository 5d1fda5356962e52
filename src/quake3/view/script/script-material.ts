import {
  BackSide,
  DoubleSide,
  EqualDepth,
  FrontSide,
  LessEqualDepth,
  MathUtils,
  ShaderMaterial,
  SRGBColorSpace,
  UniformsLib,
  UniformsUtils,
  type IUniform,
  type Texture,
  type WebGLProgramParametersWithUniforms,
} from "three";
import { SORT, type ShaderSpec } from "../../formats/shader-spec.js";
import { blankNameFor } from "./blank-images.js";
import { passBlending } from "./pass-blending.js";
import { type PassCode, writePassCode } from "./pass-code.js";
import { writePassShader } from "./pass-shader.js";
import { planPasses, type PassPlan } from "./plan-passes.js";
import type { ScriptHost, SharedUniforms } from "./script-host.js";
import type { ScriptTextures } from "./script-textures.js";
import type { SharedPrograms } from "./shared-programs.js";
import { spriteKindOf } from "./sprites.js";

const SIDES = { back: FrontSide, front: BackSide, none: DoubleSide };
const FOG_SURFACE: PassPlan = { kind: "over", stages: [], cutout: false, depthTest: "lequal", depthWrite: false };

export interface ScriptMaterialOptions {
  textures: Pick<ScriptTextures, "get">;
  shared: SharedUniforms;
  host?: ScriptHost;
  /** If given, the materials have no shaders until this writes them. */
  programs?: SharedPrograms;
  /** If given, the stages are blank until this tells that `textures` has their images. */
  arrival?: Promise<unknown>;
}

/** A material for each of a script's passes, mostly one. Draw the same triangles with each in turn. */
export function createScriptMaterials(spec: ShaderSpec, options: ScriptMaterialOptions): ShaderMaterial[] {
  const { host = {}, programs, arrival } = options;
  const passes = planPasses(spec.stages, host.beneath !== undefined);
  if (spec.fog && host.fogged && passes.at(0)?.kind !== "solid") passes.push(FOG_SURFACE);
  // From the first blended pass on, all must wait for the solid things behind them.
  const firstBlended = passes.findIndex((pass) => pass.kind !== "solid");

  return passes.map((pass, index) => {
    const code = writePassCode(spec, pass, host);
    const material = new ShaderMaterial({
      name: spec.name,
      // Even a pass that takes no lights says so, or three.js would give it a program apart from those that do.
      defines: { DYNAMIC_LIGHTS: false },
      uniforms: {
        ...UniformsUtils.clone(UniformsLib.fog),
        ...options.shared,
        ...host.uniforms,
        ...imageUniforms(spec, code, options, arrival !== undefined),
        parameters: code.parameters.toUniform(options.shared.time),
        ...(code.deformParameters.vectors > 0 && {
          deformParameters: code.deformParameters.toUniform(options.shared.time),
        }),
      },
      fog: true,
      clipping: true,
      side: host.sprites && spriteKindOf(spec) ? DoubleSide : SIDES[host.woundForSides ? "back" : spec.cull],
      forceSinglePass: true,
      transparent: spec.sort > SORT.banner || (firstBlended >= 0 && index >= firstBlended),
      depthWrite: pass.depthWrite,
      depthFunc: pass.depthTest === "equal" ? EqualDepth : LessEqualDepth,
      polygonOffset: spec.polygonOffset,
      polygonOffsetFactor: -1,
      polygonOffsetUnits: -2,
      ...passBlending(pass),
    });
    if (programs) programs.add(material, code);
    else Object.assign(material, writePassShader([code]));
    material.userData.takesLights = code.takesLights;
    material.onBeforeCompile = defineOutput;
    void arrival?.then(() => Object.assign(material.uniforms, imageUniforms(spec, code, options, false)));
    return material;
  });
}

/** Lets a shader skip decoding a colour that would only be encoded again. */
export function defineOutput(program: WebGLProgramParametersWithUniforms): void {
  if (program.outputColorSpace !== SRGBColorSpace) return;
  program.fragmentShader = `#define SRGB_OUTPUT\n${program.fragmentShader}`;
}

function imageUniforms(
  { mipmaps }: ShaderSpec,
  code: PassCode,
  { textures, shared }: ScriptMaterialOptions,
  isBlank: boolean,
) {
  const uniforms: Record<string, IUniform> = {};
  code.images.forEach((stage, index) => {
    const { source } = stage;
    if (source.type !== "images") return;
    const names = isBlank ? [blankNameFor(stage, index === 0 && code.pass.kind === "solid")] : source.names;
    const frames = names.map((name) => textures.get(name, { clamp: source.clamp, mipmaps }));
    uniforms[`map${index}`] = frames.length > 1 ? animation(frames, source.rate, shared.time) : { value: frames[0] };
    // No program reads this. It is for whoever uploads a material's textures ahead of time.
    if (frames.length > 1) uniforms[`frames${index}`] = { value: frames };
  });
  return uniforms;
}

function animation(frames: readonly Texture[], rate: number, time: IUniform<number>): IUniform<Texture> {
  return {
    get value() {
      return frames[MathUtils.euclideanModulo(Math.floor(time.value * rate), frames.length) || 0];
    },
  };
}
