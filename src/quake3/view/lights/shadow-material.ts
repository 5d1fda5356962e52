// Draws a mesh's distance from a light. three.js compiles its own materials again for each count of morph targets, which
// a raw one escapes: so one program serves the level and rigid meshes, and one more every MD3.
import { DoubleSide, GLSL3, type IUniform, type Mesh, NoBlending, RawShaderMaterial } from "three";
import { ENCODE_DISTANCE } from "./shadow-chunk.js";

/** A shadow follows this many of a mesh's morph targets: those with the most influence. */
const MORPHS = 4;

const VERTEX_SHADER = /* glsl */ `
precision highp float;
uniform mat4 projectionMatrix, modelViewMatrix;
in vec3 position;
out float vAhead;
#ifdef USE_SKINNING
  in vec4 skinIndex, skinWeight;
#endif
#include <skinning_pars_vertex>
#ifdef INSTANCED
  in mat4 instanceMatrix;
#endif
#ifdef MORPHED
  uniform highp sampler2DArray morphTargetsTexture;
  uniform ivec2 morphTargetsTextureSize;
  uniform int morphStride, morphs[${MORPHS}];
  uniform float baseWeight, morphWeights[${MORPHS}];
#endif

void main() {
  vec3 transformed = position;
  #ifdef MORPHED
    int texel = gl_VertexID * morphStride;
    ivec2 place = ivec2(texel % morphTargetsTextureSize.x, texel / morphTargetsTextureSize.x);
    transformed *= baseWeight;
    for (int slot = 0; slot < ${MORPHS}; slot++) {
      transformed += texelFetch(morphTargetsTexture, ivec3(place, morphs[slot]), 0).xyz * morphWeights[slot];
    }
  #endif
  #include <skinbase_vertex>
  #include <skinning_vertex>
  vec4 point = vec4(transformed, 1.0);
  #ifdef INSTANCED
    point = instanceMatrix * point;
  #endif
  point = modelViewMatrix * point;
  vAhead = -point.z;
  gl_Position = projectionMatrix * point;
}
`;

const FRAGMENT_SHADER = /* glsl */ `
precision highp float;
precision highp int;
uniform float range;
in float vAhead;
out vec4 color;
${ENCODE_DISTANCE}
void main() { color = encodeDistance(vAhead / range); }
`;

/** Meshes with equal defines share a program. */
export function shadowDefines(mesh: Mesh): Record<string, boolean> {
  const MORPHED = Boolean(mesh.geometry.morphAttributes.position?.length && mesh.morphTargetInfluences);
  return { USE_SKINNING: "isSkinnedMesh" in mesh, INSTANCED: "isInstancedMesh" in mesh, MORPHED };
}

/** For meshes like this one. `range` is how far the light reaches. */
export function createShadowMaterial(like: Mesh, range: IUniform<number>): RawShaderMaterial {
  const defines = shadowDefines(like);
  const uniforms = {
    range,
    morphStride: { value: 1 },
    morphs: { value: new Int32Array(MORPHS) },
    morphWeights: { value: new Float32Array(MORPHS) },
    baseWeight: { value: 1 },
  };
  const shaders = {
    vertexShader: VERTEX_SHADER,
    fragmentShader: FRAGMENT_SHADER,
    glslVersion: GLSL3,
    defines,
    uniforms,
  };
  const material = new RawShaderMaterial({ name: "shadow", ...shaders, side: DoubleSide, blending: NoBlending });
  if (!defines.MORPHED) return material;

  material.onBeforeRender = (_renderer, _scene, _camera, { morphAttributes, morphTargetsRelative }, mesh) => {
    const weights = uniforms.morphWeights.value;
    pickStrongest((mesh as Mesh).morphTargetInfluences ?? [], uniforms.morphs.value, weights);
    uniforms.baseWeight.value = morphTargetsRelative ? 1 : weights.reduce((rest, weight) => rest - weight, 1);
    // three.js stores each vertex's normal and colour after its position.
    uniforms.morphStride.value = morphAttributes.color ? 3 : 1 + Number(Boolean(morphAttributes.normal));
    material.uniformsNeedUpdate = true;
  };
  return material;
}

function pickStrongest(influences: readonly number[], indices: Int32Array, weights: Float32Array): void {
  indices.fill(0);
  weights.fill(0);
  for (let index = 0; index < influences.length; index++) {
    if (influences[index] === 0) continue;
    let weakest = 0;
    for (let slot = 1; slot < MORPHS; slot++) if (Math.abs(weights[slot]) < Math.abs(weights[weakest])) weakest = slot;
    if (Math.abs(influences[index]) <= Math.abs(weights[weakest])) continue;
    indices[weakest] = index;
    weights[weakest] = influences[index];
  }
}
