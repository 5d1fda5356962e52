import type { Texture } from "three";
import type { ScriptHost } from "./script-host.js";

/** For the faces of a `VertexBuffer`. `fogVolumes` is given if any of them lies in fog. */
export function wallHost(lightmaps: Texture, fogVolumes: Texture | undefined): ScriptHost {
  return {
    uniforms: { lightmaps: { value: lightmaps }, fogVolumes: { value: fogVolumes } },
    vertexDeclarations: /* glsl */ `
      attribute vec4 lookup; // The lightmap's coordinates in the atlas, and then as the map has them.
      attribute vec4 light;
      varying vec2 vAtlasCoords;
      varying vec3 vStandInLight;`,
    vertex: /* glsl */ `
      vertexColor = light;
      diffuseLight = light.rgb;
      lightmapCoords = lookup.zw;
      vAtlasCoords = abs(lookup.xy);
      vStandInLight = lookup.x < 0.0 ? light.rgb : vec3(1.0);`,
    fragmentDeclarations: /* glsl */ `
      uniform sampler2D lightmaps;
      varying vec2 vAtlasCoords;
      varying vec3 vStandInLight;`,
    lightmap: "vec4(texture(lightmaps, vAtlasCoords).rgb * vStandInLight, 1.0)",
    dynamicLights: true,
    fogged: fogVolumes !== undefined,
    sprites: true,
  };
}
