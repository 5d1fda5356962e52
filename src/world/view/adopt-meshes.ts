import type { Material, Mesh, Object3D } from "three";
import type { Scope } from "../../core/scope.js";
import type { LevelRenderer } from "../../level/level.js";

/** What a view is likely to animate. */
const LIVE_PROPERTIES = [
  "color",
  "emissive",
  "emissiveIntensity",
  "map",
  "opacity",
  "roughness",
  "metalness",
  "visible",
];

/** Lets the level light what a definition's `view` has built, and frees it with the scope. Models see to themselves. */
export function adoptMeshes(object: Object3D, level: LevelRenderer, scope: Scope): void {
  const originals = new Map<Mesh, Material[]>();
  const take = (part: Object3D & Partial<Pick<Mesh, "geometry" | "material">>): void => {
    if (scope.owns(part)) return;
    const materials = [part.material ?? []].flat();
    if (part.geometry) scope.own(part.geometry);
    for (const material of materials) scope.own(material);
    if ("isMesh" in part) originals.set(part as Mesh, materials);
    part.children.forEach(take);
  };
  take(object);

  for (const [mesh, materials] of originals) {
    scope.own(level.illuminate(mesh));
    [mesh.material].flat().forEach((copy, index) => follow(copy, materials[index]));
  }
}

/** Lighting swaps a material for a copy, while the view still holds and changes the original. */
function follow(copy: Material, original: Material): void {
  if (copy === original) return;
  for (const name of LIVE_PROPERTIES) {
    if (!(name in original)) continue;
    Object.defineProperty(copy, name, {
      get: (): unknown => Reflect.get(original, name),
      set(value: unknown) {
        Reflect.set(original, name, value);
      },
    });
  }
}
