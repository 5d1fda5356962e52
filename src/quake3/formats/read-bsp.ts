import { GuffError } from "../../core/errors.js";
import { LIMITS } from "../../core/limits.js";
import { decodeText } from "../../core/text.js";
import { corrupt, splitLumps } from "./bsp-header.js";
import { allocateVertices, FACE_TYPES, type LumpName, type Lumps, NAME_BYTES, RECORD_BYTES } from "./bsp-layout.js";
import type { Bsp, BspFace, BspVertices, BspVisibility, Triple } from "./bsp.js";
import { checkBsp } from "./check-bsp.js";
import { parseEntities } from "./entities.js";
import { restoreNames } from "./long-names.js";
import { readPackedFiles } from "./packed-files.js";

const OBJECT_LUMPS = ["shaders", "nodes", "leaves", "models", "brushes", "fogs", "faces", "lightmaps"] as const;

/** Reads and checks an IBSP 46 or 47 file. The result shares no memory with `bytes`. `fileName` is for errors. */
export function readBsp(bytes: Uint8Array, fileName: string): Bsp {
  if (bytes.length > LIMITS.fileBytes) {
    throw new GuffError("bsp-too-large", `${fileName} has ${bytes.length} bytes; the limit is ${LIMITS.fileBytes}.`);
  }
  const { lumps, end } = splitLumps(bytes, fileName);
  checkCounts(lumps, fileName);
  const records = <T>(name: (typeof OBJECT_LUMPS)[number], read: (fields: Fields, index: number) => T) =>
    readRecords(lumps, name, read);

  const bsp: Bsp = {
    entities: parseEntities(textBeforeZero(lumps.entities), fileName),
    shaders: records("shaders", (next) => ({ name: next.name(), surfaceFlags: next.int(), contents: next.int() })),
    planes: new Float32Array(alignedCopy(lumps.planes)),
    nodes: records("nodes", (next) => ({
      plane: next.int(),
      front: next.int(),
      back: next.int(),
      min: next.ints(),
      max: next.ints(),
    })),
    leaves: records("leaves", (next) => ({
      cluster: next.int(),
      area: next.int(),
      min: next.ints(),
      max: next.ints(),
      firstLeafFace: next.int(),
      leafFaceCount: next.int(),
      firstLeafBrush: next.int(),
      leafBrushCount: next.int(),
    })),
    leafFaces: new Int32Array(alignedCopy(lumps.leafFaces)),
    leafBrushes: new Int32Array(alignedCopy(lumps.leafBrushes)),
    models: records("models", (next) => ({
      min: next.floats(),
      max: next.floats(),
      firstFace: next.int(),
      faceCount: next.int(),
      firstBrush: next.int(),
      brushCount: next.int(),
    })),
    brushes: records("brushes", (next) => ({ firstSide: next.int(), sideCount: next.int(), shader: next.int() })),
    brushSides: new Int32Array(alignedCopy(lumps.brushSides)),
    vertices: readVertices(lumps.vertices),
    indices: new Int32Array(alignedCopy(lumps.indices)),
    fogs: records("fogs", (next) => ({ shader: next.name(), brush: next.int(), visibleSide: next.int() })),
    faces: records("faces", (next, index) => readFace(next, index, fileName)),
    lightmaps: records("lightmaps", (next) => new Uint8Array(next.bytes(RECORD_BYTES.lightmaps))),
    lightGrid: new Uint8Array(lumps.lightGrid),
    visibility: readVisibility(lumps.visibility, fileName),
  };
  const packedFiles = readPackedFiles(bytes, end, fileName);
  if (packedFiles) bsp.packedFiles = packedFiles;
  forgetUnusedFog(bsp);
  checkBsp(bsp, fileName);
  return restoreNames(bsp);
}

/** Reads a lump's fields in order. */
class Fields {
  readonly #bytes: Uint8Array;
  readonly #view: DataView;
  #at = 0;

  constructor(bytes: Uint8Array) {
    this.#bytes = bytes;
    this.#view = new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength);
  }

  int(): number {
    return this.#view.getInt32(this.#take(4), true);
  }

  float(): number {
    return this.#view.getFloat32(this.#take(4), true);
  }

  ints(): Triple {
    return [this.int(), this.int(), this.int()];
  }

  floats(): Triple {
    return [this.float(), this.float(), this.float()];
  }

  /** For fields that compilers leave unset where they have no use for them. */
  floatsOrZeros(): Triple {
    return [finiteOrZero(this.float()), finiteOrZero(this.float()), finiteOrZero(this.float())];
  }

  bytes(length: number): Uint8Array {
    return this.#bytes.subarray(this.#take(length), this.#at);
  }

  name(): string {
    return textBeforeZero(this.bytes(NAME_BYTES));
  }

