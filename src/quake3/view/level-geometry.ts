import { Box3, BufferAttribute, BufferGeometry, Sphere } from "three";
import { GuffError } from "../../core/errors.js";
import { LIMITS } from "../../core/limits.js";
import type { SurfaceLook } from "../formats/surface-look.js";
import type { BspLevel } from "../level/level.js";
import { faceShape, type FaceShape } from "./face-shape.js";
import type { Paint, Palette } from "./palette.js";
import { foldSprites, type SpriteKind } from "./script/sprites.js";
import { VertexBuffer } from "./vertex-buffer.js";

export type IndexArray = Uint16Array | Uint32Array;

/** Where each face lies in the level's indices. Every array is by face index. */
export interface FaceTable {
  indices: IndexArray;
  firstIndex: Uint32Array;
  /** Zero for a face that is not drawn. */
  indexCount: Uint32Array;
  batch: Uint32Array;
  /** Six numbers each: the least corner, then the greatest. */
  boxes: Float32Array;
}

export interface LevelGeometry {
  faces: FaceTable;
  vertices: VertexBuffer;
  /** For each model, all its faces, with a group for each material. They share one vertex and one index buffer. */
  models: BufferGeometry[];
}

interface DrawnFace {
  index: number;
  shape: FaceShape;
  paint: Paint;
}

/** `modelFaces` holds the face indices of each model. */
export function buildLevelGeometry(level: BspLevel, modelFaces: readonly number[][], palette: Palette): LevelGeometry {
  const drawn = modelFaces.map((indices) => drawnFaces(level, indices, palette));
  const { vertexCount, indexCount } = measure(drawn.flat(), level.path);
  const faceCount = level.bsp.faces.length;
  const faces: FaceTable = {
    indices: vertexCount < 2 ** 16 ? new Uint16Array(indexCount) : new Uint32Array(indexCount),
    firstIndex: new Uint32Array(faceCount),
    indexCount: new Uint32Array(faceCount),
    batch: new Uint32Array(faceCount),
    boxes: new Float32Array(faceCount * 6),
  };
  const vertices = new VertexBuffer(vertexCount, palette);
  const indexAttribute = new BufferAttribute(faces.indices, 1);
  const box = new Box3();
  let written = 0;

  const models = drawn.map((model) => {
    const geometry = new BufferGeometry().setIndex(indexAttribute);
    for (const [name, attribute] of Object.entries(vertices.attributes)) geometry.setAttribute(name, attribute);
    const bounds = new Box3();
    for (const { index, shape, paint } of model) {
      const count = writeTriangles(faces.indices.subarray(written), shape, vertices.count, paint.cull);
      vertices.add(level.bsp.faces[index], shape, paint, box);
      faces.firstIndex[index] = written;
      faces.indexCount[index] = count;
      faces.batch[index] = paint.batch;
      box.min.toArray(faces.boxes, index * 6);
      box.max.toArray(faces.boxes, index * 6 + 3);
      bounds.union(box);

      addToGroups(geometry, paint, written, count);
      written += count;
    }
    geometry.boundingBox = bounds;
    geometry.boundingSphere = bounds.getBoundingSphere(new Sphere());
    return geometry;
  });
  return { faces, vertices, models };
}

/** Each of a batch's passes has a group, and all of them the same triangles. */
function addToGroups(geometry: BufferGeometry, { batch, passes }: Paint, start: number, count: number): void {
  if (geometry.groups.at(-passes)?.materialIndex !== batch) {
    for (let pass = 0; pass < passes; pass++) geometry.addGroup(start, 0, batch + pass);
  }
  for (const group of geometry.groups.slice(-passes)) group.count += count;
}

function drawnFaces(level: BspLevel, indices: readonly number[], palette: Palette): DrawnFace[] {
  const faces = indices.flatMap((index) => {
    const paint = palette.paints.get(level.bsp.faces[index]);
    if (!paint) return [];
    const shape = faceShape(level, index);
    return { index, shape: paint.sprite ? spriteShape(shape, paint.sprite) : shape, paint };
  });
  return faces.filter((face) => face.shape.indices.length > 0).sort((a, b) => a.paint.batch - b.paint.batch);
}

function spriteShape({ vertices: all, firstVertex, vertexCount }: FaceShape, kind: SpriteKind): FaceShape {
  const end = firstVertex + vertexCount;
  const vertices = {
    count: vertexCount,
    positions: all.positions.slice(firstVertex * 3, end * 3),
    normals: all.normals.slice(firstVertex * 3, end * 3),
    textureCoords: all.textureCoords.slice(firstVertex * 2, end * 2),
    lightmapCoords: all.lightmapCoords.subarray(firstVertex * 2, end * 2),
    colors: all.colors.subarray(firstVertex * 4, end * 4),
  };
  return { vertices, firstVertex: 0, vertexCount, indices: foldSprites(kind, vertices) };
}

function measure(faces: readonly DrawnFace[], mapPath: string): { vertexCount: number; indexCount: number } {
  let vertexCount = 0;
  let indexCount = 0;
  for (const { shape, paint } of faces) {
    vertexCount += shape.vertexCount;
    indexCount += shape.indices.length * (paint.cull === "none" ? 2 : 1);
  }
  if (vertexCount > LIMITS.drawnVertices || indexCount > LIMITS.drawnIndices) {
    const size = `${vertexCount} vertices and ${indexCount / 3} triangles`;
    throw new GuffError("limit-exceeded", `${mapPath} is too large to draw: its faces have ${size}.`);
  }
  return { vertexCount, indexCount };
}

/** Sides are a matter of winding here, not of materials, so two-sided faces need no batch of their own. */
function writeTriangles(target: IndexArray, { indices }: FaceShape, base: number, cull: SurfaceLook["cull"]): number {
  let count = 0;
  for (let corner = 0; corner < indices.length; corner += 3) {
    if (cull !== "front") {
      for (let step = 2; step >= 0; step--) target[count++] = base + indices[corner + step];
    }
    if (cull !== "back") {
      for (let step = 0; step <= 2; step++) target[count++] = base + indices[corner + step];
    }
  }
  return count;
}
