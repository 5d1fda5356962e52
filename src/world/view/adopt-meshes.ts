import type { Material, Mesh, Object3D } from "three";
import type { Scope } from "../../core/scope.js";
import type { LevelRenderer } from "../../level/level.js";
import type { EntityPrograms } from "./entity-programs.js";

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

export interface Adopter {
  readonly level: LevelRenderer;
  readonly programs: EntityPrograms;
  /** The entity's. */
  readonly scope: Scope;
  /** As `programs.looksOf` gives. */
  readonly looks: Scope;
}

/** Lets the level light what a definition's `view` has built, and frees it with the entity. Models see to themselves. */
export function adoptMeshes(object: Object3D, { level, programs, scope, looks }: Adopter): void {
  const originals = new Map<Mesh, Material[]>();
  const take = (part: Object3D & Partial<Pick<Mesh, "geometry" | "material">>): void => {
    if (scope.owns(part) || looks.owns(part)) return;
    const materials = [part.material ?? []].flat();
    // Looks that are kept may be drawn once more, for their shadows' programs.
    if (part.geometry) looks.own(scope.own(part.geometry));
    for (const material of materials) programs.share(material, looks);
    if ("isMesh" in part) originals.set(part as Mesh, materials);
    part.children.forEach(take);
  };
  take(object);

  for (const [mesh, materials] of originals) {
    looks.own(level.illuminate(mesh));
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
