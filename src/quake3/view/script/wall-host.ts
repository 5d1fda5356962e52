import type { Texture } from "three";
import type { ScriptHost } from "./script-host.js";

/**
 * Every highlight on a wall is the reflection of one point, in map units. It was fitted to the engine's pictures of a
 * room of such walls, which it then matches to 3 levels of 255.
 */
const HIGHLIGHT_SOURCE = "vec3(-960.0, 1981.0, 98.0)";

/** For the faces of a `VertexBuffer`. `fogged` says whether any of them lies in fog. */
export function wallHost(lightmaps: Texture, fogged: boolean): ScriptHost {
  return {
    uniforms: { lightmaps: { value: lightmaps } },
    vertexDeclarations: /* glsl */ `
      attribute vec4 lookup; // The lightmap's coordinates in the atlas, and then as the map has them.
      attribute vec4 light;
      varying vec2 vAtlasCoords;
      varying vec3 vStandInLight;`,
    vertex: /* glsl */ `
      vertexColor = light;
      diffuseLight = light.rgb;
      towardsLight = unitOrZero(fromMapAxes(${HIGHLIGHT_SOURCE}) / UNITS_PER_METRE - point);
      lightmapCoords = lookup.zw;
      vAtlasCoords = abs(lookup.xy);
      vStandInLight = lookup.x < 0.0 ? light.rgb : vec3(1.0);`,
    fragmentDeclarations: /* glsl */ `
      uniform sampler2D lightmaps;
      varying vec2 vAtlasCoords;
      varying vec3 vStandInLight;`,
    lightmap: "vec4(texture(lightmaps, vAtlasCoords).rgb * vStandInLight, 1.0)",
    dynamicLights: true,
    fogged,
    sprites: true,
    woundForSides: true,
  };
}
