// Packs a glTF's accessors with meshopt, and loses nothing that a simulation may read. Positions, the order of vertices,
// triangles and corners, skins and animations come back bit for bit; only normals and texture coordinates are rounded.
//
// glTF Transform is shown the meshes and their data alone. Given a whole file it would also tidy the rest: it drops a
// scale of 1.000001, takes matrices apart and renumbers textures, and each of those could change a level's hash.
import type { Accessor, Document, GLTF } from "@gltf-transform/core";
import { haveSameBytes } from "../../core/bytes.js";
import { declareExtension, type GltfFile } from "../gltf/gltf-file.js";
import type { Compressors } from "./import-tools.js";

const MESHOPT = "EXT_meshopt_compression";
/** Steps to a unit. The values stay floats, whose last bytes become zeros that pack to nothing. */
const DIRECTION_STEPS = 2 ** 8;
const COORDINATE_STEPS = 2 ** 16;

/** Replaces the file's buffers and their views in `json`, and gives the new first buffer. Images must be put back. */
export async function compressMeshes(file: GltfFile, json: GLTF.IGLTF, tools: Compressors): Promise<Uint8Array> {
  const { core, EXTMeshoptCompression, MeshoptDecoder, MeshoptEncoder } = tools;
  // Meshopt's mode for triangles turns their corners round, which changes the last digits of a trace.
  const encodeGltfBuffer: typeof MeshoptEncoder.encodeGltfBuffer = (source, count, size, mode) =>
    MeshoptEncoder.encodeGltfBuffer(source, count, size, mode === "TRIANGLES" ? "INDICES" : mode);
  const io = new core.NodeIO()
    .setLogger(new core.Logger(core.Logger.Verbosity.SILENT))
    .registerExtensions([EXTMeshoptCompression])
    .registerDependencies({ "meshopt.decoder": MeshoptDecoder, "meshopt.encoder": { encodeGltfBuffer } });

  const document = await io.readJSON(meshesAlone(file));
  prepareAccessors(document);
  // Despite its name, this method packs the numbers as they are.
  const method = EXTMeshoptCompression.EncoderMethod.QUANTIZE;
  document.createExtension(EXTMeshoptCompression).setRequired(true).setEncoderOptions({ method });
  const packed = await io.writeJSON(document, { format: core.Format.GLB });
  for (const view of packed.json.bufferViews ?? []) {
    const meshopt = view.extensions?.[MESHOPT] as { mode: string } | undefined;
    if (meshopt?.mode === "TRIANGLES") meshopt.mode = "INDICES";
  }
  checkSameData(document, await io.readJSON(packed));

  for (const { name, bufferView, byteOffset, componentType, sparse } of packed.json.accessors ?? []) {
    Object.assign(json.accessors![Number(name)], { bufferView, byteOffset, componentType, sparse });
  }
  json.bufferViews = packed.json.bufferViews;
  json.buffers = packed.json.buffers;
  declareExtension(json, MESHOPT, { required: true });
  return packed.resources[core.GLB_BUFFER];
}

/** Each accessor is named for its index, by which it is found again. */
function meshesAlone({ json, buffers }: GltfFile) {
  const meshes = json.meshes?.map(({ primitives }) => ({
    primitives: primitives.map(({ attributes, indices, mode, targets }) => ({ attributes, indices, mode, targets })),
  }));
  return {
    json: {
      asset: { version: "2.0" },
      meshes,
      accessors: json.accessors?.map((accessor, index) => ({ ...accessor, name: String(index) })),
      bufferViews: json.bufferViews,
      buffers: buffers.map(({ length }, index) => ({ uri: String(index), byteLength: length })),
    },
    resources: Object.fromEntries(buffers.map((bytes, index) => [index, new Uint8Array(bytes)])),
  };
}

function prepareAccessors(document: Document): void {
  const root = document.getRoot();
  const [first, ...others] = root.listBuffers();
  for (const accessor of root.listAccessors()) accessor.setBuffer(first);
  for (const buffer of others) buffer.dispose();

  const steps = new Map<Accessor, number>();
  for (const primitive of root.listMeshes().flatMap((mesh) => mesh.listPrimitives())) {
    const indices = primitive.getIndices();
    const narrow = indices?.getArray();
    // Meshopt packs no index of one byte.
    if (narrow instanceof Uint8Array) indices!.setArray(Uint16Array.from(narrow));
    for (const semantic of primitive.listSemantics()) {
      const accessor = primitive.getAttribute(semantic)!;
      // One accessor may serve as two things, and then gets the finer steps.
      steps.set(accessor, Math.max(steps.get(accessor) ?? 0, stepsOf(semantic)));
    }
  }
  for (const [accessor, count] of steps) {
    const values = accessor.getArray();
    if (count === Infinity || !(values instanceof Float32Array)) continue;
    accessor.setArray(values.map((value) => Math.round(value * count) / count + 0));
  }
}

function stepsOf(semantic: string): number {
  if (semantic === "NORMAL" || semantic === "TANGENT") return DIRECTION_STEPS;
  return semantic.startsWith("TEXCOORD_") ? COORDINATE_STEPS : Infinity;
}

/** A layout that the libraries mishandle must not reach players. */
function checkSameData(before: Document, after: Document): void {
  const bytesOf = (accessor: Accessor): Uint8Array => {
    const { buffer, byteOffset, byteLength } = accessor.getArray()!;
    return new Uint8Array(buffer, byteOffset, byteLength);
  };
  const unpacked = new Map(
    after
      .getRoot()
      .listAccessors()
      .map((accessor) => [accessor.getName(), bytesOf(accessor)]),
  );
  for (const accessor of before.getRoot().listAccessors()) {
    const bytes = unpacked.get(accessor.getName());
    if (bytes && haveSameBytes(bytes, bytesOf(accessor))) continue;
    throw new Error(`accessor ${accessor.getName()} would not come back as it is`);
  }
}
