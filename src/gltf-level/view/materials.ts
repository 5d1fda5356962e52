import {
  Color,
  DoubleSide,
  type Material,
  type Mesh,
  type MeshStandardMaterial,
  type Object3D,
  type ShaderMaterial,
  Texture,
} from "three";
import type { Warning } from "../../core/errors.js";
import type { Scope } from "../../core/scope.js";
import { Contents, LIQUIDS } from "../../level/flags.js";
import type { GltfScene, Part } from "../scene.js";
import { type Art, isEmission, materialOf } from "./load-art.js";
import { lendFunctions, shadedCopy, type Uniforms } from "./shading.js";
import { beforeShadow } from "./shadow-programs.js";

/** The colour of a liquid that has no material, and of the murk within any. */
export const LIQUID_COLORS = new Map<number, Color>([
  [Contents.lava, new Color("#e04a10")],
  [Contents.slime, new Color("#4a7a1c")],
  [Contents.water, new Color("#235a7a")],
]);
/** That of Blender's own view of a mesh with no material. glTF's default is a white metal. */
const BARE_GREY = 0.6;
const ANISOTROPY = 8;

/** Gives the level's meshes, and the objects that it illuminates, the materials that its light falls on. */
export class Materials {
  readonly #uniforms: Uniforms;
  readonly #scope: Scope;
  readonly #made = new Map<string, MeshStandardMaterial>();
  /** For each illuminated mesh, the scope that gives it its own materials back. */
  readonly #lit = new WeakMap<Mesh, Scope>();
  /** How many illuminated meshes have each of a game's own shaders. */
  readonly #users = new WeakMap<Material, number>();

  constructor(uniforms: Uniforms, scope: Scope) {
    this.#uniforms = uniforms;
    this.#scope = scope;
  }

  /** The material of a still part, which those that look alike share. */
  ofPart(scene: GltfScene, part: Part, art: Art, warnings: Warning[]): MeshStandardMaterial {
    const { geometry, material } = art.meshes.get(part)!;
    const original = material as MeshStandardMaterial;
    const index = materialOf(scene, part);
    const { contents, lightmap = "", lightmapIntensity = 1 } = part.marks;
    const packed = art.lightmaps.get(index ?? -1);
    const isGlow = !packed && isEmission(lightmap);
    const texture = packed ?? (isGlow ? original.emissiveMap : art.lightmaps.get(lightmap));
    const isMapped = texture && geometry.hasAttribute(texture.channel ? `uv${texture.channel}` : "uv");
    const key = [original.uuid, contents & LIQUIDS, isMapped && texture.uuid, lightmapIntensity].join();
    if (this.#made.has(key)) return this.#made.get(key)!;

    const copy = this.#scope.own(shadedCopy(this.own(original), this.#uniforms));
    this.#made.set(key, copy);
    if (index === undefined) dressBare(copy, contents);
    // A swimmer sees the surface from below.
    if (contents & LIQUIDS) copy.side = DoubleSide;
    // A roof of one sheet casts a shadow whichever way it faces.
    copy.shadowSide = DoubleSide;
    if (isMapped) {
      const stated = packed && scene.json.materials![index!].extensions!.MOZ_lightmap!.intensity;
      const glow = isGlow ? original.emissiveIntensity * Math.max(...original.emissive) : 1;
      copy.lightMap = texture;
      copy.lightMapIntensity = Math.PI * (packed ? (stated ?? 1) : glow * lightmapIntensity);
    } else if (packed) {
      const message = `${scene.path}: "${part.node.name}" has a lightmap but no UV map for it, so it is lit live.`;
      warnings.push({ code: "missing-lightmap", message });
    }
    if (isGlow && texture) Object.assign(copy, { emissiveMap: null, emissiveIntensity: 0 });
    return copy;
  }

  /** Frees one of the file's materials with the view, and keeps its textures sharp along the ground. */
  own<Kind extends Material>(material: Kind): Kind {
    for (const value of Object.values(material)) {
      if (value instanceof Texture) this.#scope.own(value).anisotropy = ANISOTROPY;
    }
    return this.#scope.own(material);
  }

  /** Lights the meshes that are under `object` now. One that is lit already passes to the later call. */
  illuminate(object: Object3D): Scope {
    const scope = this.#scope.child();
    const copies = new Map<Material, Material>();
    const litFor = (original: Material): Material => {
      if ("isShaderMaterial" in original) return this.#lend(original as ShaderMaterial, scope);
      if (!copies.has(original)) copies.set(original, scope.own(shadedCopy(original, this.#uniforms)));
      return copies.get(original)!;
    };
    object.traverse((part) => {
      if (!("isMesh" in part)) return;
      const mesh = part as Mesh;
      this.#lit.get(mesh)?.dispose();
      const own = scope.child();
      this.#lit.set(mesh, own);
      const { material, castShadow, receiveShadow } = mesh;
      if (!Object.hasOwn(mesh, "onBeforeShadow")) mesh.onBeforeShadow = beforeShadow;
      const lit = (mesh.material = Array.isArray(material) ? material.map(litFor) : litFor(material));
      mesh.castShadow = castsShadow(mesh) && [material].flat().some(({ transparent }) => !transparent);
      mesh.receiveShadow = true;
      own.defer(() => {
        Object.assign(mesh, { castShadow, receiveShadow });
        // A material that the user has put on since then stays.
        if (mesh.material === lit) mesh.material = material;
      });
    });
    return scope;
  }

  #lend(material: ShaderMaterial, scope: Scope): Material {
    const count = (change: number): void => {
      const users = (this.#users.get(material) ?? 0) + change;
      this.#users.set(material, users);
      lendFunctions(material, this.#uniforms, users > 0);
    };
    count(1);
    scope.defer(() => count(-1));
    return material;
  }
}

export function dressBare(material: MeshStandardMaterial, contents: number): void {
  const liquid = LIQUID_COLORS.get(contents);
  material.metalness = 0;
  material.side = DoubleSide;
  if (liquid) Object.assign(material, { color: liquid.clone(), transparent: true, opacity: 0.7, roughness: 0.2 });
  else if (!material.vertexColors) material.color.setScalar(BARE_GREY);
}

function castsShadow(object: Object3D | null): boolean {
  return !object || (object.userData.shadow !== false && castsShadow(object.parent));
}
