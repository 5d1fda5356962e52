/** What a 3DS, OBJ or ASE file holds, Z up. Only a 3DS has nodes. */
export interface Scene {
  readonly materials: SceneMaterial[];
  readonly meshes: SceneMesh[];
  readonly nodes: SceneNode[];
}

export interface SceneMaterial {
  name: string;
  /** In sRGB. Colours and amounts go from 0 to 1. */
  diffuse: readonly number[];
  specular: readonly number[];
  shininess: number;
  shineStrength: number;
  transparency: number;
  twoSided: boolean;
  /** Whether the alpha of its image makes holes. */
  cutOut?: boolean;
  diffuseMap?: SceneMap;
  specularMap?: SceneMap;
}

export interface SceneMap {
  readonly file: string;
  readonly scale: readonly [number, number];
  readonly offset: readonly [number, number];
}

export interface SceneMesh {
  readonly name: string;
  /** In world space, as the scene stood when it was saved. */
  readonly positions: Float32Array;
  readonly uvs?: Float32Array;
  /** One for each corner. Without them, the smoothing groups decide. */
  readonly normals?: Float32Array;
  /** In sRGB. */
  readonly colors?: Float32Array;
  /** The mesh's own X, Y and Z axes and its origin, at that moment. */
  readonly matrix?: Float32Array;
  readonly indices: Uint16Array | Uint32Array;
  /** For each face: a bit for each of its smoothing groups, and its material's name, which is empty for none. */
  readonly smoothing: Uint32Array;
  readonly faceMaterials: readonly string[];
}

export interface SceneNode {
  readonly name: string;
  /** The name of the mesh that it places. Cameras and lights place none, but may have children. */
  readonly mesh?: string;
  /** An index into `nodes`, or -1. */
  parent: number;
  readonly pivot?: Float32Array;
  readonly position: readonly SceneKey[];
  /** An angle and an axis, each relative to the key before. */
  readonly rotation: readonly SceneKey[];
  readonly scale: readonly SceneKey[];
}

export interface SceneKey {
  readonly frame: number;
  readonly value: Float32Array;
}

/** The sRGB grey of a surface that states no colour. */
export const PLAIN_GREY = 0xb3 / 255;

/** A dull grey material, for a reader to fill in. */
export function plainMaterial(name: string): SceneMaterial {
  const diffuse = [PLAIN_GREY, PLAIN_GREY, PLAIN_GREY];
  return { name, diffuse, specular: [0, 0, 0], shininess: 0, shineStrength: 0, transparency: 0, twoSided: false };
}
