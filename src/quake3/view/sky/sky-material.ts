import type { IUniform, ShaderMaterial } from "three";
import type { ShaderSpec } from "../../formats/shader-spec.js";
import type { ScriptHost } from "../script/script-host.js";
import { createScriptMaterials, type ScriptMaterialOptions } from "../script/script-material.js";
import type { SkyBox } from "./sky-box.js";
import { CLOUD_CHUNK, CUBE_CHUNK, SKY_BOX_CHUNK } from "./sky-chunks.js";

/** A sky's faces are only windows. What they show is endlessly far, behind all else and never beyond the far plane. */
const VERTEX_END = /* glsl */ `
  vSkyRay = isOrthographic ? -viewToObject[2] : point - eye;
  #ifdef USE_REVERSED_DEPTH_BUFFER
    gl_Position.z = gl_Position.w * 1e-7;
  #else
    gl_Position.z = gl_Position.w * 0.9999998;
  #endif
`;

/** The clouds' turbulence is that of a dome some 2048 map units away. */
const PIXEL_COORDS = /* glsl */ `
  CubePlace skyPlace = meetCube(vSkyRay);
  vec2 baseCoords = cloudCoords(skyPlace);
  vec3 mapPoint = toMapAxes(normalize(vSkyRay)) * 2048.0;
`;

export function skyBoxUniforms({ skyBox, skyLayers }: SkyBox): Record<keyof SkyBox, IUniform> {
  return { skyBox: { value: skyBox }, skyLayers: { value: skyLayers } };
}

/** Draws a sky in one pass: its box, or else black, and its stages over that as layers of cloud. */
export function createSkyMaterials(
  spec: ShaderSpec,
  box: SkyBox | undefined,
  { textures, shared, arrival }: ScriptMaterialOptions,
): ShaderMaterial[] {
  const host: ScriptHost = {
    uniforms: { cloudHeight: { value: spec.sky?.cloudHeight }, ...(box && skyBoxUniforms(box)) },
    vertexDeclarations: "varying vec3 vSkyRay;",
    vertexEnd: VERTEX_END,
    fragmentDeclarations: `varying vec3 vSkyRay; ${CUBE_CHUNK} ${CLOUD_CHUNK} ${box ? SKY_BOX_CHUNK : ""}`,
    pixelCoords: PIXEL_COORDS,
    beneath: box ? "skyBoxColor(skyPlace)" : "vec3(0.0)",
  };
  return createScriptMaterials({ ...spec, deforms: [], polygonOffset: false }, { textures, shared, arrival, host });
}