  #take(length: number): number {
    const start = this.#at;
    this.#at += length;
    return start;
  }
}

/** All are checked before any is read, or those within their limits could use up the memory first. */
function checkCounts(lumps: Lumps, fileName: string): void {
  const check = (count: number, limit: number, what: string): void => {
    if (count > limit) throw new GuffError("bsp-too-large", `${fileName} has ${count} ${what}; the limit is ${limit}.`);
  };
  check(lumps.entities.length, LIMITS.textBytes, "bytes of entities");
  for (const name of OBJECT_LUMPS) check(lumps[name].length / RECORD_BYTES[name], LIMITS.bspRecords, name);
}

function readRecords<T>(lumps: Lumps, name: LumpName, read: (next: Fields, index: number) => T): T[] {
  const count = lumps[name].length / RECORD_BYTES[name];
  const fields = new Fields(lumps[name]);
  const records: T[] = [];
  for (let index = 0; index < count; index++) records.push(read(fields, index));
  return records;
}

function readFace(next: Fields, index: number, fileName: string): BspFace {
  const shader = next.int();
  const fog = next.int();
  const typeNumber = next.int();
  const type = FACE_TYPES[typeNumber - 1];
  if (!type) throw corrupt(fileName, `face ${index} has the unknown type ${typeNumber}`);
  return {
    type,
    shader,
    fog,
    firstVertex: next.int(),
    vertexCount: next.int(),
    firstIndex: next.int(),
    indexCount: next.int(),
    lightmap: next.int(),
    lightmapRect: [next.int(), next.int(), next.int(), next.int()],
    lightmapOrigin: next.floatsOrZeros(),
    lightmapAxes: [next.floatsOrZeros(), next.floatsOrZeros()],
    normal: next.floatsOrZeros(),
    patchWidth: next.int(),
    patchHeight: next.int(),
  };
}

function readVertices(lump: Uint8Array): BspVertices {
  const vertices = allocateVertices(lump.length / RECORD_BYTES.vertices);
  const { positions, textureCoords, lightmapCoords, normals } = vertices;
  const colors = new Uint32Array(vertices.colors.buffer);
  const floats = new Float32Array(alignedCopy(lump));
  const words = new Uint32Array(floats.buffer);
  for (let vertex = 0, at = 0; vertex < vertices.count; vertex++, at += RECORD_BYTES.vertices / 4) {
    for (let axis = 0; axis < 3; axis++) {
      positions[vertex * 3 + axis] = floats[at + axis];
      normals[vertex * 3 + axis] = finiteOrZero(floats[at + 7 + axis]);
    }
    for (let axis = 0; axis < 2; axis++) {
      textureCoords[vertex * 2 + axis] = finiteOrZero(floats[at + 3 + axis]);
      // am_lavaarena and 17 other OpenArena maps have lightmap coordinates that are not finite.
      lightmapCoords[vertex * 2 + axis] = finiteOrZero(floats[at + 5 + axis]);
    }
    colors[vertex] = words[at + 10];
  }
  return vertices;
}

function readVisibility(lump: Uint8Array, fileName: string): BspVisibility | null {
  if (lump.length === 0) return null;
  if (lump.length < 8) throw corrupt(fileName, `the PVS has only ${lump.length} bytes`);
  const next = new Fields(lump);
  const clusterCount = next.int();
  const rowBytes = next.int();
  if (clusterCount === 0) return null;
  if (clusterCount < 0 || rowBytes * 8 < clusterCount) {
    throw corrupt(fileName, `the PVS has rows of ${rowBytes} bytes for ${clusterCount} clusters`);
  }
  const needed = clusterCount * rowBytes;
  if (needed > lump.length - 8) {
    throw corrupt(fileName, `the PVS has ${lump.length - 8} bytes, but its ${clusterCount} clusters need ${needed}`);
  }
  return { clusterCount, rowBytes, rows: new Uint8Array(next.bytes(needed)) };
}

/** Some compilers leave a face's fog at 0, not -1, in a map that has no fog. */
function forgetUnusedFog({ faces, fogs }: Bsp): void {
  if (fogs.length > 0) return;
  for (const face of faces) {
    if (face.fog === 0) face.fog = -1;
  }
}

/** Lumps may start at any byte. Typed arrays read them as they are: every platform with WebGL is little-endian. */
function alignedCopy(lump: Uint8Array): ArrayBuffer {
  return new Uint8Array(lump).buffer;
}

function textBeforeZero(bytes: Uint8Array): string {
  const end = bytes.indexOf(0);
  return decodeText(end < 0 ? bytes : bytes.subarray(0, end));
}

function finiteOrZero(value: number): number {
  return Number.isFinite(value) ? value : 0;
}
