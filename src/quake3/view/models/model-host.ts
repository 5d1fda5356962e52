import { SURFACE_LIGHT_CHUNK } from "../lights/surface-light.js";
import type { ScriptHost } from "../script/script-host.js";

const DECLARATIONS = /* glsl */ `
#include <morphtarget_pars_vertex>
uniform vec4 tint;
`;

const POSE = /* glsl */ `
vec3 transformed = point, objectNormal = facing;
#include <morphnormal_vertex>
#include <morphtarget_vertex>
point = transformed;
facing = objectNormal;
// A model's geometry counts rows upwards, for three.js's materials.
baseCoords.y = 1.0 - baseCoords.y;
entityColor = tint;
`;

const LIGHT_DECLARATIONS = /* glsl */ `
// The chunk has functions for pixels too. They are never called here, but must compile.
#define dFdx(value) (value)
#define dFdy(value) (value)
#include <lights_pars_begin>
${SURFACE_LIGHT_CHUNK}

// What a white MeshLambertMaterial would show, in linear light. Both arguments are in the camera's space.
vec3 mattLight(vec3 place, vec3 outwards) {
  vec3 sum = ambientLightColor;
  IncidentLight arriving;
  #if NUM_HEMI_LIGHTS > 0
    for (int i = 0; i < NUM_HEMI_LIGHTS; i++) sum += getHemisphereLightIrradiance(hemisphereLights[i], outwards);
  #endif
  #if NUM_DIR_LIGHTS > 0
    for (int i = 0; i < NUM_DIR_LIGHTS; i++) {
      getDirectionalLightInfo(directionalLights[i], arriving);
      sum += arriving.color * saturate(dot(outwards, arriving.direction));
    }
  #endif
  #if NUM_POINT_LIGHTS > 0
    for (int i = 0; i < NUM_POINT_LIGHTS; i++) {
      getPointLightInfo(pointLights[i], place, arriving);
      sum += arriving.color * saturate(dot(outwards, arriving.direction));
    }
  #endif
  #if NUM_SPOT_LIGHTS > 0
    for (int i = 0; i < NUM_SPOT_LIGHTS; i++) {
      getSpotLightInfo(spotLights[i], place, arriving);
      sum += arriving.color * saturate(dot(outwards, arriving.direction));
    }
  #endif
  vec3 grid = gridAmbient + gridDirected * saturate(dot(outwards, gridDirection));
  return sum / PI + grid + dynamicLight(place, outwards);
}
`;

/** A sprite's normal holds its size, and the sprite will face the camera. */
const light = (sprites: boolean): string => /* glsl */ `
vec3 outwards = ${sprites ? "vec3(0.0, 0.0, 1.0)" : "unitOrZero(normalMatrix * facing)"};
vec3 matt = mattLight((modelViewMatrix * vec4(point, 1.0)).xyz, outwards);
diffuseLight = mix(1.055 * pow(matt, vec3(1.0 / 2.4)) - 0.055, matt * 12.92, lessThan(matt, vec3(0.0031308)));
if (gridDirection != vec3(0.0)) towardsLight = unitOrZero(viewToObject * gridDirection);
`;

/** Fits a script to an MD3's surface: its frames, its model's `tint`, and if `lit`, the scene's and the level's light. */
export function modelHost({ lit, sprites }: { lit: boolean; sprites: boolean }): ScriptHost {
  return {
    sprites,
    foggedAsModel: true,
    vertexDeclarations: lit ? DECLARATIONS + LIGHT_DECLARATIONS : DECLARATIONS,
    vertex: [POSE, sprites ? "" : "facing = unitOrZero(facing);", lit ? light(sprites) : ""].join("\n"),
  };
}
