// Picks the parts of a glTF level that take baked light or cast its shadows, and reads them for the lighter.
import type { GLTF } from "@gltf-transform/core";
import { Color, Matrix3, Matrix4, SRGBColorSpace, Vector3 } from "three";
import { Accessors, hasTriangles } from "../../../gltf-level/accessors.js";
import type { GltfLevel } from "../../../gltf-level/level.js";
import type { Part } from "../../../gltf-level/scene.js";
import { LIQUIDS } from "../../../level/flags.js";
import { UNITS_PER_METRE } from "../../../level/map-units.js";
import { decodePixels } from "../../../quake3/compiler/decode-pixels.js";
import { maskOf } from "../../../quake3/compiler/light/grates.js";
import type { Triple } from "../../../quake3/formats/bsp.js";
import type { Files } from "../../../toolkit/files/types.js";
import type { DecodedImage } from "../../../toolkit/graphics/decoded-image.js";
import { type GltfFile, readImage } from "../gltf-file.js";
import type { Paint, Piece } from "./piece.js";

type Look = Pick<Piece, "color" | "glow" | "mask">;

export interface Pieces {
  readonly lit: { piece: Piece; node: number; primitive: number }[];
  /** They cast shadows, but are themselves lit as the game runs. */
  readonly casters: Piece[];
}

/** From metres with Y up to map units with Z up. */
export const TO_MAP = new Matrix4()
  .set(1, 0, 0, 0, 0, 0, -1, 0, 0, 1, 0, 0, 0, 0, 0, 1)
  .scale(new Vector3().setScalar(UNITS_PER_METRE));
/** What stands for an image that is missing, or that the compiler cannot decode. */
const GREY = 0.4;
const LINEAR = Float32Array.from({ length: 256 }, (_, byte) => new Color().setRGB(byte / 255, 0, 0, SRGBColorSpace).r);

export async function readPieces({ scene }: GltfLevel, file: GltfFile, files: Files): Promise<Pieces> {
  const accessors = new Accessors(scene, files);
  await accessors.open();
  const looks = new Looks(file, files);
  const copies = new Map<number, number>();
  for (const { mesh, primitive } of scene.parts) if (primitive === 0) copies.set(mesh, (copies.get(mesh) ?? 0) + 1);

  const pieces: Pieces = { lit: [], casters: [] };
  for (const part of scene.parts) {
    const mesh = scene.json.meshes![part.mesh];
    const data = mesh.primitives[part.primitive];
    const material = file.json.materials?.[data.material ?? -1] ?? {};
    if (!hasTriangles(data) || !blocksLight(part, material)) continue;
    const { positions, indices } = await accessors.geometry(
      data,
      part.node.json.weights ?? mesh.weights ?? [],
      part.node.name,
    );
    const {
      NORMAL,
      COLOR_0,
      [`TEXCOORD_${material.pbrMetallicRoughness?.baseColorTexture?.texCoord ?? 0}`]: coords,
    } = data.attributes;
    const normals = NORMAL === undefined ? undefined : await accessors.floats(NORMAL, "VEC3");
    const shared = {
      indices,
      textureCoords: coords === undefined ? undefined : await accessors.floats(coords, "VEC2"),
      tints: COLOR_0 === undefined ? undefined : await readTints(accessors, COLOR_0, file.json),
      ...(await looks.of(material)),
    };
    // A field of grass would lose its instancing, and fill the image with specks.
    const isDecoration = !part.marks.solid && copies.get(part.mesh)! > 1;
    for (const matrix of part.matrices) {
      const piece = { ...shared, ...place(positions, normals, matrix) };
      if (isDecoration || indices.length === 0 || !canTakeLightmap(part, material, file.json))
        pieces.casters.push(piece);
      else pieces.lit.push({ piece, node: part.node.index, primitive: part.primitive });
    }
  }
  return pieces;
}

/** What moves would leave its shadow behind. */
function blocksLight({ marks, model, isAnimated }: Part, { alphaMode, extensions }: GLTF.IMaterial): boolean {
  const isSeeThrough = alphaMode === "BLEND" || extensions?.KHR_materials_transmission !== undefined;
  return marks.visible && model === 0 && !isAnimated && !isSeeThrough && !(marks.contents & LIQUIDS);
}

