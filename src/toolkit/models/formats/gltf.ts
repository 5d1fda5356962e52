import { GuffError, messageOf } from "../../../core/errors.js";
import { decodeText } from "../../../core/text.js";
import { Reader } from "./reader.js";
import { badModel, checkHierarchy, checkPartCount, checkVertexCount } from "./refusals.js";

/** Their decoders are large programs that Guff does not ship. */
const UNSUPPORTED_EXTENSIONS = ["KHR_draco_mesh_compression", "KHR_texture_basisu", "EXT_texture_avif"];

/** The parts of a glTF's JSON that Guff looks at before three.js does. */
export interface GltfJson {
  asset?: { version?: string };
  extensionsRequired?: string[];
  extensionsUsed?: string[];
  accessors?: { count: number }[];
  buffers?: { uri?: string }[];
  images?: { uri?: string; bufferView?: number }[];
  nodes?: { name?: string; children?: number[] }[];
}

/** Takes a .gltf or a .glb apart, and refuses what would hang three.js's loader or use up the memory. */
export function readGltf(bytes: Uint8Array, file: string): { json: GltfJson; binary?: Uint8Array } {
  const isBinary = String.fromCharCode(...bytes.subarray(0, 4)) === "glTF";
  const [text, binary] = isBinary ? readChunks(bytes, file) : [bytes];
  let json: GltfJson;
  try {
    json = JSON.parse(decodeText(text, "it")) as GltfJson;
  } catch (cause) {
    throw badModel(file, `its JSON is damaged (${messageOf(cause)})`, cause);
  }
  checkVersion(Number.parseInt(String(json.asset?.version)), file);
  const extension = UNSUPPORTED_EXTENSIONS.find((name) => json.extensionsRequired?.includes(name));
  if (extension) throw new GuffError("unsupported-model", `${file} needs ${extension}; export it without.`);
  json.extensionsUsed = json.extensionsUsed?.filter((name) => !UNSUPPORTED_EXTENSIONS.includes(name));
  for (const { count } of json.accessors ?? []) checkVertexCount(count, file);
  checkNodes(json.nodes ?? [], file);
  return { json, binary };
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
