// A glTF file as its author wrote it, for tools that change a part of it and must leave all the rest alone.
import type { GLTF } from "@gltf-transform/core";
import { pathBeside } from "../../gltf-level/accessors.js";
import type { Files } from "../../toolkit/files/types.js";
import { readDataUri, splitGltf } from "../../toolkit/models/formats/gltf.js";
import { badModel } from "../../toolkit/models/formats/refusals.js";

export interface GltfFile {
  readonly path: string;
  readonly json: GLTF.IGLTF;
  /** By index. One with no data of its own, as a compressed file has, is empty. */
  readonly buffers: readonly Uint8Array[];
}

/** Extensions that hold no buffer view. Any other may, as those of a file that its author has compressed do. */
const PLAIN_EXTENSION =
  /^(KHR_(materials|texture|lights|node|xmp|animation)|KHR_mesh_quantization|EXT_(texture|lights|mesh_gpu)|MOZ_lightmap)/;
const GLB_MAGIC = 0x46546c67;
const JSON_CHUNK = 0x4e4f534a;
const BINARY_CHUNK = 0x004e4942;
/** Stands for -0 until the text is made, since `JSON.stringify` would write 0, and an angle may tell them apart. */
const NEGATIVE_ZERO = "\0-0";

export async function readGltfFile(files: Pick<Files, "read">, path: string): Promise<GltfFile> {
  const { json, binary = new Uint8Array() } = splitGltf(await files.read(path), path);
  const reading = (json.buffers ?? []).map(async ({ uri }, index) => {
    if (uri !== undefined) return readDataUri(uri) ?? files.read(pathBeside(path, uri));
    return index === 0 ? binary : new Uint8Array();
  });
  return { path, json: json as GLTF.IGLTF, buffers: await Promise.all(reading) };
}

/** An extension that keeps a tool from laying the file's data out anew, if it has one. */
export function opaqueExtensionOf({ json }: GltfFile): string | undefined {
  return json.extensionsUsed?.find((name) => !PLAIN_EXTENSION.test(name));
}

export function viewBytes({ path, json, buffers }: GltfFile, index: number | undefined): Uint8Array {
  const view = json.bufferViews?.[index ?? -1];
  if (!view) throw badModel(path, `it has no buffer view ${index}`);
  return buffers[view.buffer].subarray(view.byteOffset ?? 0, (view.byteOffset ?? 0) + view.byteLength);
}

/** Whether a buffer or an image is a file of its own. */
export function isExternal<T extends { uri?: string }>(part: T): part is T & { uri: string } {
  return part.uri !== undefined && !/^data:/i.test(part.uri);
}

/** The bytes of an image, wherever they are. Undefined for a file that is missing. */
export async function readImage(
  gltf: GltfFile,
  image: GLTF.IImage,
  files: Pick<Files, "read" | "exists">,
): Promise<Uint8Array | undefined> {
  if (isExternal(image)) {
    const file = pathBeside(gltf.path, image.uri);
    return (await files.exists(file)) ? files.read(file) : undefined;
  }
  return image.uri === undefined ? viewBytes(gltf, image.bufferView) : readDataUri(image.uri);
}

/** The first buffer of a glTF that is being written. */
export class BufferWriter {
  readonly #json: GLTF.IGLTF;
  readonly #pieces: Uint8Array[] = [];
  #length = 0;

  /** `start` is what the views in `json` already lie in. */
  constructor(json: GLTF.IGLTF, start: Uint8Array = new Uint8Array()) {
    this.#json = json;
    this.append(start);
  }

  /** Gives where the bytes begin. */
  append(bytes: Uint8Array): number {
    const offset = this.#length;
    const piece = padded(bytes, 0);
    this.#pieces.push(piece);
    this.#length += piece.length;
    return offset;
  }

  /** Gives the index of the new buffer view. */
  addView({ buffer, byteOffset, byteLength }: ArrayBufferView, byteStride?: number): number {
    const view = {
      buffer: 0,
      byteOffset: this.append(new Uint8Array(buffer, byteOffset, byteLength)),
      byteLength,
      byteStride,
    };
    return (this.#json.bufferViews ??= []).push(view) - 1;
  }

  /** Gives the bytes, and describes them in the JSON. Without a `uri` they are a .glb's own. */
  finish(uri?: string): Uint8Array {
    if (this.#length > 0) (this.#json.buffers ??= [])[0] = { uri, byteLength: this.#length };
    return Buffer.concat(this.#pieces);
  }
}

export function writeGltfText(json: GLTF.IGLTF): Uint8Array {
  const text = JSON.stringify(json, (_, value: unknown) => (Object.is(value, -0) ? NEGATIVE_ZERO : value));
  return Buffer.from(text.replaceAll(JSON.stringify(NEGATIVE_ZERO), "-0.0"));
}

export function writeGlb(json: GLTF.IGLTF, binary: Uint8Array): Uint8Array {
  const chunk = (type: number, bytes: Uint8Array) => [words(bytes.length, type), bytes];
  const chunks = chunk(JSON_CHUNK, padded(writeGltfText(json), " ".charCodeAt(0)));
  if (binary.length > 0) chunks.push(...chunk(BINARY_CHUNK, padded(binary, 0)));
  const length = chunks.reduce((sum, piece) => sum + piece.length, 12);
  return Buffer.concat([words(GLB_MAGIC, 2, length), ...chunks]);
}

/** Notes that a file uses an extension, and whether it can be read without. */
export function declareExtension(json: GLTF.IGLTF, name: string, { required }: { required: boolean }): void {
  json.extensionsUsed = [...new Set([...(json.extensionsUsed ?? []), name])];
  if (required) json.extensionsRequired = [...new Set([...(json.extensionsRequired ?? []), name])];
}

function words(...values: number[]): Uint8Array {
  return new Uint8Array(Uint32Array.from(values).buffer);
}

function padded(bytes: Uint8Array, filler: number): Uint8Array {
  const missing = -bytes.length & 3;
  return missing === 0 ? bytes : Buffer.concat([bytes, Buffer.alloc(missing, filler)]);
}
