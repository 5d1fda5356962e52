import {
  BSP_MAGIC,
  BSP_VERSION,
  FACE_TYPES,
  HEADER_BYTES,
  LUMP_NAMES,
  type Lumps,
  NAME_BYTES,
  RECORD_BYTES,
} from "./bsp-layout.js";
import type { Bsp, BspFace, BspVertices, BspVisibility } from "./bsp.js";
import { formatEntities } from "./entities.js";
import { shortenNames } from "./long-names.js";
import { writePackedFiles } from "./packed-files.js";

/** Writes the IBSP 46 file that `readBsp` reads back as `level`. It does not check the indices. */
export function writeBsp(level: Bsp): Uint8Array<ArrayBuffer> {
  const bsp = shortenNames(level);
  const lumps = joinLumps({
    entities: new TextEncoder().encode(`${formatEntities(bsp.entities)}\0`),
    shaders: records(bsp.shaders, RECORD_BYTES.shaders, (out, shader) => {
      out.name(shader.name).ints(shader.surfaceFlags, shader.contents);
    }),
    planes: bytesOf(bsp.planes),
    nodes: records(bsp.nodes, RECORD_BYTES.nodes, (out, node) => {
      out.ints(node.plane, node.front, node.back, ...node.min.map(Math.floor), ...node.max.map(Math.ceil));
    }),
    leaves: records(bsp.leaves, RECORD_BYTES.leaves, (out, leaf) => {
      out.ints(leaf.cluster, leaf.area, ...leaf.min.map(Math.floor), ...leaf.max.map(Math.ceil));
      out.ints(leaf.firstLeafFace, leaf.leafFaceCount, leaf.firstLeafBrush, leaf.leafBrushCount);
    }),
    leafFaces: bytesOf(bsp.leafFaces),
    leafBrushes: bytesOf(bsp.leafBrushes),
    models: records(bsp.models, RECORD_BYTES.models, (out, model) => {
      out.floats(...model.min, ...model.max).ints(model.firstFace, model.faceCount, model.firstBrush, model.brushCount);
    }),
    brushes: records(bsp.brushes, RECORD_BYTES.brushes, (out, brush) => {
      out.ints(brush.firstSide, brush.sideCount, brush.shader);
    }),
    brushSides: bytesOf(bsp.brushSides),
    vertices: vertexLump(bsp.vertices),
    indices: bytesOf(bsp.indices),
    fogs: records(bsp.fogs, RECORD_BYTES.fogs, (out, fog) => out.name(fog.shader).ints(fog.brush, fog.visibleSide)),
    faces: records(bsp.faces, RECORD_BYTES.faces, writeFace),
    lightmaps: records(bsp.lightmaps, RECORD_BYTES.lightmaps, (out, lightmap) => out.copy(lightmap)),
    lightGrid: bsp.lightGrid,
    visibility: visibilityLump(bsp.visibility),
  });
  if (!bsp.packedFiles?.size) return lumps;
  const packed = writePackedFiles(bsp.packedFiles, lumps.length);
  return new Output(lumps.length + packed.length).copy(lumps).copy(packed).bytes;
}

/** Writes fields in order. */
class Output {
  readonly bytes: Uint8Array<ArrayBuffer>;
  readonly #view: DataView;
  #at = 0;

  constructor(length: number) {
    this.bytes = new Uint8Array(length);
    this.#view = new DataView(this.bytes.buffer);
  }

  ints(...values: number[]): this {
    for (const value of values) {
      this.#view.setInt32(this.#at, value, true);
      this.#at += 4;
    }
    return this;
  }

  floats(...values: number[]): this {
    for (const value of values) {
      this.#view.setFloat32(this.#at, value, true);
      this.#at += 4;
    }
    return this;
  }

  /** Fills `room` bytes, with zeros after `source`. */
  copy(source: Uint8Array, room = source.length): this {
    this.bytes.set(source, this.#at);
    this.#at += room;
    return this;
  }

  name(name: string): this {
    return this.copy(new TextEncoder().encode(name), NAME_BYTES);
  }
}

function records<T>(items: readonly T[], recordBytes: number, write: (out: Output, item: T) => void): Uint8Array {
  const out = new Output(items.length * recordBytes);
  for (const item of items) write(out, item);
  return out.bytes;
}

function writeFace(out: Output, face: BspFace): void {
  out.ints(face.shader, face.fog, FACE_TYPES.indexOf(face.type) + 1);
  out.ints(face.firstVertex, face.vertexCount, face.firstIndex, face.indexCount, face.lightmap, ...face.lightmapRect);
  out.floats(...face.lightmapOrigin, ...face.lightmapAxes[0], ...face.lightmapAxes[1], ...face.normal);
  out.ints(face.patchWidth, face.patchHeight);
}

function vertexLump({ count, positions, textureCoords, lightmapCoords, normals, colors }: BspVertices): Uint8Array {
  const lump = new Int32Array((count * RECORD_BYTES.vertices) / 4);
  let offset = 0;
  for (const attribute of [positions, textureCoords, lightmapCoords, normals, colors]) {
    // The copy starts on a whole word, wherever the attribute did.
    const words = new Int32Array(new Uint8Array(bytesOf(attribute)).buffer);
    interleave(words, words.length / count, lump, offset);
    offset += words.length / count;
  }
  return bytesOf(lump);
}

/** Copies `size` words to each vertex's record, from `offset` in it. */
function interleave(words: Int32Array, size: number, lump: Int32Array, offset: number): void {
  for (let from = 0, to = offset; from < words.length; from += size, to += RECORD_BYTES.vertices / 4) {
    for (let word = 0; word < size; word++) lump[to + word] = words[from + word];
  }
}

function visibilityLump(visibility: BspVisibility | null): Uint8Array {
  if (!visibility) return new Uint8Array();
  const { clusterCount, rowBytes, rows } = visibility;
  return new Output(8 + rows.length).ints(clusterCount, rowBytes).copy(rows).bytes;
}

export function joinLumps(lumps: Lumps): Uint8Array<ArrayBuffer> {
  const padded = (name: keyof Lumps) => Math.ceil(lumps[name].length / 4) * 4;
  const out = new Output(LUMP_NAMES.reduce((total, name) => total + padded(name), HEADER_BYTES));
  out.copy(new TextEncoder().encode(BSP_MAGIC)).ints(BSP_VERSION);
  let offset = HEADER_BYTES;
  for (const name of LUMP_NAMES) {
    out.ints(offset, lumps[name].length);
    offset += padded(name);
  }
  for (const name of LUMP_NAMES) out.copy(lumps[name], padded(name));
  return out.bytes;
}

export function bytesOf(array: ArrayBufferView): Uint8Array {
  return new Uint8Array(array.buffer, array.byteOffset, array.byteLength);
}
