// Dynamic lights and volumes of fog for a `ShaderMaterial` that asks for them, such as those of particles and decals.
import { Box3, type Camera, type IUniform, type Material, type Matrix4, type ShaderMaterial, Vector3 } from "three";
import type { Scope } from "../../../core/scope.js";
import { DYNAMIC_LIGHT_CHUNK } from "./light-slots.js";
import type { FogVolume } from "./model-fog.js";

/** So many volumes count: those nearest to the camera. */
const FOG_SLOTS = 8;
/** In metres. A mark on a wall lies at the very edge of the fog that fills the room. */
const FOG_MARGIN = 0.05;

const CHUNK = /* glsl */ `
${DYNAMIC_LIGHT_CHUNK}
uniform mat4 worldToLevel;
uniform int fogSlotCount;
uniform vec4 fogSlots[${FOG_SLOTS * 4}]; // For each: its least corner, its greatest, its surface and its look.

vec3 levelLight(vec3 worldPoint, vec3 worldNormal) {
  vec3 point = (worldToLevel * vec4(worldPoint, 1.0)).xyz, facing = mat3(worldToLevel) * worldNormal;
  float size = length(facing);
  facing /= max(size, 1e-20);
  vec3 sum = vec3(0.0), towards;
  for (int slot = 0; slot < dynamicLightCount; slot++) {
    vec3 arriving = dynamicLightFrom(slot, point, facing, towards);
    sum += arriving * (size > 0.0 ? max(dot(facing, towards), 0.0) : 0.6);
  }
  return sum / 3.14159265;
}

bool isInFogSlot(vec3 point, int at) {
  return clamp(point, fogSlots[at].xyz, fogSlots[at + 1].xyz) == point;
}

vec4 levelFog(vec3 worldPoint) {
  vec4 point = worldToLevel * vec4(worldPoint, 1.0), eye = worldToLevel * vec4(cameraPosition, 1.0);
  float depth = -(viewMatrix * vec4(worldPoint, 1.0)).z * length(worldToLevel[0].xyz);
  vec4 fog = vec4(0.0);
  for (int at = 0; at < fogSlotCount * 4; at += 4) {
    float pointBelow = dot(fogSlots[at + 2], point), eyeBelow = dot(fogSlots[at + 2], eye);
    bool isVeiled = isInFogSlot(pointBelow >= 0.0 ? point.xyz : eye.xyz, at);
    float submerged = (max(pointBelow, 0.0) + max(eyeBelow, 0.0)) / max(abs(pointBelow) + abs(eyeBelow), 1e-6);
    float amount = sqrt(clamp(depth * submerged * fogSlots[at + 3].a, 0.0, 1.0));
    if (isVeiled && amount > fog.a) fog = vec4(fogSlots[at + 3].rgb, amount);
  }
  return fog;
}
`;

export function asksForLevelLight(material: Material): material is ShaderMaterial {
  return "isShaderMaterial" in material && material.defines?.LEVEL_LIGHT !== undefined;
}

/** Gives such materials the functions `levelLight` and `levelFog`, in both of their shaders. */
export class ShaderLight {
  readonly #uniforms: Record<string, IUniform>;
  readonly #volumes: (FogVolume & { box: Box3 })[];
  readonly #slots = new Float32Array(FOG_SLOTS * 16);
  /** How many meshes have each material lit. */
  readonly #users = new Map<ShaderMaterial, number>();
  readonly #eye = new Vector3();
  readonly #nearerFirst = (a: { box: Box3 }, b: { box: Box3 }): number =>
    a.box.distanceToPoint(this.#eye) - b.box.distanceToPoint(this.#eye);

  /** `shared` holds the uniforms of the level's lights, and `worldToLevel`. */
  constructor(shared: Record<string, IUniform>, fogs: readonly FogVolume[]) {
    const { dynamicLightCount, dynamicLights, dynamicShadows, worldToLevel } = shared;
    const fogSlots = { fogSlotCount: { value: Math.min(fogs.length, FOG_SLOTS) }, fogSlots: { value: this.#slots } };
    this.#uniforms = { dynamicLightCount, dynamicLights, dynamicShadows, worldToLevel, ...fogSlots };
    this.#volumes = fogs.map((fog) => ({ ...fog, box: boxOf(fog) }));
    this.#fillSlots();
  }

  /** The material is changed in place, since its owner goes on setting its uniforms. */
  add(material: ShaderMaterial, scope: Scope): void {
    this.#count(material, 1);
    scope.defer(() => this.#count(material, -1));
  }

  update(camera: Camera, worldToLevel: Matrix4): void {
    if (this.#volumes.length <= FOG_SLOTS || this.#users.size === 0) return;
    this.#eye.setFromMatrixPosition(camera.matrixWorld).applyMatrix4(worldToLevel);
    this.#volumes.sort(this.#nearerFirst);
    this.#fillSlots();
  }

  #count(material: ShaderMaterial, change: number): void {
    const users = (this.#users.get(material) ?? 0) + change;
    if (users > 0) this.#users.set(material, users);
    else this.#users.delete(material);
    const isLit = users > 0;
    if (isLit) Object.assign(material.uniforms, this.#uniforms);
    // Another view may have lit it since.
    else if (material.uniforms.fogSlots !== this.#uniforms.fogSlots) return;
    for (const shader of ["vertexShader", "fragmentShader"] as const) {
      material[shader] = (isLit ? CHUNK : "") + material[shader].replace(CHUNK, "");
    }
    material.defines.LEVEL_LIGHT = isLit;
    material.needsUpdate = true;
  }

  #fillSlots(): void {
    for (let slot = 0; slot < FOG_SLOTS && slot < this.#volumes.length; slot++) {
      const { box, surface, look } = this.#volumes[slot];
      box.min.toArray(this.#slots, slot * 16);
      box.max.toArray(this.#slots, slot * 16 + 4);
      surface.toArray(this.#slots, slot * 16 + 8);
      look.toArray(this.#slots, slot * 16 + 12);
    }
  }
}

/** Every brush has the six sides of its box among its own. Fog without a brush is everywhere. */
function boxOf({ surface, sides }: FogVolume): Box3 {
  const box = new Box3().expandByPoint(new Vector3()).expandByScalar(1e9);
  for (const plane of [surface, ...sides]) {
    for (const axis of ["x", "y", "z"] as const) {
      if (plane[axis] > 0.9999) box.min[axis] = -plane.w - FOG_MARGIN;
      if (plane[axis] < -0.9999) box.max[axis] = plane.w + FOG_MARGIN;
    }
  }
  return box;
}
