import { Color, Mesh, MeshBasicMaterial, UniformsLib, UniformsUtils, Vector4, type ShaderMaterial } from "three";
import type { Scope } from "../../../core/scope.js";
import type { Coat, Wearer } from "../../../toolkit/models/coat.js";
import type { ShaderSpec } from "../../formats/shader-spec.js";
import { SurfaceLight } from "../lights/surface-light.js";
import { createSharedUniforms } from "../script/script-host.js";
import { createScriptMaterials } from "../script/script-material.js";
import type { ScriptTextures } from "../script/script-textures.js";
import { spriteKindOf } from "../script/sprites.js";
import { modelHost } from "./model-host.js";
import { spriteGeometry } from "./sprite-geometry.js";

/** A shader script on an MD3's surface. */
export class ScriptCoat implements Coat {
  readonly #spec: ShaderSpec;
  readonly #textures: ScriptTextures;

  constructor(spec: ShaderSpec, textures: ScriptTextures) {
    this.#spec = spec;
    this.#textures = textures;
  }

  putOn(mesh: Mesh, wearer: Wearer, scope: Scope): void {
    const sprite = spriteKindOf(this.#spec);
    if (sprite) mesh.geometry = scope.own(spriteGeometry(sprite, mesh.geometry));
    const [first = new MeshBasicMaterial({ visible: false }), ...later] = this.#createMaterials(wearer);
    mesh.material = scope.own(first);
    for (const material of later) {
      const pass = new Mesh(mesh.geometry, scope.own(material));
      pass.morphTargetInfluences = mesh.morphTargetInfluences;
      // A ray hits the surface once.
      pass.raycast = () => {};
      mesh.add(pass);
    }
  }

  #createMaterials(wearer: Wearer): ShaderMaterial[] {
    const { stages } = this.#spec;
    const lit = stages.some(
      ({ color, alpha }) => color.type === "lightingDiffuse" || alpha.type === "lightingSpecular",
    );
    const surfaceLight = new SurfaceLight();
    const shared = createSharedUniforms(surfaceLight.uniforms);
    const [tint, color] = [new Vector4(), new Color()];
    const host = modelHost({ lit, sprites: spriteKindOf(this.#spec) !== undefined });
    const materials = createScriptMaterials(this.#spec, { textures: this.#textures, shared, host });

    for (const material of materials) {
      material.uniforms.tint = { value: tint };
      material.onBeforeRender = (_renderer, scene, camera) => {
        shared.time.value = wearer.time;
        color.copyLinearToSRGB(wearer.tint);
        tint.set(color.r, color.g, color.b, wearer.tintAlpha);
        surfaceLight.update(scene, camera);
      };
      // `illuminate` looks for `surfaceLight`.
      Object.assign(material, { lights: lit, surfaceLight });
      if (lit) Object.assign(material.uniforms, UniformsUtils.clone(UniformsLib.lights));
    }
    return materials;
  }
}
