import { type Material, type Mesh, type Object3D, type Scene, Texture } from "three";
import { Scope } from "../core/scope.js";

/** Frees the GPU's copies of all that a scene holds, except what has an owner who will do so. */
export function releaseScene(scene: Scene, hasOwner: (resource: object) => boolean): void {
  const scope = new Scope();

  const takeTextures = (values: unknown[]): void => {
    for (const value of values) {
      if (value instanceof Texture && !hasOwner(value)) scope.own(value);
    }
  };

  const takeMaterial = (material: Material & { uniforms?: Record<string, { value: unknown }> }): void => {
    if (hasOwner(material)) return;
    scope.own(material);
    takeTextures(Object.values(material));
    takeTextures(Object.values(material.uniforms ?? {}).flatMap((uniform) => uniform.value));
  };

  const take = (object: Object3D & Partial<Pick<Mesh, "geometry" | "material">>): void => {
    if (hasOwner(object)) return;
    if ("dispose" in object) scope.own(object);
    if (object.geometry && !hasOwner(object.geometry)) scope.own(object.geometry);
    for (const material of [object.material ?? []].flat()) takeMaterial(material);
    object.children.forEach(take);
  };

  takeTextures([scene.background, scene.environment]);
  scene.children.forEach(take);
  scene.clear();
  scope.dispose();
}
