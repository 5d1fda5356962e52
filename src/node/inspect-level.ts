import type { Warning } from "../core/errors.js";
import { parseTriple } from "../level/entity-keys.js";
import { Surface } from "../level/flags.js";
import type { Bounds, Bsp, BspFace, Triple } from "../quake3/formats/bsp.js";
import { externalLightmapPath } from "../quake3/formats/external-lightmaps.js";
import { lightGridWarnings } from "../quake3/formats/light-grid-layout.js";
import { withPackedFiles } from "../quake3/formats/packed-files.js";
import { readBsp } from "../quake3/formats/read-bsp.js";
import { readShaderSpec } from "../quake3/formats/read-shader-spec.js";
import { loadShaders, type ShaderLibrary } from "../quake3/formats/shader-library.js";
import { NO_TEXTURE, stageImages } from "../quake3/formats/surface-look.js";
import { spawnAngle, spawnEntities } from "../level/spawns.js";
import type { Files } from "../toolkit/files/types.js";
import { findImage } from "../toolkit/graphics/images.js";
import {
  formatShaderOrigin,
  formatShadowedFile,
  type ShaderOrigin,
  shaderOrigins,
  type ShadowedFile,
  shadowedFiles,
} from "./inspect-origins.js";

/** What `guff inspect` says about a map. Positions are in map units. */
export interface LevelReport {
  path: string;
  /** The archive or folder that the map came from. */
  source: string | null;
  bytes: number;
  counts: ReturnType<typeof countParts>;
  /** The map has no PVS. */
  visEmpty: boolean;
  bounds: Bounds;
  spawns: { classname: string; origin: Triple; angle: number | null }[];
  /** The number of entities of each class. */
  classnames: Record<string, number>;
  /** Names with neither a script nor an image. */
  unresolvedShaders: string[];
  /** Those of them that will show as a checkerboard. */
  unresolvedShadersOnDrawnFaces: string[];
  /** Images that the script of a drawn face names, but no source holds. */
  missingStageImages: string[];
  /** External lightmaps that faces use, but no source holds. */
  missingLightmaps: string[];
  /** Where each of the map's shaders comes from, for those that have a script or an image. */
  shaders: ShaderOrigin[];
  /** Those of the map, its images and its script files that several sources hold. */
  shadowedFiles: ShadowedFile[];
  /** Definitions that cannot be parsed, whichever maps use them, and faults in those that this map draws. */
  warnings: Warning[];
}

/** Reads a map and looks for the files that drawing it needs. For many maps, pass `shaders` to read the scripts once. */
export async function inspectLevel(gameFiles: Files, path: string, shaders?: ShaderLibrary): Promise<LevelReport> {
  const bytes = await gameFiles.read(path);
  const bsp = readBsp(bytes, path);
  const files = withPackedFiles(gameFiles, bsp.packedFiles);
  const library = shaders && !bsp.packedFiles ? shaders : await loadShaders(files);
  const { min, max } = bsp.models[0];

  const drawnFaces = bsp.faces.filter((face) => (bsp.shaders[face.shader].surfaceFlags & Surface.noDraw) === 0);
  const drawnNames = new Set(drawnFaces.map((face) => bsp.shaders[face.shader].name));
  const unscripted = bsp.shaders.map(({ name }) => name).filter((name) => !library.get(name) && !NO_TEXTURE.test(name));
  const unresolvedShaders = await missingImages(files, unscripted);
  const staged = [...drawnNames].flatMap((name) => library.get(name)?.stages.flatMap(stageImages) ?? []);
  const origins = await shaderOrigins(
    files,
    library,
    bsp.shaders.map(({ name }) => name),
  );
  const stagePaths = await Promise.all([...new Set(staged)].map((name) => findImage(files, name)));
  const used = [path, ...origins.map(({ file }) => file), ...stagePaths].filter((file) => file !== undefined);

  return {
    path,
    source: files.origins(path)[0] ?? null,
    bytes: bytes.length,
    counts: countParts(bsp),
    visEmpty: bsp.visibility === null,
    bounds: { min, max },
    spawns: spawnEntities(bsp.entities).map((entity) => ({
      classname: entity.classname ?? "",
      origin: parseTriple(entity.origin),
      angle: spawnAngle(entity) ?? null,
    })),
    classnames: countClassnames(bsp),
    unresolvedShaders,
    unresolvedShadersOnDrawnFaces: unresolvedShaders.filter((name) => drawnNames.has(name)),
    missingStageImages: await missingImages(files, staged),
    missingLightmaps: await missingImages(files, bsp.lightmaps.length > 0 ? [] : externalLightmaps(path, drawnFaces)),
    shaders: origins,
    shadowedFiles: shadowedFiles(files, used),
    warnings: [...library.warnings, ...scriptFaults(library, drawnNames), ...lightGridWarnings(bsp, path)],
  };
}

