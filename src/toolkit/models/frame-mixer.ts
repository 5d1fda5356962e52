import type { Material, Mesh } from "three";

/** A clip needs two, and each fade that is under way two more. */
const SLOTS = 8;

const DECLARATIONS = /* glsl */ `
#include <morphtarget_pars_vertex>
#ifdef USE_MORPHTARGETS
  uniform int mixedFrameCount;
  uniform vec2 mixedFrames[${SLOTS}]; // A frame's number and its weight.

  vec3 mixFrames(vec3 stored, int part) {
    vec3 mixed = stored * morphTargetBaseInfluence;
    for (int slot = 0; slot < mixedFrameCount; slot++) {
      mixed += getMorph(gl_VertexID, int(mixedFrames[slot].x), part).xyz * mixedFrames[slot].y;
    }
    return mixed;
  }
#endif
`;

const POSITION = /* glsl */ `
#ifdef USE_MORPHTARGETS
  transformed = mixFrames(transformed, 0);
#endif
`;

const NORMAL = /* glsl */ `
#ifdef USE_MORPHNORMALS
  objectNormal = mixFrames(objectNormal, 1);
#endif
`;

/**
 * Makes one mesh's material read only the frames in use. three.js would visit every morph target for every vertex,
 * and a player has two hundred. Shadows, rays and other materials still find the same pose in three.js's own way.
 */
export function mixOnlyFramesInUse(material: Material): void {
  const uniforms = { mixedFrameCount: { value: 0 }, mixedFrames: { value: new Float32Array(SLOTS * 2) } };
  const key = `mixed-frames ${material.customProgramCacheKey()}`;
  const beforeCompile = material.onBeforeCompile.bind(material);
  const beforeRender = material.onBeforeRender.bind(material);

  material.customProgramCacheKey = () => key;
  material.onBeforeCompile = (program, renderer) => {
    beforeCompile(program, renderer);
    Object.assign(program.uniforms, uniforms);
    program.vertexShader = program.vertexShader
      .replace("#include <morphtarget_pars_vertex>", DECLARATIONS)
      .replace("#include <morphtarget_vertex>", POSITION)
      .replace("#include <morphnormal_vertex>", NORMAL);
  };
  material.onBeforeRender = (renderer, scene, camera, geometry, mesh, group) => {
    beforeRender(renderer, scene, camera, geometry, mesh, group);
    uniforms.mixedFrameCount.value = listFrames((mesh as Mesh).morphTargetInfluences ?? [], uniforms.mixedFrames.value);
  };
}

/** Fills `slots` with the frames that have weight, and counts them. Where there are too many, the lightest give way. */
export function listFrames(weights: readonly number[], slots: Float32Array): number {
  let count = 0;
  for (let frame = 0; frame < weights.length; frame++) {
    if (weights[frame] === 0) continue;
    const isFull = count * 2 === slots.length;
    const at = isFull ? lightestOf(slots) : count++ * 2;
    const held = isFull ? slots[at + 1] : 0;
    if (!isFull || weights[frame] > held) slots[at] = frame;
    // The weights must keep their sum, or the model would shrink.
    slots[at + 1] = held + weights[frame];
  }
  return count;
}

function lightestOf(slots: Float32Array): number {
  let lightest = 0;
  for (let at = 2; at < slots.length; at += 2) if (slots[at + 1] < slots[lightest + 1]) lightest = at;
  return lightest;
}
