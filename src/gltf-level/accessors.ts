import type { BufferGeometry } from "three";
import { GuffError } from "../core/errors.js";
import { lazyCode } from "../core/lazy-code.js";
import { LIMITS } from "../core/limits.js";
import type { Geometry } from "../level/triangles/geometry.js";
import { tidyPath, unescapeUrl } from "../toolkit/files/paths.js";
import type { Files } from "../toolkit/files/types.js";
import { readDataUri } from "../toolkit/models/formats/gltf.js";
import { badModel } from "../toolkit/models/formats/refusals.js";
import { type AccessorJson, itemOf, type PrimitiveJson, type RangeJson, type SceneJson } from "./scene-json.js";

interface Component {
  readonly bytes: number;
  /** What a normalized value is divided by. */
  readonly most: number;
  readonly read: (view: DataView, at: number) => number;
}

const COMPONENTS = new Map<number, Component>([
  [5120, { bytes: 1, most: 127, read: (view, at) => view.getInt8(at) }],
  [5121, { bytes: 1, most: 255, read: (view, at) => view.getUint8(at) }],
  [5122, { bytes: 2, most: 32_767, read: (view, at) => view.getInt16(at, true) }],
  [5123, { bytes: 2, most: 65_535, read: (view, at) => view.getUint16(at, true) }],
  [5125, { bytes: 4, most: 1, read: (view, at) => view.getUint32(at, true) }],
  [5126, { bytes: 4, most: 1, read: (view, at) => view.getFloat32(at, true) }],
]);
const WIDTHS = { SCALAR: 1, VEC2: 2, VEC3: 3, VEC4: 4 } as const;
const [TRIANGLES, STRIP, FAN] = [4, 5, 6];

type Values = Float32Array | Uint32Array;

export interface SceneFile {
  readonly path: string;
  readonly json: SceneJson;
  /** A `.glb`'s own buffer. */
  readonly binary: Uint8Array | undefined;
}

/** The path of a file that a scene names. */
export function pathBeside(scene: string, uri: string): string {
  return tidyPath(`${scene}/../${unescapeUrl(uri)}`);
}

export function hasTriangles({ mode = TRIANGLES, attributes }: PrimitiveJson): boolean {
  return mode >= TRIANGLES && attributes.POSITION !== undefined;
}

/** How large a primitive says that it is, before anything is decoded. */
export function sizeOf({ json, path }: SceneFile, primitive: PrimitiveJson): { vertices: number; triangles: number } {
  const countOf = (index: number): number => itemOf(json.accessors, index, "accessor", path).count;
  const { attributes, indices, mode = TRIANGLES } = primitive;
  const vertices = attributes.POSITION === undefined ? 0 : countOf(attributes.POSITION);
  const corners = indices === undefined ? vertices : countOf(indices);
  return { vertices, triangles: mode === TRIANGLES ? Math.floor(corners / 3) : corners };
}

/** Reads a scene's numbers, plain or compressed, with no screen and none of its images. */
export class Accessors {
  /** The buffers that are files of their own. */
  readonly sideFiles = new Map<string, Uint8Array>();
  readonly #file: SceneFile;
  readonly #files: Files;
  readonly #buffers = new Map<number, Uint8Array>();
  readonly #unpacked = new Map<number, Uint8Array>();
  #unpackedBytes = 0;
  #decodeDraco: ((bytes: Uint8Array, id: number) => BufferGeometry) | undefined;

  constructor(file: SceneFile, files: Files) {
    this.#file = file;
    this.#files = files;
  }

