import type { Warning } from "../../core/errors.js";
import { Scope } from "../../core/scope.js";
import { parseNumber } from "../../level/entity-keys.js";
import { Surface } from "../../level/flags.js";
import { normalizePath } from "../../toolkit/files/paths.js";
import type { Files } from "../../toolkit/files/types.js";
import { ImageWorkers } from "../../toolkit/graphics/image-workers.js";
import type { DecodedImage } from "../../toolkit/graphics/images.js";
import type { Bsp, BspFace } from "../formats/bsp.js";
import { externalLightmapPath } from "../formats/external-lightmaps.js";
import { lightGridWarnings } from "../formats/light-grid-layout.js";
import { withPackedFiles } from "../formats/packed-files.js";
import { readShaderSpec } from "../formats/read-shader-spec.js";
import { listShaderFiles, loadShaders } from "../formats/shader-library.js";
import type { ShaderSpec } from "../formats/shader-spec.js";
import { surfaceLook } from "../formats/surface-look.js";
import type { BspLevel } from "../level/level.js";
import type { Sight } from "./first-sight.js";
import {
  BlankImageReader,
  ImageReader,
  type KeepRead,
  KeptImageReader,
  type ReadOptions,
  runReads,
} from "./image-reader.js";
import { hashOf, type Keeper, keeperOf } from "./keeper.js";
import { LateArt } from "./late-art.js";
import { lightmapImage } from "./lightmap-atlas.js";
import { flareSpec } from "./script/flares.js";
import { type FogLook, MOST_FOG_VOLUMES } from "./script/fog-volumes.js";
import { readSurfaceArt, type SurfaceArt, surfaceKey, type SurfacePlan } from "./surface-art.js";

/** Everything that a level's faces are painted with, decoded. */
export interface LevelArt {
  /** By `surfaceKey`. Shaders that draw nothing are absent. */
  surfaces: Map<number, SurfaceArt>;
  /** By lightmap index, as stored. Faces whose lightmap is absent are lit by their vertices. */
  lightmaps: Map<number, DecodedImage>;
  /** By fog index. */
  fogs: Map<number, FogLook>;
  /** False for textures and lightmaps alone. */
  effects: boolean;
  pixelArt: boolean;
  warnings: Warning[];
  keeper?: Keeper;
  late?: LateArt;
}

export interface ArtOptions extends ReadOptions {
  /** The faces that may be drawn. Nothing is read for the others. */
  faces: readonly BspFace[];
  /** False reduces every script to one image. */
  effects?: boolean;
  /** By default, as the world's `_pixelart` key says. */
  pixelArt?: boolean;
  /** Where levels are swapped, the images are kept for as long as it lives. */
  scope?: Scope;
  /** Is given the art with nothing in it, before the shader scripts are read. */
  onStart?: (art: LevelArt) => void;
  /** Is given the art with blank images, before any is read. It may say what the first picture shows, to put off the rest. */
  onBlank?: (art: LevelArt) => Sight | undefined;
}

