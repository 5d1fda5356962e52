import type { Material, Mesh, Object3D } from "three";

/** All that is drawn under an object: meshes, and a glTF's lines and points. */
export function meshesOf(root: Object3D): Mesh[] {
  const meshes: Mesh[] = [];
  root.traverse((object) => {
    if ("geometry" in object) meshes.push(object as Mesh);
  });
  return meshes;
}

export function materialsOf(root: Object3D): Set<Material> {
  return new Set(meshesOf(root).flatMap((mesh) => mesh.material));
}
