import { GuffError, messageOf } from "../../../core/errors.js";
import { LIMITS } from "../../../core/limits.js";
import { decodeText } from "../../../core/text.js";
import { Reader } from "./reader.js";
import { badModel, checkHierarchy, checkPartCount, checkVertexCount } from "./refusals.js";

/** Its decoder is a large program that Guff does not ship. */
const AVIF = "EXT_texture_avif";
const KTX2 = "KHR_texture_basisu";
const SPECULAR_GLOSSINESS = "KHR_materials_pbrSpecularGlossiness";

/** The parts of a glTF's JSON that Guff looks at before three.js does. */
export interface GltfJson {
  asset?: { version?: string };
  extensionsRequired?: string[];
  extensionsUsed?: string[];
  accessors?: { count: number }[];
  buffers?: { uri?: string }[];
  images?: { uri?: string; bufferView?: number }[];
  textures?: { source?: number; extensions?: Record<string, { source?: number } | undefined> }[];
  materials?: {
    pbrMetallicRoughness?: object;
    extensions?: Record<
      string,
      { diffuseFactor?: number[]; diffuseTexture?: object; glossinessFactor?: number } | undefined
    >;
  }[];
  nodes?: { name?: string; children?: number[] }[];
}

export interface GltfFile {
  readonly json: GltfJson;
  /** A .glb's own buffer. */
  readonly binary?: Uint8Array;
}

/** What is found in a glTF's place, by how it begins. */
const OTHER_FILES: readonly [RegExp, string][] = [
  [/^$/, "it is empty"],
  [/^version https:\/\/git-lfs/, 'it is a Git LFS pointer; run "git lfs pull"'],
  [/^BLENDER/, "it is Blender's own file; choose File > Export > glTF 2.0"],
];

/** Takes a .gltf or a .glb apart, and changes nothing in it. */
export function splitGltf(bytes: Uint8Array, file: string): { json: GltfJson; binary?: Uint8Array } {
  const start = String.fromCharCode(...bytes.subarray(0, 32));
  const other = OTHER_FILES.find(([pattern]) => pattern.test(start));
  if (other) throw badModel(file, other[1]);
  const [text, binary] = start.startsWith("glTF") ? readChunks(bytes, file) : [bytes];
  let json: GltfJson;
  try {
    json = JSON.parse(decodeText(text, "it")) as GltfJson;
  } catch (cause) {
    throw badModel(file, `its JSON is damaged (${messageOf(cause)})`, cause);
  }
  checkVersion(Number.parseInt(String(json?.asset?.version)), file);
  return { json, binary };
}

/** As `splitGltf`, but fit for three.js's loader: it refuses what would hang that, or use up the memory. */
export function readGltf(bytes: Uint8Array, file: string, mostVertices: number = LIMITS.modelVertices): GltfFile {
  const { json, binary } = splitGltf(bytes, file);
  if (json.extensionsRequired?.includes(AVIF)) {
    throw new GuffError("unsupported-model", `${file} needs ${AVIF}; export it without.`);
  }
  rewriteExtensions(json);
  for (const { count } of json.accessors ?? []) checkVertexCount(count, file, mostVertices);
  checkNodes(json.nodes ?? [], file);
  return { json, binary };
}

/** Says in plain glTF what three.js would need a loader of its own for, or no longer reads. */
function rewriteExtensions(json: GltfJson): void {
  for (const texture of json.textures ?? []) {
    // Images are told by content, so a KTX2 is one like any other. A fallback spares the decoder's download.
    texture.source ??= texture.extensions?.[KTX2]?.source;
    delete texture.extensions?.[KTX2];
    delete texture.extensions?.[AVIF];
  }
  for (const material of json.materials ?? []) {
    const older = material.extensions?.[SPECULAR_GLOSSINESS];
    if (!older) continue;
    material.pbrMetallicRoughness ??= {
      baseColorFactor: older.diffuseFactor,
      baseColorTexture: older.diffuseTexture,
      metallicFactor: 0,
      roughnessFactor: 1 - (older.glossinessFactor ?? 1),
    };
  }
  const used = new Set([...(json.extensionsUsed ?? []), ...(json.extensionsRequired ?? [])]);
  json.extensionsUsed = [...used].filter((name) => ![AVIF, KTX2, SPECULAR_GLOSSINESS].includes(name));
}

/** The bytes of a `data:` URI, or undefined for any other. */
export function readDataUri(uri: string): Uint8Array | undefined {
  const opening = /^data:[^,]*;base64,/i.exec(uri);
  if (!opening) return undefined;
  const text = atob(uri.slice(opening[0].length));
  return new Uint8Array(text.length).map((_, at) => text.charCodeAt(at));
}

function readChunks(bytes: Uint8Array, file: string): [text: Uint8Array, binary?: Uint8Array] {
  const whole = new Reader(bytes, file, "the file");
  whole.skip(4);
  checkVersion(whole.uint32(), file);
  const body = whole.take("its chunks", whole.uint32() - 12);
  const readChunk = (): Uint8Array => {
    const length = body.uint32();
    body.skip(4);
    return body.bytes(length);
  };
  return [readChunk(), body.remaining > 0 ? readChunk() : undefined];
}

function checkVersion(version: number, file: string): void {
  if (Number.isNaN(version)) throw badModel(file, "it has no asset.version");
  if (version !== 2) throw new GuffError("unsupported-model", `${file} is glTF ${version}; only glTF 2 is read.`);
}

function checkNodes(nodes: NonNullable<GltfJson["nodes"]>, file: string): void {
  checkPartCount(nodes.length, "nodes", file);
  const parents = nodes.map(() => -1);
  for (const [index, { children = [] }] of nodes.entries()) {
    for (const child of children) {
      if (parents[child] !== -1) throw badModel(file, `node ${child} is missing, or is a child twice over`);
      parents[child] = index;
    }
  }
  checkHierarchy(parents, file);
}
