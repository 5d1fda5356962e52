// Copies a glTF level with a lightmap in it. Each lit node gets a mesh of its own, whose vertices are the author's
// bytes, split along the lightmap's seams. Names, extras, transforms and the order of triangles stay, and so does the hash.
import type { GLTF } from "@gltf-transform/core";
import type { Files } from "../../../toolkit/files/types.js";
import { identifyImage } from "../../../toolkit/graphics/image-format.js";
import { BufferWriter, declareExtension, type GltfFile, readImage, viewBytes, writeGlb } from "../gltf-file.js";
import type { Atlas, Unwrapped } from "./piece.js";

/** In `asset.extras`, it marks a copy, which `guff compile` may replace. */
export const LIT_MARK = "litByGuff";
const EXTENSION = "MOZ_lightmap";
const [UNSIGNED_SHORT, UNSIGNED_INT, FLOAT, LINEAR, CLAMP_TO_EDGE] = [5123, 5125, 5126, 9729, 33071] as const;
const COMPONENT_BYTES: Record<number, number> = { 5120: 1, 5121: 1, 5122: 2, 5123: 2, 5125: 4, 5126: 4 };
const COMPONENTS: Record<string, number> = { SCALAR: 1, VEC2: 2, VEC3: 3, VEC4: 4 };

export interface Lightmap {
  readonly atlas: Atlas;
  /** What each of the atlas's meshes came from: a node, and a primitive of its mesh. */
  readonly places: readonly { node: number; primitive: number }[];
  readonly png: Uint8Array;
  /** The light that the image's white stands for. */
  readonly intensity: number;
}

export async function writeLit(file: GltfFile, files: Files, lightmap: Lightmap): Promise<Uint8Array> {
  const json = structuredClone(file.json);
  Object.assign(json, { buffers: [], bufferViews: [], accessors: [] });
  const writer = new BufferWriter(json);
  const lit = giveOwnMeshes(json, lightmap);
  copyAccessors(file, json, writer, lit);
  await embedImages(file, files, json, writer);

  const image = { name: "Lightmap", mimeType: "image/png", bufferView: writer.addView(lightmap.png) };
  const sampler = { magFilter: LINEAR, minFilter: LINEAR, wrapS: CLAMP_TO_EDGE, wrapT: CLAMP_TO_EDGE };
  const texture = { source: append((json.images ??= []), image), sampler: append((json.samplers ??= []), sampler) };
  const index = append((json.textures ??= []), texture);
  const primitives = json.meshes!.flatMap((mesh) => mesh.primitives);
  const unlitMaterials = new Set(primitives.filter((each) => !lit.has(each)).map(({ material }) => material));
  const litMaterials = new Map<number | undefined, number>();
  for (const [primitive, unwrapped] of lit) {
    const own = primitive.material === undefined ? undefined : file.json.materials![primitive.material];
    const texCoord = freeCoordinateSet(own);
    splitVertices(file, json, writer, primitive, unwrapped);
    const { width, height } = lightmap.atlas;
    const coords = unwrapped.coords.map((value, at) => value / (at % 2 === 0 ? width : height));
    const accessor = { bufferView: writer.addView(coords), componentType: FLOAT, count: coords.length / 2 };
    primitive.attributes[`TEXCOORD_${texCoord}`] = append(json.accessors!, { ...accessor, type: "VEC2" });
    // Sets are numbered without gaps.
    primitive.attributes.TEXCOORD_0 ??= primitive.attributes[`TEXCOORD_${texCoord}`];

    if (!litMaterials.has(primitive.material)) {
      const extensions = { ...own?.extensions, [EXTENSION]: { index, texCoord, intensity: lightmap.intensity } };
      const materials = (json.materials ??= []);
      const place = own && !unlitMaterials.has(primitive.material) ? primitive.material! : materials.length;
      materials[place] = { ...(own ?? { pbrMetallicRoughness: { metallicFactor: 0 } }), extensions };
      litMaterials.set(primitive.material, place);
    }
    primitive.material = litMaterials.get(primitive.material);
  }
  declareExtension(json, EXTENSION, { required: false });
  json.asset.extras = { ...json.asset.extras, [LIT_MARK]: true };
  return writeGlb(json, writer.finish());
}

function append<Item>(list: Item[], item: NoInfer<Item>): number {
  return list.push(item) - 1;
}

