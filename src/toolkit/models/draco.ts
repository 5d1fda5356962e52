import { BufferAttribute, BufferGeometry } from "three";
import type { DRACOLoader } from "three/addons/loaders/DRACOLoader.js";
import { startDecoder } from "./decoders.js";
import { badModel, checkVertexCount } from "./formats/refusals.js";

const ARRAYS = {
  Float32Array: [Float32Array, "DT_FLOAT32"],
  Int8Array: [Int8Array, "DT_INT8"],
  Int16Array: [Int16Array, "DT_INT16"],
  Uint8Array: [Uint8Array, "DT_UINT8"],
  Uint16Array: [Uint16Array, "DT_UINT16"],
  Uint32Array: [Uint32Array, "DT_UINT32"],
} as const;

type ArrayName = keyof typeof ARRAYS;

interface DracoMesh {
  num_points(): number;
  num_faces(): number;
}

interface DracoAttribute {
  ptr: number;
  num_components(): number;
}

/** The part of the decoder's interface that is used here. */
interface Draco extends Record<(typeof ARRAYS)[ArrayName][1], number> {
  HEAPU8: Uint8Array<ArrayBuffer>;
  Mesh: new () => DracoMesh;
  Decoder: new () => {
    DecodeArrayToMesh(bytes: Int8Array, length: number, mesh: DracoMesh): { ok(): boolean; error_msg(): string };
    GetAttributeByUniqueId(mesh: DracoMesh, id: number): DracoAttribute;
    GetAttributeDataArrayForAllPoints(
      mesh: DracoMesh,
      of: DracoAttribute,
      type: number,
      bytes: number,
      to: number,
    ): boolean;
    GetTrianglesUInt32Array(mesh: DracoMesh, bytes: number, to: number): boolean;
  };
  _malloc(bytes: number): number;
  _free(address: number): void;
  destroy(object: unknown): void;
}

/** Which of a compressed mesh's attributes has each name, and the kind of array that each goes into. */
interface Layout {
  ids: Record<string, number>;
  types: Record<string, ArrayName>;
}

/** What `GLTFLoader` asks of a `DRACOLoader`, for one file. A fault goes to `fail`. */
export async function createDracoLoader(file: string, fail: (error: unknown) => void): Promise<DRACOLoader> {
  const draco = await startDecoder<Draco>("draco", file);
  let vertices = 0;
  const count = (more: number): void => checkVertexCount((vertices += more), file);
  const loader = {
    preload() {},
    decodeDracoFile(
      data: ArrayBuffer,
      done: (geometry: BufferGeometry) => void,
      ids: Layout["ids"],
      types: Layout["types"],
    ) {
      try {
        done(decodeMesh(draco, new Int8Array(data), { ids, types }, { file, count }));
      } catch (error) {
        fail(error);
      }
    },
  };
  return loader as unknown as DRACOLoader;
}

/** Gives what reads a mesh's triangles and the positions with an id, for one file. */
export async function startDracoReader(file: string): Promise<(bytes: Uint8Array, id: number) => BufferGeometry> {
  const draco = await startDecoder<Draco>("draco", file);
  let vertices = 0;
  const count = (more: number): void => checkVertexCount((vertices += more), file);
  return (bytes, id) => {
    const layout: Layout = { ids: { position: id }, types: { position: "Float32Array" } };
    return decodeMesh(draco, new Int8Array(bytes), layout, { file, count });
  };
}

function decodeMesh(
  draco: Draco,
  bytes: Int8Array,
  { ids, types }: Layout,
  { file, count }: { file: string; count: (vertices: number) => void },
): BufferGeometry {
  const decoder = new draco.Decoder();
  const mesh = new draco.Mesh();
  const status = decoder.DecodeArrayToMesh(bytes, bytes.length, mesh);
  if (!status.ok()) throw badModel(file, `its Draco data is damaged (${status.error_msg()})`);
  count(Math.max(mesh.num_points(), mesh.num_faces()));

  const copyOut = (length: number, write: (address: number) => boolean): ArrayBuffer => {
    const address = draco._malloc(length);
    if (!address || !write(address)) throw badModel(file, "its Draco data does not fit its accessors");
    const copy = draco.HEAPU8.buffer.slice(address, address + length);
    draco._free(address);
    return copy;
  };

  const geometry = new BufferGeometry();
  const indexBytes = mesh.num_faces() * 3 * Uint32Array.BYTES_PER_ELEMENT;
  const indices = copyOut(indexBytes, (to) => decoder.GetTrianglesUInt32Array(mesh, indexBytes, to));
  geometry.setIndex(new BufferAttribute(new Uint32Array(indices), 1));
  for (const [name, type] of Object.entries(types)) {
    const attribute = decoder.GetAttributeByUniqueId(mesh, ids[name]);
    if (attribute.ptr === 0) throw badModel(file, `its Draco data lacks the attribute ${name}`);
    const [Values, dataType] = ARRAYS[type];
    const length = mesh.num_points() * attribute.num_components() * Values.BYTES_PER_ELEMENT;
    const values = copyOut(length, (to) =>
      decoder.GetAttributeDataArrayForAllPoints(mesh, attribute, draco[dataType], length, to),
    );
    geometry.setAttribute(name, new BufferAttribute(new Values(values), attribute.num_components()));
  }
  draco.destroy(mesh);
  draco.destroy(decoder);
  return geometry;
}