  /** Fetches the buffers, all at once. One that stands for compressed data is only a size, and is passed over. */
  async open(): Promise<void> {
    const { json, path, binary } = this.#file;
    const views = json.bufferViews ?? [];
    const used = new Set(views.map((view) => (meshoptOf(view) ?? view).buffer));
    const reads = Array.from(used, async (index) => {
      const { uri } = itemOf(json.buffers, index, "buffer", path);
      const bytes = uri === undefined ? binary : (readDataUri(uri) ?? (await this.#readBeside(uri)));
      if (!bytes) throw badModel(path, `buffer ${index} has no data`);
      this.#buffers.set(index, bytes);
    });
    await Promise.all(reads);
  }

  /** Each element's numbers, one after the other. */
  async floats(index: number, type: "VEC2" | "VEC3" | "VEC4"): Promise<Float32Array> {
    return this.#read(index, type, Float32Array);
  }

  /** A primitive's triangles, with its shape keys at their `weights`. `name` is for messages. */
  async geometry(primitive: PrimitiveJson, weights: readonly number[], name: string): Promise<Geometry> {
    const { path } = this.#file;
    const { positions, corners } = primitive.extensions?.KHR_draco_mesh_compression
      ? await this.#readDraco(primitive)
      : await this.#readPlain(primitive);
    for (const [target, { POSITION }] of (primitive.targets ?? []).entries()) {
      if (!weights[target] || POSITION === undefined) continue;
      const offsets = await this.floats(POSITION, "VEC3");
      for (let at = 0; at < positions.length; at++) positions[at] += offsets[at] * weights[target];
    }
    const count = positions.length / 3;
    if (!positions.every(Number.isFinite)) throw badModel(path, `"${name}" has a position that is not a number`);
    const stray = corners?.find((vertex) => vertex >= count);
    if (stray !== undefined) throw badModel(path, `"${name}" uses vertex ${stray} of ${count}`);
    return { positions, indices: listTriangles(corners ?? new Uint32Array(count).map((_, at) => at), primitive.mode) };
  }

  async #readPlain({
    attributes,
    indices,
  }: PrimitiveJson): Promise<{ positions: Float32Array; corners?: Uint32Array }> {
    const positions = await this.floats(attributes.POSITION!, "VEC3");
    return { positions, corners: indices === undefined ? undefined : await this.#read(indices, "SCALAR", Uint32Array) };
  }

  async #readDraco(primitive: PrimitiveJson): Promise<{ positions: Float32Array; corners?: Uint32Array }> {
    const { json, path } = this.#file;
    const { bufferView, attributes } = primitive.extensions!.KHR_draco_mesh_compression!;
    const accessor = itemOf(json.accessors, primitive.attributes.POSITION!, "accessor", path);
    const { startDracoReader } = await lazyCode("Draco", import("../toolkit/models/draco.js"));
    this.#decodeDraco ??= await startDracoReader(path);
    const mesh = this.#decodeDraco(await this.#view(bufferView), attributes.POSITION);
    const scale = accessor.normalized ? this.#componentOf(accessor).most : 1;
    const positions = Float32Array.from(mesh.attributes.position.array, (value) => value / scale);
    return { positions, corners: mesh.index!.array as Uint32Array };
  }

