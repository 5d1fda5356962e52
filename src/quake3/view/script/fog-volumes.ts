import { DataTexture, FloatType, RGBAFormat } from "three";
import type { Bsp, BspFog } from "../../formats/bsp.js";
import type { ShaderSpec } from "../../formats/shader-spec.js";
import { toWorld, UNITS_PER_METRE } from "../../../level/map-units.js";

export type FogLook = NonNullable<ShaderSpec["fog"]>;

/** What every device takes as a texture's height. Faces in further volumes are clear. */
export const MOST_FOG_VOLUMES = 2047;

/** A row for each volume, after one for clear air: its colour and density, then its surface's plane. */
export function createFogTexture(bsp: Bsp, looks: ReadonlyMap<number, FogLook>): DataTexture {
  const rows = Math.min(bsp.fogs.length, MOST_FOG_VOLUMES) + 1;
  const data = new Float32Array(rows * 8);
  for (const [index, { color, opaqueAt }] of looks) {
    data.set([...color, UNITS_PER_METRE / opaqueAt, ...surfaceOf(bsp, bsp.fogs[index])], (index + 1) * 8);
  }
  const texture = new DataTexture(data, 2, rows, RGBAFormat, FloatType);
  texture.needsUpdate = true;
  return texture;
}

/** A plane that gives a point's depth in the fog. Fog without a surface is everywhere. */
export function surfaceOf({ brushes, brushSides, planes }: Bsp, { brush, visibleSide }: BspFog): number[] {
  if (brush < 0 || visibleSide < 0 || visibleSide >= brushes[brush].sideCount) return [0, 0, 0, 1];
  const plane = brushSides[(brushes[brush].firstSide + visibleSide) * 2] * 4;
  const inwards = toWorld(planes[plane], planes[plane + 1], planes[plane + 2]).multiplyScalar(-UNITS_PER_METRE);
  return [...inwards.toArray(), planes[plane + 3] / UNITS_PER_METRE];
}

const VARYINGS = /* glsl */ `
flat varying vec4 vFogLook;
varying vec3 vFogReach; // How deep the point and the eye are in the fog, and how far apart.
`;

export const FOG_VOLUME_VERTEX = /* glsl */ `
uniform highp sampler2D fogVolumes;
attribute float fogVolume;
${VARYINGS}
void enterFog(vec3 levelPoint, float viewDepth) {
  vec4 surface = texelFetch(fogVolumes, ivec2(1, fogVolume), 0);
  vec4 levelEye = worldToLevel * vec4(cameraPosition, 1.0);
  vFogLook = texelFetch(fogVolumes, ivec2(0, fogVolume), 0);
  vFogReach = vec3(dot(surface, vec4(levelPoint, 1.0)), dot(surface, levelEye), viewDepth * length(worldToLevel[0].xyz));
}
`;

/** For a model, which is in one volume as a whole. The surface and the point are in the camera's space. */
export const MODEL_FOG_VERTEX = /* glsl */ `
uniform vec4 fogLook, fogSurface;
${VARYINGS}
void enterFog(vec3 viewPoint) {
  vFogLook = fogLook;
  vFogReach = vec3(dot(fogSurface, vec4(viewPoint, 1.0)), fogSurface.w, -viewPoint.z);
}
`;

export const FOG_VOLUME_FRAGMENT = /* glsl */ `
${VARYINGS}
float fogAmount() {
  float submerged = vFogReach.y >= 0.0 ? 1.0 : max(vFogReach.x, 0.0) / (max(vFogReach.x, 0.0) - vFogReach.y);
  return sqrt(saturate(vFogReach.z * submerged * vFogLook.a));
}
`;