export async function loadLevelArt(level: BspLevel, gameFiles: Files, options: ArtOptions): Promise<LevelArt> {
  const files = withPackedFiles(gameFiles, level.bsp.packedFiles);
  const { effects = true, pixelArt = parseNumber(level.bsp.entities[0]?._pixelart) > 0 } = options;
  const art: LevelArt = { surfaces: new Map(), lightmaps: new Map(), fogs: new Map(), effects, pixelArt, warnings: [] };
  if (options.faces.length === 0) return art;
  const { scope } = options;
  art.keeper = scope && keeperOf(gameFiles);
  const keep = scope && art.keeper && keepReadsOf(level, files, art.keeper, scope);
  const workers = new ImageWorkers();
  using reading = new Scope();
  // A level that replaces another seldom has an image to decode.
  const isSwap = art.keeper !== undefined && !art.keeper.isEmpty;
  if (!isSwap) {
    workers.hold(reading);
    options.onStart?.(art);
  }
  const scripts = await (keep?.(listShaderFiles(files), () => loadShaders(files)) ?? loadShaders(files));
  const reader = keep
    ? new KeptImageReader(files, art.warnings, workers, keep)
    : new ImageReader(files, art.warnings, workers);
  art.warnings.push(...scripts.warnings, ...lightGridWarnings(level.bsp, level.path));
  const specOf = (name: string): ShaderSpec | undefined => {
    const script = effects ? scripts.get(name) : undefined;
    return script && readShaderSpec(script, ({ code, message }) => reader.warn(code, message));
  };
  for (const [index, { shader }] of level.bsp.fogs.slice(0, MOST_FOG_VOLUMES).entries()) {
    const fog = specOf(shader)?.fog;
    if (fog) art.fogs.set(index, fog);
  }

  const plans = new Map<number, SurfacePlan>();
  for (const [key, face] of new Map(options.faces.map((face) => [surfaceKey(face), face]))) {
    const shader = level.bsp.shaders[face.shader];
    const look = surfaceLook(shader, scripts.get(shader.name));
    const ownSpec = () => (shader.surfaceFlags & Surface.noDraw ? undefined : specOf(shader.name));
    const spec = face.type === "billboard" ? flareSpec(look) : ownSpec();
    const takesMaps = effects && !look.sky;
    if (look.drawn || spec?.fog || spec?.portal) plans.set(key, { name: shader.name, look, spec, takesMaps });
  }
  const sight = options.onBlank?.({ ...art, surfaces: await blankSurfaces(files, plans) });
  if (sight && scope && !isSwap) art.late = new LateArt({ bsp: level.bsp, plans, sight, reader, scope });
  const litFaces = options.faces.filter((face) => face.lightmap >= 0 && takesLightmap(plans.get(surfaceKey(face))));
  const surfaceJobs = [...plans].map(([index, plan]) => async () => {
    art.surfaces.set(index, (await art.late?.readPart(plan.spec)) ?? (await readSurfaceArt(reader, plan)));
  });
  const lightmapJobs = [...new Set(litFaces.map((face) => face.lightmap))].map((index) => async () => {
    const image = internalLightmap(level.bsp, index) ?? (await readExternalLightmap(reader, level.path, index));
    if (image) art.lightmaps.set(index, image);
  });
  await runReads([...surfaceJobs, ...lightmapJobs], options);

  // It holds the reader, and so every image.
  if (art.late?.isEmpty) art.late = undefined;
  // Files arrive in any order, and the same map must always give the same picture and warnings.
  art.warnings.sort((a, b) => a.message.localeCompare(b.message));
  return { ...art, surfaces: sortedByKey(art.surfaces), lightmaps: sortedByKey(art.lightmaps) };
}

function keepReadsOf({ bsp }: BspLevel, files: Files, keeper: Keeper, scope: Scope): KeepRead {
  const nameOf = (path: string): string => {
    // What is packed in the level may differ from one build to the next.
    const packed = bsp.packedFiles?.get(normalizePath(path));
    return `${normalizePath(path)} ${packed ? hashOf(packed) : files.origins(path).join()}`;
  };
  return (paths, read) => keeper.keep(`files ${paths.map(nameOf).join("\n")}`, scope, read);
}

async function blankSurfaces(files: Files, plans: ReadonlyMap<number, SurfacePlan>): Promise<LevelArt["surfaces"]> {
  const reader = new BlankImageReader(files, []);
  const surfaces: LevelArt["surfaces"] = new Map();
  for (const [index, plan] of plans) surfaces.set(index, await readSurfaceArt(reader, plan));
  return surfaces;
}

function takesLightmap(plan: SurfacePlan | undefined): boolean {
  if (!plan) return false;
  return plan.look.lit || (plan.spec?.stages.some(({ source }) => source.type === "lightmap") ?? false);
}

function internalLightmap(bsp: Bsp, index: number): DecodedImage | undefined {
  return index < bsp.lightmaps.length ? lightmapImage(bsp.lightmaps[index]) : undefined;
}

async function readExternalLightmap(reader: ImageReader, mapPath: string, index: number) {
  const name = externalLightmapPath(mapPath, index);
  const path = await reader.find([name]);
  if (path !== undefined) return reader.read(path);
  reader.warn("missing-lightmap", `The lightmap "${name}" is missing, so its faces use vertex light.`);
  return undefined;
}

function sortedByKey<T>(map: Map<number, T>): Map<number, T> {
  return new Map([...map].sort(([a], [b]) => a - b));
}
