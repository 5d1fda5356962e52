import { Group, type Object3D, type Texture } from "three";
import { type GLTF, type GLTFParser, GLTFLoader } from "three/addons/loaders/GLTFLoader.js";
import { lazyCode } from "../../core/lazy-code.js";
import { tidyPath, unescapeUrl } from "../files/paths.js";
import type { Files } from "../files/types.js";
import { createDracoLoader } from "./draco.js";
import { type GltfJson, readDataUri, readGltf } from "./formats/gltf.js";
import { badModel, checkVertexCount, explainFaults } from "./formats/refusals.js";
import type { GltfImage } from "./gltf-image.js";
import { checkFinite, meshesOf } from "./parts.js";
import type { Shape } from "./shape.js";

export interface GltfSource {
  readonly files: Pick<Files, "read">;
  readonly path: string;
  readonly loadImage: (image: GltfImage) => Promise<Texture>;
}

export function gltfShape(bytes: Uint8Array, source: GltfSource): Promise<Shape> {
  return explainFaults(source.path, () => {
    const file = readGltf(bytes, source.path);
    // A clip finds a nameless node by its id, which a copy does not keep.
    for (const [index, node] of file.json.nodes?.entries() ?? []) node.name ||= `node_${index}`;
    return loadGltf(file, source, async (gltf) => {
      const root: Object3D = gltf.scene ?? new Group();
      checkMeshes(root, source.path);
      return { format: "gltf", root, slots: new Map(), clips: gltf.animations, frameCount: 1, tags: new Map() };
    });
  });
}

/** Has three.js load a file's scene, and gives what `take` makes of it. `take` may ask its parser for more. */
export async function loadGltf<Result>(
  { json, binary }: { json: Pick<GltfJson, "extensionsUsed">; binary?: Uint8Array },
  source: GltfSource,
  take: (gltf: GLTF) => Promise<Result>,
): Promise<Result> {
  const images = new Map<number, Promise<Texture>>();
  let fail: (error: unknown) => void;
  const failure = new Promise<never>((_, reject) => (fail = reject));
  const loader = new GLTFLoader().register((parser) => {
    readThroughFiles(parser, { ...source, binary, images, failure });
    divertFailures(parser, fail);
    return { name: "guff_files" };
  });
  if (json.extensionsUsed?.some((name) => name.endsWith("_meshopt_compression"))) {
    const { MeshoptDecoder } = await lazyCode("meshopt", import("three/addons/libs/meshopt_decoder.module.js"));
    loader.setMeshoptDecoder(MeshoptDecoder);
  }
  if (json.extensionsUsed?.includes("KHR_draco_mesh_compression")) {
    loader.setDRACOLoader(await createDracoLoader(source.path, (error) => fail(error)));
  }
  const result = await Promise.race([loader.parseAsync(JSON.stringify(json), "").then(take), failure]);
  // three.js drops an image that fails, without a word.
  await Promise.all(images.values());
  return result;
}

interface Resources extends GltfSource {
  readonly binary: Uint8Array | undefined;
  readonly images: Map<number, Promise<Texture>>;
  /** Rejects at the first fault in any part. */
  readonly failure: Promise<never>;
}

/** Replaces the two steps in which three.js would fetch a URL. */
function readThroughFiles(parser: GLTFParser, { files, path, loadImage, binary, images, failure }: Resources): void {
  const json = parser.json as GltfJson;
  const pathOf = (uri: string): string => tidyPath(`${path}/../${unescapeUrl(uri)}`);
  const read = async (uri: string): Promise<Uint8Array> => readDataUri(uri) ?? files.read(pathOf(uri));

  parser.loadBuffer = async (index) => {
    const uri = json.buffers?.[index].uri;
    const bytes = uri === undefined ? binary : await read(uri);
    if (!bytes) throw badModel(path, `buffer ${index} has no data`);
    return new Uint8Array(bytes).buffer;
  };

  parser.loadImageSource = async (index) => {
    const { uri, bufferView = -1 } = json.images?.[index] ?? {};
    const file = uri === undefined || /^data:/i.test(uri) ? undefined : pathOf(uri);
    // The compiler reads images once parsing is over, when nothing else would hear of a fault.
    const readInside = async () =>
      new Uint8Array((await Promise.race([parser.getDependency("bufferView", bufferView), failure])) as ArrayBuffer);
    const label = file ?? `Image ${index} of ${path}`;
    const loading = images.get(index) ?? loadImage({ path: file, label, read: uri ? () => read(uri) : readInside });
    images.set(index, loading);
    return (await loading).clone();
  };
}

/**
 * At a first fault three.js abandons the loads that it has begun, and a second in one of those would end a Node process
 * as an unhandled rejection. So a part that fails tells `fail`, and never answers three.js.
 */
function divertFailures(parser: GLTFParser, fail: (error: unknown) => void): void {
  const getDependency = parser.getDependency.bind(parser);
  const load = async (type: string, index: number): Promise<unknown> => getDependency(type, index);
  parser.getDependency = (type, index) => new Promise((resolve) => void load(type, index).then(resolve, fail));
}

function checkMeshes(root: Object3D, file: string): void {
  let vertices = 0;
  for (const { name, geometry } of meshesOf(root)) {
    const { position } = geometry.attributes;
    if (!position) throw badModel(file, `mesh "${name}" has no positions`);
    checkVertexCount((vertices += Math.max(position.count, (geometry.index?.count ?? 0) / 3)), file);
    const stray = geometry.index?.array.find((index) => index >= position.count);
    if (stray !== undefined) throw badModel(file, `mesh "${name}" uses vertex ${stray} of ${position.count}`);
  }
  checkFinite(root, file);
}
