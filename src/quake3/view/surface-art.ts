import type { DecodedImage } from "../../toolkit/graphics/images.js";
import type { BspFace } from "../formats/bsp.js";
import { isCutoutName, withKeyedHoles } from "../formats/cutouts.js";
import type { ShaderSpec } from "../formats/shader-spec.js";
import { NO_TEXTURE, type SurfaceLook } from "../formats/surface-look.js";
import type { ImageReader, SurfaceMaps } from "./image-reader.js";
import { asPlainScript, type PlainScript } from "./script/plain-script.js";
import { scriptImageNames } from "./script/script-textures.js";
import { isQuakeSky, joinSkyLayers } from "./sky/quake-sky.js";
import { readSkyBox, type SkyBoxImages } from "./sky/sky-box.js";

/** A surface is one image that shares a draw call with others, or a script with materials of its own. */
export type SurfaceArt = PlainArt | ScriptArt;

export interface PlainArt {
  look: SurfaceLook;
  /** Undefined if it is missing or broken. */
  image: DecodedImage | undefined;
  /** If absent, a lit face takes its lightmap, or failing that its vertex colours. */
  light?: PlainScript["light"];
  maps?: SurfaceMaps;
  spec?: undefined;
}

export interface ScriptArt {
  spec: ShaderSpec;
  /** By the names in the script. */
  images: Map<string, DecodedImage>;
  skyBox: SkyBoxImages | undefined;
  /** If some images are still to come: the same, with all that could be read. */
  arrival?: Promise<ScriptArt>;
  /** Whether the stages' images are among those, and not only sides of the sky box. */
  isBlank?: boolean;
}

/** What is known of a surface before any image is read. */
export interface SurfacePlan {
  name: string;
  look: SurfaceLook;
  spec: ShaderSpec | undefined;
  /** Whether to look for normal, roughness and emissive images. */
  takesMaps: boolean;
}

/** The index of a face's shader. A flare's is negative, since walls may have the same shader and look otherwise. */
export function surfaceKey({ type, shader }: BspFace): number {
  return type === "billboard" ? ~shader : shader;
}

/** A script that lacks an image gives way to the one picture that comes nearest. */
export async function readSurfaceArt(reader: ImageReader, plan: SurfacePlan): Promise<SurfaceArt> {
  const { name, look, spec } = plan;
  const art = spec && (await readScriptArt(reader, spec));
  const mapsOf = async (image = name) => (plan.takesMaps ? reader.readMaps(image) : undefined);
  if (!art || !isWhole(art))
    return { look, image: await readLookImage(reader, name, look), maps: await mapsOf(look.images.at(0)) };
  const plain = asPlainScript(art.spec);
  if (!plain) return art;
  const { light, cutout, image } = plain;
  const { cull, polygonOffset: decal } = art.spec;
  const blend = cutout ? "cutout" : "opaque";
  const lit = light !== "none";
  const maps = await mapsOf(image);
  return { look: { ...look, sky: false, lit, blend, cull, decal }, image: art.images.get(image), light, maps };
}

export async function readScriptArt(reader: ImageReader, spec: ShaderSpec, skySides?: number[]): Promise<ScriptArt> {
  const images = await reader.readNamed(scriptImageNames(spec));
  const skyBox = spec.sky?.box === undefined ? undefined : await readSkyBox(reader, spec.sky.box, skySides);
  return { spec, images, skyBox };
}

/** Whether a script has what it needs to be drawn as one. */
export function isWhole({ spec, images, skyBox }: ScriptArt): boolean {
  const isEmptySky = spec.sky !== undefined && !skyBox && spec.stages.length === 0;
  return images.size === scriptImageNames(spec).length && !isEmptySky;
}

async function readLookImage(reader: ImageReader, name: string, look: SurfaceLook) {
  const path = await reader.find(look.images);
  if (path !== undefined) {
    const image = await reader.read(path);
    if (image && look.sky && isQuakeSky(name, image)) return joinSkyLayers(image);
    return image && look.blend === "cutout" && isCutoutName(name) ? withKeyedHoles(image) : image;
  }
  if (look.standIn && NO_TEXTURE.test(name)) return tileOf(look.standIn);
  if (look.standIn) return { width: 1, height: 1, pixels: Uint8Array.from(look.standIn) };
  reader.warnMissing(name);
  return undefined;
}

/** A colour with two darker edges. In a map that has no light yet, those are all that shows a room's shape. */
function tileOf(color: readonly number[]): DecodedImage {
  const side = 64;
  const edge = color.map((value, channel) => (channel < 3 ? value * 0.75 : value));
  const pixels = new Uint8Array(side * side * 4);
  for (let at = 0; at < side * side; at++) pixels.set(at < side || at % side === 0 ? edge : color, at * 4);
  return { width: side, height: side, pixels };
}