function canTakeLightmap(part: Part, { extensions = {} }: GLTF.IMaterial, json: GLTF.IGLTF): boolean {
  const { attributes, targets } = json.meshes![part.mesh].primitives[part.primitive];
  const hasOwnLight = part.marks.lightmap ?? extensions.MOZ_lightmap ?? extensions.KHR_materials_unlit;
  const accessors = Object.values(attributes).map((index) => json.accessors![index]);
  const canBeSplit = !targets && accessors.every(({ sparse, bufferView }) => !sparse && bufferView !== undefined);
  return !hasOwnLight && canBeSplit && !part.node.json.extensions?.EXT_mesh_gpu_instancing;
}

function place(positions: Float32Array, normals: Float32Array | undefined, own: Matrix4) {
  const matrix = TO_MAP.clone().multiply(own);
  const normalMatrix = new Matrix3().getNormalMatrix(matrix);
  const vector = new Vector3();
  const placed = { positions: positions.slice(), normals: normals?.slice(), isMirrored: matrix.determinant() < 0 };
  for (let at = 0; at < positions.length; at += 3) {
    vector.fromArray(positions, at).applyMatrix4(matrix).toArray(placed.positions, at);
    if (normals) vector.fromArray(normals, at).applyNormalMatrix(normalMatrix).toArray(placed.normals!, at);
  }
  return placed;
}

async function readTints(accessors: Accessors, index: number, json: GLTF.IGLTF): Promise<Float32Array> {
  if (json.accessors![index].type === "VEC3") return accessors.floats(index, "VEC3");
  return (await accessors.floats(index, "VEC4")).filter((_, at) => at % 4 < 3);
}

/** Reads each material, and decodes each image, once. */
class Looks {
  readonly #file: GltfFile;
  readonly #files: Files;
  readonly #looks = new Map<GLTF.IMaterial, Look>();
  readonly #images = new Map<GLTF.IImage, DecodedImage | undefined>();

  constructor(file: GltfFile, files: Files) {
    this.#file = file;
    this.#files = files;
  }

  async of(material: GLTF.IMaterial): Promise<Look> {
    const known = this.#looks.get(material);
    if (known) return known;
    const { baseColorFactor = [1, 1, 1], baseColorTexture } = material.pbrMetallicRoughness ?? {};
    const strength = material.extensions?.KHR_materials_emissive_strength as { emissiveStrength?: number } | undefined;
    const glow = material.emissiveFactor?.map((channel) => channel * (strength?.emissiveStrength ?? 1));
    const cutout = material.alphaMode === "MASK" ? await this.#imageOf(baseColorTexture) : undefined;
    const look = {
      color: await this.#paintOf(baseColorFactor, baseColorTexture),
      glow: glow && (await this.#paintOf(glow, material.emissiveTexture)),
      mask: cutout && maskOf(cutout),
    };
    this.#looks.set(material, look);
    return look;
  }

  async #paintOf([red, green, blue]: readonly number[], texture: GLTF.ITextureInfo | undefined): Promise<Paint> {
    const image = await this.#imageOf(texture);
    if (!image) {
      const share = texture ? GREY : 1;
      const flat: Triple = [red * share, green * share, blue * share];
      return () => flat;
    }
    const { width, height, pixels } = image;
    const wrap = (coord: number, size: number): number =>
      Math.min(size - 1, Math.floor((coord - Math.floor(coord)) * size)) || 0;
    return (s, t) => {
      const at = (wrap(t, height) * width + wrap(s, width)) * 4;
      return [red * LINEAR[pixels[at]], green * LINEAR[pixels[at + 1]], blue * LINEAR[pixels[at + 2]]];
    };
  }

  async #imageOf(texture: GLTF.ITextureInfo | undefined): Promise<DecodedImage | undefined> {
    const { json, path } = this.#file;
    const image = json.images?.[json.textures?.[texture?.index ?? -1]?.source ?? -1];
    if (!image) return undefined;
    if (!this.#images.has(image)) {
      const bytes = await readImage(this.#file, image, this.#files);
      // The level's view says what is wrong with a damaged image.
      this.#images.set(image, bytes && (await decodePixels(bytes, path).catch(() => undefined)));
    }
    return this.#images.get(image);
  }
}
