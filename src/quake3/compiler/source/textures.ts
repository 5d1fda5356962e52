import { messageOf } from "../../../core/errors.js";
import type { ImageSize } from "../../../toolkit/graphics/decoded-image.js";
import { readImageSize } from "../../../toolkit/graphics/image-format.js";
import { findImage } from "../../../toolkit/graphics/images.js";
import type { ShaderLibrary } from "../../formats/shader-library.js";
import { findDirective, shaderKey, type ShaderScript } from "../../formats/shader-script.js";
import { surfaceLook } from "../../formats/surface-look.js";
import type { Job } from "../job.js";
import { scriptParms, toolParms } from "./surface-parms.js";

/** What the files say of one texture. */
export interface Texture {
  name: string;
  script: ShaderScript | undefined;
  /** Its `surfaceparm` words, from its script or else from its name. */
  parms: string[];
  image: string | undefined;
  /** The size of the image that editors show for it, which a face's shift and scale refer to. */
  size: ImageSize;
}

/** What editors assume for a texture that they cannot find. */
const DEFAULT_SIZE: ImageSize = { width: 64, height: 64 };

/** A shader's full name, from what a face calls it. */
export function fullName(texture: string): string {
  const path = texture.replaceAll("\\", "/") || "__TB_empty";
  return /^textures\//i.test(path) ? path : `textures/${path}`;
}

/** Finds a texture's script and image. `problem` is for a warning, which the caller gives in the map's order. */
export async function findTexture(
  name: string,
  shaders: ShaderLibrary,
  { files }: Job,
): Promise<{ texture: Texture; problem?: string }> {
  const firstImage = async (names: (string | undefined)[]): Promise<string | undefined> => {
    for (const candidate of names) {
      const path = candidate === undefined ? undefined : await findImage(files, candidate);
      if (path !== undefined) return path;
    }
    return undefined;
  };
  // No file can have a star in its name on Windows.
  const spelling =
    name.includes("*") && (await findImage(files, name.replace("*", "#"))) ? name.replace("*", "#") : name;
  const script = shaders.get(name);
  const image = await firstImage(surfaceLook({ name: spelling, contents: 0, surfaceFlags: 0 }, script).images);
  const parms = script
    ? scriptParms(script)
    : toolParms(shaderKey(name).replace(/^textures\//, ""), image !== undefined);
  const texture: Texture = { name: script ? name : spelling, script, parms, image, size: DEFAULT_SIZE };
  if (parms.includes("nodraw")) return { texture };

  const named = (keyword: string) => script && findDirective(script.directives, keyword)?.args[0];
  const shown = script
    ? ((await firstImage([named("qer_editorimage"), name, named("q3map_lightimage")])) ?? image)
    : image;
  if (shown === undefined) return { texture, problem: script ? undefined : "has no image and no shader script" };
  try {
    return { texture: { ...texture, size: readImageSize(await files.read(shown), shown) } };
  } catch (error) {
    const usable = image === shown ? undefined : image;
    return {
      texture: { ...texture, image: usable },
      problem: `cannot be read: ${messageOf(error).replace(/\.$/, "")}`,
    };
  }
}
