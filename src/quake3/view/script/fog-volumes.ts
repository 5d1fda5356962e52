import type { Bsp, BspFog } from "../../formats/bsp.js";
import type { ShaderSpec } from "../../formats/shader-spec.js";
import { toWorld, UNITS_PER_METRE } from "../../../level/map-units.js";

export type FogLook = NonNullable<ShaderSpec["fog"]>;

/** Each model searches the volumes for its own. Faces in further volumes are clear. */
export const MOST_FOG_VOLUMES = 2047;

/** What a vertex in a volume holds: the fog's colour and density, and then its surface's plane. */
export function fogAttributesOf(bsp: Bsp, index: number, { color, opaqueAt }: FogLook): readonly number[] {
  return [...color, UNITS_PER_METRE / opaqueAt, ...surfaceOf(bsp, bsp.fogs[index])];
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

/** The vertices carry the fog's numbers, since a vertex shader that reads a texture is slow to compile. */
export const FOG_VOLUME_VERTEX = /* glsl */ `
attribute vec4 fogLook, fogSurface;
${VARYINGS}
void enterFog(vec3 levelPoint, float viewDepth) {
  vec4 levelEye = worldToLevel * vec4(cameraPosition, 1.0);
  vFogLook = fogLook;
  vFogReach = vec3(dot(fogSurface, vec4(levelPoint, 1.0)), dot(fogSurface, levelEye), viewDepth * length(worldToLevel[0].xyz));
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
  // The share of the line of sight that lies under the surface.
  float deeper = max(vFogReach.x, vFogReach.y), shallower = min(vFogReach.x, vFogReach.y);
  float submerged = shallower >= 0.0 ? 1.0 : max(deeper, 0.0) / (max(deeper, 0.0) - shallower);
  return sqrt(saturate(vFogReach.z * submerged * vFogLook.a));
}
`;
