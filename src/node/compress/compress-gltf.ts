// Makes a glTF level or model quick to download. `compress-meshes` packs its numbers and `compress-image` its pictures.
// The rest of its JSON, with every name, extra, transform and index in it, stays as the author wrote it.
import { posix } from "node:path";
import type { GLTF } from "@gltf-transform/core";
import { pathBeside } from "../../gltf-level/accessors.js";
import { normalizePath } from "../../toolkit/files/paths.js";
import type { Files } from "../../toolkit/files/types.js";
import { type Compressed, compressImage, type CompressOptions, type ImageUse } from "./compress-image.js";
import { compressMeshes } from "./compress-meshes.js";
import {
  BufferWriter,
  declareExtension,
  type GltfFile,
  isExternal,
  opaqueExtensionOf,
  readGltfFile,
  readImage,
  writeGlb,
  writeGltfText,
} from "../gltf/gltf-file.js";

const WEBP = "EXT_texture_webp";

/** Undefined for a file that is better left as it is. */
export async function compressGltf(
  files: Files,
  path: string,
  options: CompressOptions,
): Promise<Compressed | undefined> {
  const file = await readGltfFile(files, path);
  const { accessors = [], buffers = [] } = file.json;
  if (accessors.length === 0 || opaqueExtensionOf(file)) return undefined;

  const json = structuredClone(file.json);
  const writer = new BufferWriter(json, await compressMeshes(file, json, options));
  const made: Record<string, Uint8Array> = {};
  const replaced = buffers.filter(isExternal).map(({ uri }) => normalizePath(pathBeside(path, uri)));
  for (const [index, image] of (json.images ?? []).entries()) {
    const bytes = await readImage(file, image, files);
    const use = useOf(file, index);
    let webp = bytes && use && (await compressImage(bytes, use, options));
    if (!isExternal(image)) {
      if (bytes) Object.assign(image, { uri: undefined, bufferView: writer.addView(webp ?? bytes) });
      image.mimeType ??= /^data:([^;,]+)/.exec(file.json.images![index].uri ?? "")?.[1];
    } else if (webp) {
      // Models share such an image, and so must share what takes its place. Code may still name the first.
      const uri = `${image.uri.replace(/\.(?=\w+$)/, "_")}${use === "data" ? "_data" : ""}.webp`;
      if (await files.exists(pathBeside(path, uri))) webp = undefined;
      else {
        replaced.push(normalizePath(pathBeside(path, image.uri)));
        made[normalizePath(pathBeside(path, uri))] = webp;
        image.uri = uri;
      }
    }
    if (webp) markAsWebp(json, index);
  }

  const binaryPath = `${path.replace(/\.gltf$/i, "_gltf")}.bin`;
  if (/\.gltf$/i.test(path) && !(await files.exists(binaryPath))) {
    made[binaryPath] = writer.finish(encodeURIComponent(posix.basename(binaryPath)));
    made[path] = writeGltfText(json);
  } else {
    made[path] = writeGlb(json, writer.finish());
  }
  const before = await Promise.all([path, ...new Set(replaced)].map((each) => files.read(each)));
  return sizeOf(Object.values(made)) < sizeOf(before) ? { files: made, replaced } : undefined;
}

/** Undefined for an image that stands in for another, or that no texture shows. */
function useOf({ json: { textures = [], materials = [] } }: GltfFile, image: number): ImageUse | undefined {
  const own = textures.flatMap((texture, index) => (texture.source === image ? [index] : []));
  if (own.length === 0 || own.some((index) => textures[index].extensions)) return undefined;
  const slots = materials.flatMap((material) => [...textureSlots(material)]).filter(({ index }) => own.includes(index));
  const isColor = slots.length > 0 && slots.every(({ name }) => /(color|emissive|diffuse)Texture$/i.test(name));
  return isColor ? "color" : "data";
}

/** Each place in a material that names a texture, in its extensions too. */
function* textureSlots(owner: object): Generator<{ name: string; index: number }> {
  for (const [name, value] of Object.entries(owner) as [string, unknown][]) {
    if (typeof value !== "object" || value === null || name === "extras") continue;
    if ("index" in value && typeof value.index === "number") yield { name, index: value.index };
    else yield* textureSlots(value);
  }
}

function markAsWebp(json: GLTF.IGLTF, image: number): void {
  json.images![image].mimeType = "image/webp";
  for (const texture of json.textures ?? []) {
    if (texture.source !== image) continue;
    delete texture.source;
    texture.extensions = { [WEBP]: { source: image } };
  }
  declareExtension(json, WEBP, { required: true });
}

function sizeOf(files: readonly Uint8Array[]): number {
  return files.reduce((sum, { length }) => sum + length, 0);
}
