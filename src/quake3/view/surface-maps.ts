// Draws a plain surface with the normal, roughness and emissive images that lie beside its texture.
import {
  DataTexture,
  type IUniform,
  LinearFilter,
  LinearMipmapLinearFilter,
  NearestFilter,
  RepeatWrapping,
  Vector2,
} from "three";
import type { Scope } from "../../core/scope.js";
import type { DecodedImage } from "../../toolkit/graphics/images.js";
import type { SurfaceMaps } from "./image-reader.js";
import type { LightDirections } from "./lights/light-directions.js";
import type { TextureLayer } from "./texture-arrays.js";

/** What stands in for an image that a texture lacks, so that all such surfaces share one program. */
const FLAT = [128, 128, 255, 255];
const MATT = [255, 255, 255, 255];
const DARK = [0, 0, 0, 255];

/** For the fragment shader of a plain surface, after `DYNAMIC_LIGHT_CHUNK`. */
export const SURFACE_MAPS_CHUNK = /* glsl */ `
uniform sampler2D normalImage, roughnessImage, emissiveImage;
uniform vec2 imageScale;
uniform mediump sampler3D lightDirections;
uniform mat4 levelToGrid, worldToLevel;

// Red is to the image's right and green to its top, as in glTF and Godot.
vec3 bumpedNormal(vec2 coords, vec3 point, vec3 facing) {
  vec3 bump = (texture(normalImage, coords).xyz * 255.0 - 128.0) / 127.0;
  vec2 acrossX = dFdx(coords), acrossY = dFdy(coords);
  float turn = sign(acrossX.x * acrossY.y - acrossY.x * acrossX.y);
  vec3 right = (dFdx(point) * acrossY.y - dFdy(point) * acrossX.y) * turn;
  vec3 down = (dFdy(point) * acrossX.x - dFdx(point) * acrossY.x) * turn;
  right /= max(length(right), 1e-20);
  down /= max(length(down), 1e-20);
  return normalize(right * bump.x - down * bump.y + facing * max(bump.z, 0.01));
}

// The highlight of a surface that is no metal, as a share of the light that a white matt one would show.
float gloss(vec3 towardsLight, vec3 towardsEye, vec3 facing, float roughness) {
  float width = pow(max(roughness, 0.15), 4.0);
  float alignment = max(dot(facing, normalize(towardsLight + towardsEye)), 0.0);
  float lobe = width / pow2(alignment * alignment * (width - 1.0) + 1.0);
  return 0.01 * lobe * (1.0 - pow4(roughness));
}

// The colour and the baked light are in gamma space, as is the result. A surface that takes no light has no normal.
vec3 withMaps(vec3 color, vec3 baked, vec2 coords, vec3 point, vec3 outwards) {
  coords *= imageScale;
  vec3 facing = outwards / max(length(outwards), 1e-4);
  vec3 bumped = bumpedNormal(coords, point, facing);
  float roughness = texture(roughnessImage, coords).g;
  vec3 glow = pow(texture(emissiveImage, coords).rgb, vec3(2.2));
  vec3 matt = pow(max(baked, 0.0), vec3(2.2)), shine = vec3(0.0);
  if (facing != vec3(0.0)) {
    vec3 towardsEye = normalize((worldToLevel * vec4(cameraPosition, 1.0)).xyz - point);
    vec3 source = textureLod(lightDirections, (levelToGrid * vec4(point + facing * 0.5, 1.0)).xyz, 0.0).xyz * 2.0 - 1.0;
    // The lightmap has the light on the flat face, which can only have come from in front.
    vec3 towards = normalize(source + facing * max(0.15, 0.15 - dot(source, facing)));
    matt *= mix(1.0, min(max(dot(bumped, towards), 0.0) / dot(facing, towards), 2.5), 0.8);
    shine = matt * min(length(source) * 1.5, 1.0) * gloss(towards, towardsEye, bumped, roughness);
    #ifdef DYNAMIC_LIGHTS
      int slot = 0;
      if (dynamicLightCount > 0) do {
        vec3 arriving = dynamicLightFrom(slot, point, facing, towards) / PI;
        arriving *= max(dot(bumped, towards), 0.0) * step(0.0, dot(facing, towards));
        matt += arriving;
        shine += arriving * gloss(towards, towardsEye, bumped, roughness);
      } while (++slot < dynamicLightCount);
    #endif
  }
  return pow(pow(color, vec3(2.2)) * matt + shine + glow, vec3(1.0 / 2.2));
}
`;

interface MapOptions {
  /** Where the texture itself lies. */
  layer: TextureLayer;
  directions: LightDirections;
  pixelArt: boolean;
  /** Takes the textures. */
  scope: Scope;
}

/** The uniforms of `SURFACE_MAPS_CHUNK`. */
export function surfaceMapUniforms(maps: SurfaceMaps, options: MapOptions): Record<string, IUniform> {
  const { layer, directions, pixelArt, scope } = options;
  const uniformOf = (image: DecodedImage | undefined, standIn: number[]): IUniform => {
    const texture = scope.own(new DataTexture(image?.pixels ?? Uint8Array.from(standIn), image?.width, image?.height));
    texture.wrapS = texture.wrapT = RepeatWrapping;
    texture.magFilter = pixelArt ? NearestFilter : LinearFilter;
    texture.minFilter = LinearMipmapLinearFilter;
    texture.generateMipmaps = texture.needsUpdate = true;
    return { value: texture };
  };
  return {
    normalImage: uniformOf(maps.normal, FLAT),
    roughnessImage: uniformOf(maps.roughness, MATT),
    emissiveImage: uniformOf(maps.emissive, DARK),
    imageScale: { value: new Vector2(1 / layer.scaleU, 1 / layer.scaleV) },
    lightDirections: { value: directions.texture },
    levelToGrid: { value: directions.toGrid },
  };
}
