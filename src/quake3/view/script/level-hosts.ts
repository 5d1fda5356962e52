import type { Texture } from "three";
import { CLOUD_CHUNK, SKY_BOX_CHUNK } from "../sky/sky-chunks.js";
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

/** For a sky's faces: its stages are layers of cloud, before a box or before black. */
export function skyHost(cloudHeight: number, box: Texture | undefined): ScriptHost {
  return {
    uniforms: { cloudHeight: { value: cloudHeight }, skyBox: { value: box } },
    vertexDeclarations: "varying vec3 vSkyRay;",
    vertexEnd: /* glsl */ `
      vSkyRay = isOrthographic ? -viewToObject[2].xyz : point - eye;
      // The sky is behind everything, even what lies beyond its faces.
      #ifdef USE_REVERSED_DEPTH_BUFFER
        gl_Position.z = gl_Position.w * 1e-6;
      #else
        gl_Position.z = gl_Position.w * (1.0 - 1e-6);
      #endif`,
    fragmentDeclarations: /* glsl */ `
      uniform float cloudHeight;
      varying vec3 vSkyRay;
      ${CLOUD_CHUNK}
      ${box ? SKY_BOX_CHUNK : ""}`,
    pixelCoords: /* glsl */ `
      vec2 baseCoords = cloudCoords(vSkyRay, cloudHeight);
      vec3 mapPoint = toMapAxes(normalize(vSkyRay)) * 1024.0;`,
    beneath: box ? "skyBoxColor(vSkyRay).rgb" : "vec3(0.0)",
  };
}
