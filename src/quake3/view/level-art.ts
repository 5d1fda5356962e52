import type { Warning } from "../../core/errors.js";
import type { Files } from "../../toolkit/files/types.js";
import { checkerboard, type DecodedImage } from "../../toolkit/graphics/images.js";
import type { Bsp, BspFace } from "../formats/bsp.js";
import { externalLightmapPath } from "../formats/external-lightmaps.js";
import { loadShaders } from "../formats/shader-library.js";
import { surfaceLook, type SurfaceLook } from "../formats/surface-look.js";
import type { Level } from "../level/level.js";
import { ImageReader } from "./image-reader.js";

/** Enough to keep the network and the browser's decoders busy, and few enough that an abort stops the rest. */
const PARALLEL_READS = 8;
const LIGHTMAP_SIDE = 128;

/** Everything that a level's faces are painted with, decoded. */
export interface LevelArt {
  /** By shader index. Shaders that draw nothing are absent. */
  surfaces: Map<number, SurfaceArt>;
  /** By lightmap index, as stored. Faces whose lightmap is absent are lit by their vertices. */
  lightmaps: Map<number, DecodedImage>;
  warnings: Warning[];
}

export interface SurfaceArt {
  look: SurfaceLook;
  image: DecodedImage;
}

export interface ArtOptions {
  /** The faces that may be drawn. Nothing is read for the others. */
  faces: readonly BspFace[];
  signal?: AbortSignal;
  onProgress?: (fraction: number) => void;
}

export async function loadLevelArt(level: Level, files: Files, options: ArtOptions): Promise<LevelArt> {
  if (options.faces.length === 0) return { surfaces: new Map(), lightmaps: new Map(), warnings: [] };
  const scripts = await loadShaders(files);
  const { shaders } = level.bsp;
  const looks = shaders.map((shader) => surfaceLook(shader, scripts.get(shader.name)));
  const faces = options.faces.filter((face) => looks[face.shader].drawn);
  const litFaces = faces.filter((face) => face.lightmap >= 0 && looks[face.shader].lit);

  const art: LevelArt = { surfaces: new Map(), lightmaps: new Map(), warnings: [...scripts.warnings] };
  const reader = new ImageReader(files, art.warnings);
  const fallback = checkerboard();
  const surfaceJobs = [...new Set(faces.map((face) => face.shader))].map((index) => async () => {
    const image = await readSurfaceImage(reader, shaders[index].name, looks[index]);
    art.surfaces.set(index, { look: looks[index], image: image ?? fallback });
  });
  const lightmapJobs = [...new Set(litFaces.map((face) => face.lightmap))].map((index) => async () => {
    const image = internalLightmap(level.bsp, index) ?? (await readExternalLightmap(reader, level.path, index));
    if (image) art.lightmaps.set(index, image);
  });
  await runJobs([...surfaceJobs, ...lightmapJobs], options);

  // Files arrive in any order, and the same map must always give the same picture and warnings.
  art.warnings.sort((a, b) => a.message.localeCompare(b.message));
  return { ...art, surfaces: sortedByKey(art.surfaces), lightmaps: sortedByKey(art.lightmaps) };
}

async function readSurfaceImage(reader: ImageReader, name: string, look: SurfaceLook) {
  const path = await reader.find(look.images);
  if (path !== undefined) return reader.read(path);
  if (look.standIn) return { width: 1, height: 1, pixels: Uint8Array.from(look.standIn) };
  reader.warn("missing-texture", `No image was found for "${name}".`);
  return undefined;
}

function internalLightmap(bsp: Bsp, index: number): DecodedImage | undefined {
  if (index >= bsp.lightmaps.length) return undefined;
  const rgb = bsp.lightmaps[index];
  const pixels = new Uint8Array(LIGHTMAP_SIDE * LIGHTMAP_SIDE * 4);
  for (let from = 0, to = 0; to < pixels.length; from += 3, to += 4) {
    pixels[to] = rgb[from];
    pixels[to + 1] = rgb[from + 1];
    pixels[to + 2] = rgb[from + 2];
  }
  return { width: LIGHTMAP_SIDE, height: LIGHTMAP_SIDE, pixels };
}

async function readExternalLightmap(reader: ImageReader, mapPath: string, index: number) {
  const name = externalLightmapPath(mapPath, index);
  const path = await reader.find([name]);
  if (path !== undefined) return reader.read(path);
  reader.warn("missing-lightmap", `The lightmap "${name}" is missing, so its faces use vertex light.`);
  return undefined;
}

async function runJobs(jobs: (() => Promise<void>)[], { signal, onProgress }: ArtOptions): Promise<void> {
  const waiting = jobs.values();
  let done = 0;
  const work = async (): Promise<void> => {
    signal?.throwIfAborted();
    for (const job of waiting) {
      await job();
      signal?.throwIfAborted();
      onProgress?.(++done / jobs.length);
    }
  };
  await Promise.all(Array.from({ length: PARALLEL_READS }, work));
}

function sortedByKey<T>(map: Map<number, T>): Map<number, T> {
  return new Map([...map].sort(([a], [b]) => a - b));
}