  async #read<Result extends Values>(
    index: number,
    type: keyof typeof WIDTHS,
    Kind: new (length: number) => Result,
  ): Promise<Result> {
    const { json, path } = this.#file;
    const accessor = itemOf(json.accessors, index, "accessor", path);
    if (accessor.type !== type) throw badModel(path, `accessor ${index} must be a ${type}, not a ${accessor.type}`);
    const width = WIDTHS[type];
    const values = await this.#fill(new Kind(accessor.count * width), accessor, width, index);
    if (!accessor.sparse) return values;

    const { count, indices, values: stored } = accessor.sparse;
    if (!(count <= accessor.count)) throw badModel(path, `accessor ${index} replaces more values than it has`);
    const places = await this.#fill(new Uint32Array(count), indices, 1, index);
    const others = await this.#fill(new Kind(count * width), { ...accessor, byteOffset: 0, ...stored }, width, index);
    for (const [at, place] of places.entries())
      values.set(others.subarray(at * width, (at + 1) * width), place * width);
    return values;
  }

  async #fill<Result extends Values>(
    values: Result,
    source: Omit<AccessorJson, "count" | "type">,
    width: number,
    index: number,
  ): Promise<Result> {
    const { bufferView, byteOffset = 0, normalized } = source;
    if (bufferView === undefined || values.length === 0) return values;
    const { json, path } = this.#file;
    const { bytes: size, most, read } = this.#componentOf(source);
    const bytes = await this.#view(bufferView);
    const stride = json.bufferViews![bufferView].byteStride || size * width;
    const count = values.length / width;
    if (!(byteOffset >= 0 && stride > 0 && byteOffset + (count - 1) * stride + size * width <= bytes.length)) {
      throw badModel(path, `accessor ${index} runs past the end of its data`);
    }
    const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
    for (let element = 0; element < count; element++) {
      for (let part = 0; part < width; part++) {
        const value = read(view, byteOffset + element * stride + part * size);
        values[element * width + part] = normalized ? Math.max(-1, value / most) : value;
      }
    }
    return values;
  }

  #componentOf({ componentType }: { componentType: number }): Component {
    const component = COMPONENTS.get(componentType);
    if (!component) throw badModel(this.#file.path, `it has numbers of the unknown type ${componentType}`);
    return component;
  }

  async #view(index: number): Promise<Uint8Array> {
    const { json, path } = this.#file;
    const view = itemOf(json.bufferViews, index, "buffer view", path);
    const packed = meshoptOf(view);
    if (!packed) return this.#range(view);
    if (this.#unpacked.has(index)) return this.#unpacked.get(index)!;

    const { count, byteStride, mode, filter } = packed;
    if (!((this.#unpackedBytes += count * byteStride) <= LIMITS.fileBytes)) {
      throw new GuffError("model-too-large", `${path} unpacks to more than ${LIMITS.fileBytes} bytes.`);
    }
    const { MeshoptDecoder } = await lazyCode("meshopt", import("three/addons/libs/meshopt_decoder.module.js"));
    await MeshoptDecoder.ready;
    const bytes = new Uint8Array(count * byteStride);
    MeshoptDecoder.decodeGltfBuffer(bytes, count, byteStride, this.#range(packed), mode, filter);
    this.#unpacked.set(index, bytes);
    return bytes;
  }

  #range({ buffer, byteOffset = 0, byteLength }: RangeJson): Uint8Array {
    const bytes = this.#buffers.get(buffer)!;
    if (!(byteOffset >= 0 && byteOffset + byteLength <= bytes.length)) {
      throw badModel(this.#file.path, `buffer ${buffer} is cut short, at ${bytes.length} bytes`);
    }
    return bytes.subarray(byteOffset, byteOffset + byteLength);
  }

  async #readBeside(uri: string): Promise<Uint8Array> {
    const path = pathBeside(this.#file.path, uri);
    if (!(await this.#files.exists(path))) {
      const message = `${this.#file.path} keeps its meshes in ${path}, which is missing. Copy both, or export a .glb.`;
      throw new GuffError("file-not-found", message);
    }
    const bytes = await this.#files.read(path);
    this.sideFiles.set(path, bytes);
    return bytes;
  }
}

function meshoptOf({ extensions }: NonNullable<SceneJson["bufferViews"]>[number]) {
  return extensions?.EXT_meshopt_compression ?? extensions?.KHR_meshopt_compression;
}

/** Three corners for each triangle of a list, a strip or a fan. */
function listTriangles(corners: Uint32Array, mode = TRIANGLES): Uint32Array {
  if (mode !== STRIP && mode !== FAN) return corners.subarray(0, corners.length - (corners.length % 3));
  const indices = new Uint32Array(Math.max(0, corners.length - 2) * 3);
  for (let index = 0; index < corners.length - 2; index++) {
    const turn = mode === STRIP ? index % 2 : 0;
    indices[index * 3] = corners[mode === FAN ? 0 : index];
    indices[index * 3 + 1] = corners[index + 1 + turn];
    indices[index * 3 + 2] = corners[index + 2 - turn];
  }
  return indices;
}
