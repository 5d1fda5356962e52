import { type Material, type Mesh, type Object3D, Vector3 } from "three";
import { badModel } from "./formats/refusals.js";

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

/** Finite numbers in a file can still multiply to more than a 32-bit float holds. */
export function checkFinite(root: Object3D, file: string): void {
  const point = new Vector3();
  root.updateMatrixWorld(true);
  for (const { name, geometry, matrixWorld } of meshesOf(root)) {
    const { position } = geometry.attributes;
    for (let vertex = 0; vertex < position.count; vertex++) {
      const distance = point.fromBufferAttribute(position, vertex).applyMatrix4(matrixWorld).manhattanLength();
      if (!Number.isFinite(Math.fround(distance)))
        throw badModel(file, `mesh "${name}" has a vertex that is not finite`);
    }
  }
}
