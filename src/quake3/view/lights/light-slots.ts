import { Color, type IUniform, type Matrix4, type Texture, Vector3 } from "three";
import type { PlacedLight } from "./placed-light.js";
import { Projection, SHADOW_CHUNK } from "./shadow-chunk.js";

/** How many dynamic lights one program sums. */
export const LIGHT_SLOTS = 8;
const VECTORS_PER_SLOT = 5;
const FLOATS_PER_SLOT = VECTORS_PER_SLOT * 4;

/**
 * For either kind of shader. Positions and normals are in the space that the slots were filled for: a level's own,
 * in metres with Y up. Lights fall off as three.js's do, so that one looks the same on a wall and on a standard material.
 */
export const DYNAMIC_LIGHT_CHUNK = /* glsl */ `
uniform int dynamicLightCount;
// For each: position and reach; colour and decay; forward and the cosine of its rim; right and that of its middle; its lens.
uniform vec4 dynamicLights[${LIGHT_SLOTS * VECTORS_PER_SLOT}];
${SHADOW_CHUNK}

// What reaches a point from one slot, in linear light. The normal is a unit vector.
vec3 dynamicLightFrom(int slot, vec3 point, vec3 facing, out vec3 towards) {
  int at = slot * ${VECTORS_PER_SLOT};
  vec4 place = dynamicLights[at], glow = dynamicLights[at + 1];
  float span = max(distance(place.xyz, point), 1e-4);
  towards = (place.xyz - point) / span;
  float squared = place.w > 0.0 ? span * span / (place.w * place.w) : 0.0;
  float edge = max(1.0 - squared * squared, 0.0);
  float share = edge * edge;
  vec4 forward = dynamicLights[at + 2], right = dynamicLights[at + 3], lens = dynamicLights[at + 4];
  if (lens.x == ${Projection.parallel}.0) towards = -forward.xyz;
  share *= smoothstep(forward.w, right.w, -dot(towards, forward.xyz));
  if (lens.y >= 0.0 && share > 0.0) {
    mat3 axes = mat3(right.xyz, cross(right.xyz, forward.xyz), forward.xyz);
    share *= shadowAt((point - place.xyz) * axes, facing * axes, lens);
  }
  return glow.rgb * share / max(pow(span, glow.w), 0.01);
}

// What the lights add to a white matt surface, in linear light. The normal may have any length.
vec3 dynamicLight(vec3 point, vec3 facing) {
  vec3 sum = vec3(0.0);
  float size = max(length(facing), 1e-4);
  int slot = 0;
  // A renderer without a GPU would run the body of a \`for\` once more, for the test that ends it.
  if (dynamicLightCount > 0) do {
    vec3 towards;
    vec3 arriving = dynamicLightFrom(slot, point, facing / size, towards);
    sum += arriving * max(dot(facing, towards), 0.0);
  } while (++slot < dynamicLightCount);
  return sum / (3.14159265 * size);
}

// A lightmap's or a vertex's light, in gamma space, with what \`dynamicLight\` gave.
vec3 withLight(vec3 baked, vec3 added) {
  if (dynamicLightCount == 0) return baked;
  return pow(pow(max(baked, 0.0), vec3(2.2)) + added, vec3(1.0 / 2.2));
}
`;

/** The uniforms of `DYNAMIC_LIGHT_CHUNK`. */
export class LightSlots {
  /** Spread these into a material's uniforms; do not clone them. */
  readonly uniforms = {
    dynamicLightCount: { value: 0 },
    // three.js sends an array again for every material, unless `needsUpdate` is false.
    dynamicLights: { value: new Float32Array(LIGHT_SLOTS * FLOATS_PER_SLOT), needsUpdate: false as boolean },
    dynamicShadows: { value: null as Texture | null },
  } satisfies Record<string, IUniform & { needsUpdate?: boolean }>;
  readonly #vector = new Vector3();
  readonly #color = new Color();

  /** Takes the lights nearest to `near`, a point in the world, and brings them into the shader's space by `fromWorld`. */
  fill(lights: readonly PlacedLight[], near: Vector3, fromWorld: Matrix4): void {
    const chosen = lights.length > LIGHT_SLOTS ? nearest(lights, near) : lights;
    const { dynamicLightCount, dynamicLights } = this.uniforms;
    dynamicLightCount.value = chosen.length;
    dynamicLights.needsUpdate = chosen.length > 0;
    const scale = fromWorld.getMaxScaleOnAxis();
    const floats = dynamicLights.value;
    for (let slot = 0; slot < chosen.length; slot++) {
      const { light, position, forward, right, reach, decay, rim, middle, projection, cell, spread, range } =
        chosen[slot];
      const at = slot * FLOATS_PER_SLOT;
      this.#vector.copy(position).applyMatrix4(fromWorld).toArray(floats, at);
      floats[at + 3] = reach * scale;
      this.#color.copy(light.color).multiplyScalar(light.intensity * scale ** decay);
      this.#color.toArray(floats, at + 4);
      floats[at + 7] = decay;
      this.#vector
        .copy(forward)
        .transformDirection(fromWorld)
        .toArray(floats, at + 8);
      floats[at + 11] = rim;
      this.#vector
        .copy(right)
        .transformDirection(fromWorld)
        .toArray(floats, at + 12);
      floats[at + 15] = middle;
      floats[at + 16] = projection;
      floats[at + 17] = cell;
      floats[at + 18] = projection === Projection.parallel ? spread * scale : spread;
      floats[at + 19] = 1 / (range * scale);
    }
  }
}

function nearest(lights: readonly PlacedLight[], near: Vector3): PlacedLight[] {
  return lights.toSorted((a, b) => a.distanceTo(near) - b.distanceTo(near)).slice(0, LIGHT_SLOTS);
}
