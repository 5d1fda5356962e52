// The parts of a glTF's JSON that a level is read from.
import type { GltfJson } from "../toolkit/models/formats/gltf.js";
import { badModel } from "../toolkit/models/formats/refusals.js";

export interface Named {
  name?: string;
  /** Blender's custom properties. */
  extras?: unknown;
}

export interface NodeJson extends Named {
  children?: number[];
  matrix?: number[];
  translation?: number[];
  rotation?: number[];
  scale?: number[];
  mesh?: number;
  skin?: number;
  camera?: number;
  weights?: number[];
  extensions?: {
    KHR_lights_punctual?: { light: number };
    EXT_mesh_gpu_instancing?: { attributes: Record<string, number | undefined> };
  };
}

export interface PrimitiveJson {
  attributes: Record<string, number | undefined>;
  indices?: number;
  material?: number;
  mode?: number;
  targets?: Record<string, number | undefined>[];
  extensions?: { KHR_draco_mesh_compression?: { bufferView: number; attributes: Record<string, number> } };
}

interface Stored {
  bufferView?: number;
  byteOffset?: number;
}

export interface AccessorJson extends Stored {
  count: number;
  type: string;
  componentType: number;
  normalized?: boolean;
  sparse?: { count: number; indices: Stored & { componentType: number }; values: Stored };
}

export interface RangeJson {
  buffer: number;
  byteOffset?: number;
  byteLength: number;
  byteStride?: number;
}

export interface MeshoptJson extends RangeJson {
  byteStride: number;
  count: number;
  mode: string;
  filter?: string;
}

export interface LightJson {
  type: string;
  color?: number[];
  intensity?: number;
  range?: number;
  spot?: { innerConeAngle?: number; outerConeAngle?: number };
}

export interface MaterialJson extends Named {
  extensions?: { MOZ_lightmap?: { index: number; texCoord?: number; intensity?: number } };
}

export interface SceneJson extends Omit<GltfJson, "materials"> {
  asset?: { version?: string; generator?: string };
  scene?: number;
  scenes?: (Named & { nodes?: number[] })[];
  nodes?: NodeJson[];
  meshes?: (Named & { primitives: PrimitiveJson[]; weights?: number[] })[];
  materials?: MaterialJson[];
  accessors?: AccessorJson[];
  bufferViews?: (RangeJson & { extensions?: Record<string, MeshoptJson | undefined> })[];
  skins?: { joints: number[] }[];
  animations?: (Named & {
    channels: { sampler: number; target: { node?: number; path: string } }[];
    samplers: { output: number }[];
  })[];
  extensions?: { KHR_lights_punctual?: { lights?: LightJson[] } };
}

/** An item that another part of the file refers to. */
export function itemOf<Item>(list: readonly Item[] | undefined, index: number, what: string, file: string): Item {
  const item = Number.isInteger(index) ? list?.[index] : undefined;
  if (typeof item !== "object" || item === null) throw badModel(file, `it refers to ${what} ${index}, which it lacks`);
  return item;
}
