import { Color, Vector3, type IUniform, type Matrix4, type PointLight } from "three";

/** How many dynamic lights one program sums. */
export const LIGHT_SLOTS = 8;
const FLOATS_PER_SLOT = 8;

/**
 * For either kind of shader. Positions and normals are in the space that the slots were filled for: a level's own,
 * in metres with Y up. Lights fall off as three.js's do, so that one looks the same on a wall and on a standard material.
 */
export const DYNAMIC_LIGHT_CHUNK = /* glsl */ `
uniform int dynamicLightCount;
uniform vec4 dynamicLights[${LIGHT_SLOTS * 2}]; // In pairs: position and reach, then colour and decay.

// What reaches a point from one slot, in linear light.
vec3 dynamicLightFrom(int slot, vec3 point, out vec3 towards) {
  vec4 place = dynamicLights[slot * 2];
  vec4 glow = dynamicLights[slot * 2 + 1];
  float span = max(distance(place.xyz, point), 1e-4);
  towards = (place.xyz - point) / span;
  float edge = place.w > 0.0 ? max(1.0 - pow(span / place.w, 4.0), 0.0) : 1.0;
  return glow.rgb * edge * edge / max(pow(span, glow.w), 0.01);
}

// What the lights add to a white matt surface, in linear light. The normal may have any length.
vec3 dynamicLight(vec3 point, vec3 facing) {
  vec3 sum = vec3(0.0);
  for (int slot = 0; slot < dynamicLightCount; slot++) {
    vec3 towards;
    vec3 arriving = dynamicLightFrom(slot, point, towards);
    sum += arriving * max(dot(facing, towards), 0.0);
  }
  return sum / (3.14159265 * max(length(facing), 1e-4));
}

// A lightmap's or a vertex's light, in gamma space, with the dynamic lights added.
vec3 withDynamicLight(vec3 baked, vec3 point, vec3 facing) {
  if (dynamicLightCount == 0) return baked;
  return pow(pow(max(baked, 0.0), vec3(2.2)) + dynamicLight(point, facing), vec3(1.0 / 2.2));
}
`;

/** A light that shines now, with its place in the world. */
export interface PlacedLight {
  readonly light: PointLight;
  readonly position: Vector3;
}

/** The uniforms of `DYNAMIC_LIGHT_CHUNK`. */
export class LightSlots {
  /** Spread these into a material's uniforms; do not clone them. */
  readonly uniforms = {
    dynamicLightCount: { value: 0 },
    // three.js sends an array again for every material, unless `needsUpdate` is false.
    dynamicLights: { value: new Float32Array(LIGHT_SLOTS * FLOATS_PER_SLOT), needsUpdate: false as boolean },
  } satisfies Record<string, IUniform & { needsUpdate?: boolean }>;
  readonly #position = new Vector3();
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
      const { light, position } = chosen[slot];
      const at = slot * FLOATS_PER_SLOT;
      this.#position.copy(position).applyMatrix4(fromWorld).toArray(floats, at);
      floats[at + 3] = light.distance * scale;
      this.#color.copy(light.color).multiplyScalar(light.intensity * scale ** light.decay);
      this.#color.toArray(floats, at + 4);
      floats[at + 7] = light.decay;
    }
  }
}

function nearest(lights: readonly PlacedLight[], near: Vector3): PlacedLight[] {
  const byDistance = [...lights].sort(
    (a, b) => a.position.distanceToSquared(near) - b.position.distanceToSquared(near),
  );
  return byDistance.slice(0, LIGHT_SLOTS);
}