/** Copies of one mesh lie in different light. Gives the primitives that are lit. */
function giveOwnMeshes(json: GLTF.IGLTF, { atlas, places }: Lightmap): Map<GLTF.IMeshPrimitive, Unwrapped> {
  const [nodes, meshes] = [json.nodes!, json.meshes!];
  const users = meshes.map(() => 0);
  for (const { mesh } of nodes) if (mesh !== undefined) users[mesh]++;
  for (const index of new Set(places.map(({ node }) => node))) {
    const node = nodes[index];
    if (--users[node.mesh!] > 0) node.mesh = append(meshes, structuredClone(meshes[node.mesh!]));
  }
  return new Map(
    places.map(({ node, primitive }, at) => [meshes[nodes[node].mesh!].primitives[primitive], atlas.meshes[at]]),
  );
}

/** Brings over the accessors that anything but a lit primitive names, and renumbers them. */
function copyAccessors(
  file: GltfFile,
  json: GLTF.IGLTF,
  writer: BufferWriter,
  lit: ReadonlyMap<object, unknown>,
): void {
  const [views, accessors] = [new Map<number, number>(), new Map<number, number>()];
  const copyView = (owner: { bufferView?: number } | undefined): void => {
    const old = owner?.bufferView;
    if (old === undefined) return;
    if (!views.has(old)) views.set(old, writer.addView(viewBytes(file, old), file.json.bufferViews![old].byteStride));
    owner!.bufferView = views.get(old);
  };
  const copy = (owner: object | undefined, keys = Object.keys(owner ?? {})): void => {
    const record = owner as Record<string, number | undefined>;
    for (const key of keys) {
      const old = record[key];
      if (old === undefined) continue;
      if (!accessors.has(old)) {
        const accessor = structuredClone(file.json.accessors![old]);
        [accessor, accessor.sparse?.indices, accessor.sparse?.values].forEach(copyView);
        accessors.set(old, append(json.accessors!, accessor));
      }
      record[key] = accessors.get(old);
    }
  };
  for (const primitive of json.meshes!.flatMap((mesh) => mesh.primitives).filter((each) => !lit.has(each))) {
    copy(primitive, ["indices"]);
    for (const attributes of [primitive.attributes, ...(primitive.targets ?? [])]) copy(attributes);
  }
  for (const skin of json.skins ?? []) copy(skin, ["inverseBindMatrices"]);
  for (const sampler of json.animations?.flatMap(({ samplers }) => samplers) ?? []) copy(sampler, ["input", "output"]);
  for (const { extensions } of json.nodes!) {
    copy((extensions?.EXT_mesh_gpu_instancing as { attributes?: object } | undefined)?.attributes);
  }
}

/** The copy may lie in another folder. */
async function embedImages(file: GltfFile, files: Files, json: GLTF.IGLTF, writer: BufferWriter): Promise<void> {
  for (const image of json.images ?? []) {
    const bytes = await readImage(file, image, files);
    if (!bytes) continue;
    image.mimeType ??= `image/${image.uri?.endsWith(".ktx2") ? "ktx2" : identifyImage(bytes, image.uri ?? file.path)}`;
    Object.assign(image, { uri: undefined, bufferView: writer.addView(bytes) });
  }
}

/** The first set of coordinates after all that a material's textures use. */
function freeCoordinateSet(material: GLTF.IMaterial | undefined): number {
  const used = JSON.stringify(material ?? {}).matchAll(/"texCoord":(\d)/g);
  return Math.max(0, ...Array.from(used, ([, set]) => Number(set))) + 1;
}

function splitVertices(
  file: GltfFile,
  json: GLTF.IGLTF,
  writer: BufferWriter,
  primitive: GLTF.IMeshPrimitive,
  { sources, indices }: Unwrapped,
): void {
  for (const [semantic, index] of Object.entries(primitive.attributes)) {
    const accessor = file.json.accessors![index];
    const size = COMPONENT_BYTES[accessor.componentType] * COMPONENTS[accessor.type];
    const from = viewBytes(file, accessor.bufferView).subarray(accessor.byteOffset);
    const fromStride = file.json.bufferViews![accessor.bufferView!].byteStride ?? size;
    const stride = Math.ceil(size / 4) * 4;
    const bytes = new Uint8Array(sources.length * stride);
    for (const [vertex, source] of sources.entries()) {
      bytes.set(from.subarray(source * fromStride, source * fromStride + size), vertex * stride);
    }
    const place = { bufferView: writer.addView(bytes, stride), byteOffset: undefined, count: sources.length };
    primitive.attributes[semantic] = append(json.accessors!, { ...accessor, ...place });
  }
  const isShort = sources.length < 2 ** 16;
  primitive.mode = undefined;
  primitive.indices = append(json.accessors!, {
    bufferView: writer.addView(isShort ? Uint16Array.from(indices) : indices),
    componentType: isShort ? UNSIGNED_SHORT : UNSIGNED_INT,
    count: indices.length,
    type: "SCALAR",
  });
}
