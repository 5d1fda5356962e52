import {
  Color,
  DoubleSide,
  InstancedMesh,
  type Material,
  Matrix3,
  Matrix4,
  Mesh,
  type MeshPhysicalMaterial,
} from "three";
import {
  ClampToEdgeWrapping,
  MirroredRepeatWrapping,
  NearestFilter,
  SkinnedMesh,
  SRGBColorSpace,
  Texture,
  Triangle,
  Vector2,
  Vector3,
} from "three";
import type { Files } from "../files/types.js";
import type { ModelFormat } from "./formats/identify.js";
import { checkVertexCount } from "./formats/refusals.js";
import type { GltfImage } from "./gltf-image.js";
import { meshesOf } from "./parts.js";
import { readShape } from "./read-shape.js";
import { MD3_UNITS_PER_METRE, type Shape } from "./shape.js";

/** Glass that lets all light through is still seen by its reflections, for which this much of its colour stands in. */
const GLASS_OPACITY = 0.25;

/** A model at frame 0, in the file's own axes and units: Y up for glTF and OBJ, and Z up for the others. */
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
  /** As the file spells it; for a glTF, the path of an image that is a file of its own. */
  readonly texture: string | undefined;
  readonly look: BatchLook;
  readonly positions: Float32Array;
  readonly normals: Float32Array;
  /** Counted from the image's top left, with the material's scale, turn and offset applied. */
  readonly uvs: Float32Array;
  /** RGBA in sRGB, from 0 to 1, if the mesh has vertex colours. */
  readonly colors: Float32Array | undefined;
}

/** What a material says besides its name, as far as a surface without reflections can show it. */
export interface BatchLook {
  /** In sRGB, from 0 to 1. It tints the image. */
  readonly color: readonly number[];
  readonly opacity: number;
  readonly blends: boolean;
  /** Where alpha is below this there is a hole. 0 for none. */
  readonly cutoff: number;
  readonly twoSided: boolean;
  readonly lit: boolean;
  /** A glTF's image, and how it is sampled. */
  readonly image: GltfImage | undefined;
  readonly clamps: boolean;
  /** Whether every other repeat is mirrored, across and down. */
  readonly mirrors: readonly boolean[];
  readonly crisp: boolean;
  /** The light that it gives off itself, in sRGB, and the image that this tints. */
  readonly glow: readonly number[];
  readonly glowImage: GltfImage | undefined;
}

/** Each kind of material has some of these. */
type AnyMaterial = Material & Partial<Omit<MeshPhysicalMaterial, keyof Material>>;

/** One drawing of a range of a mesh's corners. */
interface Part {
  mesh: Mesh;
  material: AnyMaterial;
  matrix: Matrix4;
  start: number;
  count: number;
}

/** Reads a model of any format as plain triangles. It needs no screen, and reads no image. */
export async function readModelTriangles(files: Pick<Files, "read">, path: string): Promise<ModelTriangles> {
  // Copies of a texture share its `image`.
  const shape = await readShape({ files, path, loadImage: async (image) => new Texture(image) });
  shape.root.updateMatrixWorld(true);
  const parts = meshesOf(shape.root).flatMap((mesh) => (mesh instanceof Mesh ? partsOf(mesh, path) : []));
  checkVertexCount(
    parts.reduce((triangles, { count }) => triangles + count / 3, 0),
    path,
  );
  return {
    format: shape.format,
    batches: parts.filter(({ count }) => count > 0).map((part) => readBatch(part, shape)),
    frameCount: shape.frameCount,
    tags: [...shape.tags.keys()],
    clips: shape.clips.map(({ name }) => name),
  };
}

function partsOf(mesh: Mesh, file: string): Part[] {
  const { geometry, material, matrixWorld } = mesh;
  const corners = (geometry.index ?? geometry.attributes.position).count;
  if (Array.isArray(material)) {
    return geometry.groups.map((group) => ({
      ...group,
      mesh,
      material: material[group.materialIndex ?? 0],
      matrix: matrixWorld,
    }));
  }
  const whole = { mesh, material, matrix: matrixWorld, start: 0, count: corners - (corners % 3) };
  if (!(mesh instanceof InstancedMesh)) return [whole];
  checkVertexCount(mesh.count * corners, file);
  return Array.from({ length: mesh.count }, (_, instance) => {
    const matrix = new Matrix4();
    mesh.getMatrixAt(instance, matrix);
    return { ...whole, matrix: matrix.premultiply(matrixWorld) };
  });
}