/** A report as lines for a terminal, with no line break at the end. */
export function formatLevelReport(report: LevelReport): string {
  const { counts, bounds } = report;
  const listCounts = (...names: (keyof typeof counts)[]) => names.map((name) => `${counts[name]} ${name}`).join(", ");
  const row = (label: string, text: string) => `  ${label.padEnd(12)}${text}`;
  const section = (title: string, items: string[]) =>
    items.length === 0 ? [] : [`  ${title}:`, ...items.map((item) => `    ${item}`)];

  const { unresolvedShadersOnDrawnFaces: textures, missingStageImages, missingLightmaps } = report;
  const missing = [
    ...section("Missing textures", textures),
    ...section("Missing images that shader scripts name", missingStageImages),
    ...section("Missing lightmaps", missingLightmaps),
  ];
  const unseen = report.unresolvedShaders.filter((name) => !textures.includes(name));
  const faults = report.warnings.map(({ message }) => message);
  const lines = [
    `${report.path} (${report.bytes} bytes${report.source === null ? "" : `, from ${report.source}`})`,
    row("Surfaces", `${listCounts("faces")} (${listCounts("polygon", "patch", "mesh", "billboard")})`),
    row("Drawing", listCounts("vertices", "shaders", "lightmaps", "fogs")),
    row("Collision", listCounts("brushes", "planes", "nodes", "leaves")),
    row("Visibility", listCounts("clusters", "areas") + (report.visEmpty ? ", no PVS" : "")),
    row("Entities", `${listCounts("entities", "models")}, ${report.spawns.length} spawns`),
    row("Bounds", `${bounds.min.join(" ")} to ${bounds.max.join(" ")}`),
    ...section("Shaders", report.shaders.flatMap(formatShaderOrigin)),
    ...section("Shadowed files", report.shadowedFiles.map(formatShadowedFile)),
    ...(missing.length > 0 ? missing : ["  Nothing that is drawn is missing."]),
    ...section("Missing, but never drawn", unseen),
    ...section("Faults", faults),
  ];
  // Names come from the file, and must not steer the terminal.
  return lines.map((line) => line.replace(/\p{Cc}/gu, "?")).join("\n");
}

function scriptFaults(library: ShaderLibrary, names: Iterable<string>): Warning[] {
  const faults: Warning[] = [];
  for (const script of new Set(Array.from(names, (name) => library.get(name)))) {
    if (script) readShaderSpec(script, (warning) => faults.push(warning));
  }
  return faults;
}

function countParts(bsp: Bsp) {
  const facesOfType = (type: BspFace["type"]) => bsp.faces.filter((face) => face.type === type).length;
  const highest = (field: "cluster" | "area") => bsp.leaves.reduce((most, leaf) => Math.max(most, leaf[field]), -1);
  return {
    vertices: bsp.vertices.count,
    shaders: bsp.shaders.length,
    lightmaps: bsp.lightmaps.length,
    faces: bsp.faces.length,
    polygon: facesOfType("polygon"),
    patch: facesOfType("patch"),
    mesh: facesOfType("mesh"),
    billboard: facesOfType("billboard"),
    planes: bsp.planes.length / 4,
    nodes: bsp.nodes.length,
    leaves: bsp.leaves.length,
    clusters: bsp.visibility?.clusterCount ?? highest("cluster") + 1,
    areas: highest("area") + 1,
    brushes: bsp.brushes.length,
    models: bsp.models.length,
    fogs: bsp.fogs.length,
    entities: bsp.entities.length,
  };
}

function countClassnames({ entities }: Bsp): Record<string, number> {
  const counts = new Map<string, number>();
  for (const classname of entities.map((entity) => entity.classname ?? "").sort()) {
    counts.set(classname, (counts.get(classname) ?? 0) + 1);
  }
  return Object.fromEntries(counts);
}

function externalLightmaps(path: string, faces: readonly BspFace[]): string[] {
  const used = new Set(faces.map((face) => face.lightmap).filter((index) => index >= 0));
  return [...used].map((index) => externalLightmapPath(path, index));
}

async function missingImages(files: Files, names: readonly string[]): Promise<string[]> {
  const sorted = [...new Set(names)].sort();
  const found = await Promise.all(sorted.map((name) => findImage(files, name)));
  return sorted.filter((_, at) => found[at] === undefined);
}
