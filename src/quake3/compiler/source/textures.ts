import { GuffError, messageOf } from "../../../core/errors.js";
import { normalizePath } from "../../../toolkit/files/paths.js";
import type { Files } from "../../../toolkit/files/types.js";
import type { ImageSize } from "../../../toolkit/graphics/decoded-image.js";
import { readImageSize } from "../../../toolkit/graphics/image-format.js";
import { findImage, withoutImageExtension } from "../../../toolkit/graphics/images.js";
import type { ShaderLibrary } from "../../formats/shader-library.js";
import { findDirective, shaderKey, type ShaderScript } from "../../formats/shader-script.js";
import { stageImages, surfaceLook } from "../../formats/surface-look.js";
import type { Dialect } from "./dialect.js";
import { mayBePicture, scriptParms, toolParms } from "./surface-parms.js";
import { transparencyOf } from "./transparency.js";
import type { Wads } from "./wads.js";

/** What the files say of one texture. */
export interface Texture {
  name: string;
  script: ShaderScript | undefined;
  /** Its `surfaceparm` words, from its script, or else from its name or its image's alpha. */
  parms: string[];
  image: string | undefined;
  /** The size of the image that editors show for it, which a face's shift and scale refer to. */
  size: ImageSize;
}

/** Where textures are looked for. */
export interface TextureSources {
  /** With the packed files on top. */
  files: Files;
  packedFiles: Map<string, Uint8Array<ArrayBuffer>>;
  shaders: ShaderLibrary;
  wads: Wads;
  dialect: Dialect;
}

/** The view knows from these flags how to draw a surface that has no script. */
const ALPHA_PARMS = { opaque: [], cutout: ["trans", "alphashadow"], blended: ["trans", "lightfilter"] };

/** What editors assume for a texture that they cannot find. */
const DEFAULT_SIZE: ImageSize = { width: 64, height: 64 };

/** A shader's full name, from what a face calls it. */
export function fullName(texture: string): string {
  const path = texture.replaceAll("\\", "/") || "__TB_empty";
  return /^textures\//i.test(path) ? path : `textures/${path}`;
}

/** Finds a texture's script and image. `problem` and `hidesPicture` are for warnings, which the caller gives in the map's order. */
export async function findTexture(
  name: string,
  sources: TextureSources,
): Promise<{ texture: Texture; problem?: string; hidesPicture?: boolean }> {
  const { files, shaders, wads, dialect } = sources;
  const script = shaders.get(name);
  const tool = shaderKey(name).replace(/^textures\//, "");
  const ownParms = script ? scriptParms(script) : toolParms(tool);
  const isHidden = ownParms.includes("nodraw");
  let texture: Texture = { name, script, parms: ownParms, image: undefined, size: DEFAULT_SIZE };
  let shown: string | undefined;
  try {
    // No file can have a star in its name on Windows.
    const starless = name.replace("*", "#");
    const drawn = script ? script.stages.flatMap(stageImages) : [starless];
    if (!isHidden) for (const each of drawn) await packFromWad(each, sources);
    const spelling = starless !== name && (await findImage(files, starless)) ? starless : name;
    const image = await firstImage(files, surfaceLook({ name: spelling, contents: 0, surfaceFlags: 0 }, script).images);
    texture = { ...texture, name: script ? name : spelling, image };
    if (isHidden)
      return { texture, hidesPicture: !script && mayBePicture(tool) && Boolean(image ?? wads.sizeOf(name)) };

    const named = (keyword: string) => script && findDirective(script.directives, keyword)?.args[0];
    const editorImages = script ? [named("qer_editorimage"), name, named("q3map_lightimage")] : [];
    shown = (await firstImage(files, editorImages)) ?? image;
    if (shown === undefined) return { texture, problem: script ? undefined : "has no image and no shader script" };
    const bytes = await files.read(shown);
    // An image that replaces a WAD's texture may be finer, but the map was drawn with the WAD's.
    const size = wads.sizeOf(name) ?? readImageSize(bytes, shown);
    const isPlain = !script && texture.parms.length === 0 && /^textures\//i.test(name);
    const parms = isPlain ? ALPHA_PARMS[await transparencyOf(bytes, shown, dialect)] : texture.parms;
    return { texture: { ...texture, size, parms } };
  } catch (error) {
    if (error instanceof GuffError && error.code === "map-too-large") throw error;
    const image = texture.image === shown ? undefined : texture.image;
    return { texture: { ...texture, image }, problem: `cannot be read: ${messageOf(error).replace(/\.$/, "")}` };
  }
}

/** Takes an image from the map's WADs, unless the game has it as a file. */
async function packFromWad(name: string, { files, wads, packedFiles }: TextureSources): Promise<void> {
  if (await findImage(files, name)) return;
  const png = await wads.png(name);
  if (png) packedFiles.set(normalizePath(`${withoutImageExtension(name)}.png`), png);
}

async function firstImage(files: Files, names: readonly (string | undefined)[]): Promise<string | undefined> {
  for (const name of names) {
    const path = name === undefined ? undefined : await findImage(files, name);
    if (path !== undefined) return path;
  }
  return undefined;
}