function readBatch({ mesh, material, matrix, start, count }: Part, shape: Shape): TriangleBatch {
  const { index, attributes } = mesh.geometry;
  const toFile = toFileSpace(shape.format).multiply(matrix);
  const normalToFile = new Matrix3().getNormalMatrix(toFile);
  const cornerOrder = toFile.determinant() < 0 ? [0, 2, 1] : [0, 1, 2];
  const map = material.map ?? material.emissiveMap;
  const storedUvs = attributes[map?.channel ? `uv${map.channel}` : "uv"];
  const toImage = uvMatrix(material, shape);
  const positions = new Float32Array(count * 3);
  const normals = new Float32Array(count * 3);
  const uvs = new Float32Array(count * 2);
  const colors = attributes.color && new Float32Array(count * 4);
  const points = [new Vector3(), new Vector3(), new Vector3()];
  const [normal, uv, color] = [new Vector3(), new Vector2(), new Color()];

  for (let first = 0; first < count; first += 3) {
    const vertices = cornerOrder.map((step) => start + first + step).map((at) => index?.getX(at) ?? at);
    vertices.forEach((vertex, corner) => mesh.getVertexPosition(vertex, points[corner]).applyMatrix4(toFile));
    for (const [corner, vertex] of vertices.entries()) {
      if (attributes.normal) posedNormal(mesh, vertex, normal).applyNormalMatrix(normalToFile);
      else Triangle.getNormal(points[0], points[1], points[2], normal);
      if (storedUvs) uv.set(storedUvs.getX(vertex), storedUvs.getY(vertex)).applyMatrix3(toImage);
      points[corner].toArray(positions, (first + corner) * 3);
      normal.toArray(normals, (first + corner) * 3);
      uv.toArray(uvs, (first + corner) * 2);
      if (!colors) continue;
      const alpha = attributes.color.itemSize === 4 ? attributes.color.getW(vertex) : 1;
      colors.set([...toSrgb(color.fromBufferAttribute(attributes.color, vertex)), alpha], (first + corner) * 4);
    }
  }
  const look = lookOf(material, shape);
  const texture = shape.slots.get(material)?.map?.file ?? look.image?.path;
  return { mesh: mesh.name, material: material.name, texture, look, positions, normals, uvs, colors };
}

function uvMatrix(material: AnyMaterial, shape: Shape): Matrix3 {
  if (shape.format === "gltf") {
    const map = material.map ?? material.emissiveMap;
    if (map?.matrixAutoUpdate) map.updateMatrix();
    return map?.matrix ?? new Matrix3();
  }
  const { scale = [1, 1], offset = [0, 0] } = shape.slots.get(material)?.map ?? {};
  // These formats count from the bottom.
  return new Matrix3(scale[0], 0, offset[0], 0, -scale[1], 1 - offset[1], 0, 0, 1);
}

function lookOf(material: AnyMaterial, shape: Shape): BatchLook {
  const { map, emissive, emissiveMap, emissiveIntensity = 1, transmission = 0 } = material;
  // Outside glTF an image replaces the colour.
  const color = shape.slots.get(material)?.map ? undefined : material.color;
  return {
    color: color ? toSrgb(color) : [1, 1, 1],
    opacity: material.opacity * (1 - transmission * (1 - GLASS_OPACITY)),
    blends: material.transparent || transmission > 0,
    cutoff: material.alphaTest,
    twoSided: material.side === DoubleSide,
    lit: emissive !== undefined,
    image: map?.image as GltfImage | undefined,
    clamps: map?.wrapS === ClampToEdgeWrapping && map.wrapT === ClampToEdgeWrapping,
    mirrors: [map?.wrapS, map?.wrapT].map((wrap) => wrap === MirroredRepeatWrapping),
    crisp: map?.magFilter === NearestFilter,
    glow: emissive ? toSrgb(emissive.clone().multiplyScalar(emissiveIntensity)) : [0, 0, 0],
    glowImage: emissiveMap?.image as GltfImage | undefined,
  };
}

function toSrgb(color: Color): number[] {
  const { r, g, b } = color.getRGB({ r: 0, g: 0, b: 0 }, SRGBColorSpace);
  return [r, g, b].map((channel) => Math.min(1, Math.max(0, channel || 0)));
}

function posedNormal(mesh: Mesh, vertex: number, normal: Vector3): Vector3 {
  normal.fromBufferAttribute(mesh.geometry.attributes.normal, vertex);
  if (!(mesh instanceof SkinnedMesh)) return normal;
  return mesh.applyBoneTransform(vertex, normal).sub(mesh.applyBoneTransform(vertex, new Vector3()));
}

function toFileSpace(format: ModelFormat): Matrix4 {
  if (format === "gltf" || format === "obj") return new Matrix4();
  const unit = format === "md3" ? MD3_UNITS_PER_METRE : 1;
  return new Matrix4().makeBasis(new Vector3(unit, 0, 0), new Vector3(0, 0, unit), new Vector3(0, -unit, 0));
}
