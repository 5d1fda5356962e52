import { BufferAttribute, BufferGeometry, Color, type Matrix4, SRGBColorSpace } from "three";
import type { SceneMesh } from "./formats/scene.js";
import { turnYUp } from "./shape.js";
import { smoothNormals } from "./smooth-normals.js";

/** A mesh's geometry, moved by a Z-up matrix and turned Y up, with one group for each of `materials`. */
export function sceneGeometry(mesh: SceneMesh, matrix: Matrix4): { geometry: BufferGeometry; materials: string[] } {
  const { indices } = mesh;
  const cornerNormals = mesh.normals ?? smoothNormals(mesh.positions, indices, mesh.smoothing);
  const positions = new Float32Array(indices.length * 3);
  const normals = new Float32Array(indices.length * 3);
  const uvs = new Float32Array(indices.length * 2);
  const colors = mesh.colors && new Float32Array(indices.length * 3);
  const color = new Color();
  const cornerOrder = matrix.determinant() < 0 ? [0, 2, 1] : [0, 1, 2];
  const batches = facesByMaterial(mesh);
  const geometry = new BufferGeometry();

  let written = 0;
  for (const faces of batches.values()) {
    geometry.addGroup(written, faces.length * 3, geometry.groups.length);
    for (const corner of faces.flatMap((face) => cornerOrder.map((step) => face * 3 + step))) {
      const vertex = indices[corner];
      positions.set(mesh.positions.subarray(vertex * 3, vertex * 3 + 3), written * 3);
      normals.set(cornerNormals.subarray(corner * 3, corner * 3 + 3), written * 3);
      if (mesh.uvs) uvs.set(mesh.uvs.subarray(vertex * 2, vertex * 2 + 2), written * 2);
      if (mesh.colors && colors) {
        const [red, green, blue] = mesh.colors.subarray(vertex * 3, vertex * 3 + 3);
        color.setRGB(red, green, blue, SRGBColorSpace).toArray(colors, written * 3);
      }
      written++;
    }
  }

  geometry.setAttribute("position", new BufferAttribute(positions, 3));
  geometry.setAttribute("normal", new BufferAttribute(normals, 3));
  geometry.setAttribute("uv", new BufferAttribute(uvs, 2));
  if (colors) geometry.setAttribute("color", new BufferAttribute(colors, 3));
  geometry.applyMatrix4(matrix);
  turnYUp(positions);
  turnYUp(normals);
  return { geometry, materials: [...batches.keys()] };
}

function facesByMaterial({ faceMaterials }: SceneMesh): Map<string, number[]> {
  const batches = new Map<string, number[]>();
  for (const [face, material] of faceMaterials.entries()) {
    const faces = batches.get(material) ?? [];
    faces.push(face);
    batches.set(material, faces);
  }
  return batches;
}
