import { DYNAMIC_LIGHT_CHUNK } from "./lights/light-slots.js";
import { PROJECT_VERTEX } from "./project-vertex.js";
import { FOG_VOLUME_FRAGMENT, FOG_VOLUME_VERTEX } from "./script/fog-volumes.js";
import { SURFACE_MAPS_CHUNK } from "./surface-maps.js";

// One source for every plain surface. The material defines the name of its pass, such as CUTOUT.

export const VERTEX_SHADER = /* glsl */ `
#include <common>
#include <fog_pars_vertex>
#include <logdepthbuf_pars_vertex>
#include <clipping_planes_pars_vertex>

attribute vec4 lookup; // The lightmap's coordinates, and the texture's layer.
attribute vec4 light; // A tint, and whether dynamic lights reach it.
uniform mat4 worldToLevel;
#ifdef FOG_VOLUMES
  ${FOG_VOLUME_VERTEX}
#endif
#if defined(DYNAMIC_LIGHTS) || defined(SURFACE_MAPS)
  varying vec3 vLevelPoint, vLevelFacing;
#endif
varying vec4 vCoords;
varying vec3 vLight;
flat varying float vLayer;

void main() {
  vec4 mvPosition = modelViewMatrix * vec4(position, 1.0);
  vCoords = vec4(uv, lookup.xy);
  vLayer = lookup.z;
  vLight = light.rgb;
  vec3 levelPoint = mat4x3(worldToLevel) * vec4(mat4x3(modelMatrix) * vec4(position, 1.0), 1.0);
  #if defined(DYNAMIC_LIGHTS) || defined(SURFACE_MAPS)
    vLevelPoint = levelPoint;
    vLevelFacing = mat3(worldToLevel) * (mat3(modelMatrix) * normal) * light.a;
  #endif
  #ifdef FOG_VOLUMES
    enterFog(levelPoint, -mvPosition.z);
  #endif

  #ifdef SKY
    // The sky has no light, so vLight carries the direction from the eye, in the level's own axes.
    vLight = isOrthographic ? -inverse(modelViewMatrix)[2].xyz : inverse(mat3(modelViewMatrix)) * mvPosition.xyz;
  #endif

  ${PROJECT_VERTEX}
  #include <logdepthbuf_vertex>
  #include <clipping_planes_vertex>
  #include <fog_vertex>
}
`;

export const FRAGMENT_SHADER = /* glsl */ `
#include <common>
#include <fog_pars_fragment>
#include <logdepthbuf_pars_fragment>
#include <clipping_planes_pars_fragment>

// Fog must fade these to the colour that leaves the picture as it is.
#if defined(ADD)
  #define fogColor vec3(0.0)
  #define volumeColor fogColor
#elif defined(MULTIPLY)
  #define fogColor vec3(1.0)
  #define volumeColor fogColor
#else
  #define volumeColor vFogLook.rgb
#endif
#ifdef FOG_VOLUMES
  ${FOG_VOLUME_FRAGMENT}
#endif
#ifdef DYNAMIC_LIGHTS
  ${DYNAMIC_LIGHT_CHUNK}
#endif
#if defined(DYNAMIC_LIGHTS) || defined(SURFACE_MAPS)
  varying vec3 vLevelPoint, vLevelFacing;
#endif
#ifdef SURFACE_MAPS
  ${SURFACE_MAPS_CHUNK}
#endif
uniform sampler2DArray layers;
uniform sampler2D lightmaps;
varying vec4 vCoords;
varying vec3 vLight;
flat varying float vLayer;

// In gamma space, where Quake combines its colours.
vec4 surfaceColor() {
  #ifdef SKY
    // A dome that flattens towards the horizon, mirrored below it.
    vec3 direction = normalize(vLight);
    vec2 dome = direction.xz / (abs(direction.y) + 0.5);
    return texture(layers, vec3(dome * vCoords.xy, vLayer));
  #else
    vec4 color = texture(layers, vec3(vCoords.xy, vLayer));
    vec3 light = texture(lightmaps, vCoords.zw).rgb * vLight;
    #if defined(SURFACE_MAPS)
      return vec4(withMaps(color.rgb, light, vCoords.xy, vLevelPoint, vLevelFacing), color.a);
    #elif defined(DYNAMIC_LIGHTS)
      light = withLight(light, dynamicLight(vLevelPoint, vLevelFacing));
    #endif
    return vec4(color.rgb * light, color.a);
  #endif
}

void main() {
  vec4 diffuseColor = surfaceColor();
  #include <clipping_planes_fragment>
  #include <logdepthbuf_fragment>
  #ifdef CUTOUT
    if (diffuseColor.a < 0.5) discard;
  #endif
  #if defined(FOG_VOLUMES) && !defined(SKY)
    diffuseColor.rgb = mix(diffuseColor.rgb, volumeColor, fogAmount());
  #endif
  #ifndef ALPHA
    diffuseColor.a = 1.0;
  #endif

  #if defined(SRGB_OUTPUT) && !defined(TONE_MAPPING)
    // Decoding and encoding again would change nothing.
    gl_FragColor = diffuseColor;
  #else
    gl_FragColor = sRGBTransferEOTF(diffuseColor);
    #include <tonemapping_fragment>
    #include <colorspace_fragment>
  #endif
  #include <fog_fragment>
}
`;
