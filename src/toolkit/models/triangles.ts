import { type Material, Matrix3, Matrix4, Mesh, type MeshBasicMaterial, SkinnedMesh, Texture } from "three";
import { Triangle, Vector2, Vector3 } from "three";
import type { Files } from "../files/types.js";
import type { ModelFormat } from "./formats/identify.js";
import { meshesOf } from "./parts.js";
import { readShape } from "./read-shape.js";
import { MD3_UNITS_PER_METRE, type Shape } from "./shape.js";

/** A model at frame 0, in the file's own axes and units: Y up for glTF, and Z up for 3DS and MD3. */
export interface ModelTriangles {
  readonly format: ModelFormat;
  readonly batches: readonly TriangleBatch[];
  readonly frameCount: number;
  readonly tags: readonly string[];
  readonly clips: readonly string[];
}

/** The triangles of one mesh that have one material. Each has three corners of its own, counter-clockwise. */
export interface TriangleBatch {
  readonly mesh: string;
  /** Empty if there is none. For an MD3, the shader's name. */
  readonly material: string;
  /** As a 3DS or an MD3 spells it; for a glTF, the path of an image that is a file of its own. */
  readonly texture: string | undefined;
  readonly positions: Float32Array;
  readonly normals: Float32Array;
  /** Counted from the image's top left. */
  readonly uvs: Float32Array;
}

/** Reads a 3DS, MD3 or glTF file as plain triangles. It needs no screen, and reads no image. */
export async function readModelTriangles(files: Pick<Files, "read">, path: string): Promise<ModelTriangles> {
  const shape = await readShape({
    files,
    path,
    loadImage: async (image) => Object.assign(new Texture(), { userData: { path: image.path } }),
  });
  shape.root.updateMatrixWorld(true);
  const meshes = meshesOf(shape.root).filter((mesh) => mesh instanceof Mesh);
  return {
    format: shape.format,
    batches: meshes.flatMap((mesh) => batchesOf(mesh, shape)).filter(({ positions }) => positions.length > 0),
    frameCount: shape.frameCount,
    tags: [...shape.tags.keys()],
    clips: shape.clips.map(({ name }) => name),
  };
}

function batchesOf(mesh: Mesh, shape: Shape): TriangleBatch[] {
  const { geometry, material } = mesh;
  const corners = (geometry.index ?? geometry.attributes.position).count;
  if (!Array.isArray(material)) return [readBatch(mesh, shape, material, { start: 0, count: corners - (corners % 3) })];
  return geometry.groups.map((group) => readBatch(mesh, shape, material[group.materialIndex ?? 0], group));
}

function readBatch(mesh: Mesh, shape: Shape, material: Material, range: { start: number; count: number }) {
  const { index, attributes } = mesh.geometry;
  const toFile = toFileSpace(shape.format).multiply(mesh.matrixWorld);
  const normalToFile = new Matrix3().getNormalMatrix(toFile);
  const cornerOrder = toFile.determinant() < 0 ? [0, 2, 1] : [0, 1, 2];
  const positions = new Float32Array(range.count * 3);
  const normals = new Float32Array(range.count * 3);
  const uvs = new Float32Array(range.count * 2);
  const points = [new Vector3(), new Vector3(), new Vector3()];
  const [normal, uv] = [new Vector3(), new Vector2()];

  for (let first = 0; first < range.count; first += 3) {
    const vertices = cornerOrder.map((step) => range.start + first + step).map((at) => index?.getX(at) ?? at);
    vertices.forEach((vertex, corner) => mesh.getVertexPosition(vertex, points[corner]).applyMatrix4(toFile));
    for (const [corner, vertex] of vertices.entries()) {
      if (attributes.normal) posedNormal(mesh, vertex, normal).applyNormalMatrix(normalToFile);
      else Triangle.getNormal(points[0], points[1], points[2], normal);
      if (attributes.uv) uv.set(attributes.uv.getX(vertex), attributes.uv.getY(vertex));
      if (attributes.uv && shape.format !== "gltf") uv.y = 1 - uv.y;
      points[corner].toArray(positions, (first + corner) * 3);
      normal.toArray(normals, (first + corner) * 3);
      uv.toArray(uvs, (first + corner) * 2);
    }
  }
  const gltfImage = (material as MeshBasicMaterial).map?.userData.path as string | undefined;
  const texture = shape.slots.get(material)?.map?.file ?? gltfImage;
  return { mesh: mesh.name, material: material.name, texture, positions, normals, uvs };
}

function posedNormal(mesh: Mesh, vertex: number, normal: Vector3): Vector3 {
  normal.fromBufferAttribute(mesh.geometry.attributes.normal, vertex);
  if (!(mesh instanceof SkinnedMesh)) return normal;
  return mesh.applyBoneTransform(vertex, normal).sub(mesh.applyBoneTransform(vertex, new Vector3()));
}

function toFileSpace(format: ModelFormat): Matrix4 {
  if (format === "gltf") return new Matrix4();
  const unit = format === "md3" ? MD3_UNITS_PER_METRE : 1;
  return new Matrix4().makeBasis(new Vector3(unit, 0, 0), new Vector3(0, 0, unit), new Vector3(0, -unit, 0));
}
