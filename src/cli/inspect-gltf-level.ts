import { readFile, stat } from "node:fs/promises";
import { resolve, sep } from "node:path";
import { LIMITS } from "../core/limits.js";
import { LEVEL_KINDS } from "../game/level-kinds.js";
import { sizeOf } from "../gltf-level/accessors.js";
import type { GltfLevel } from "../gltf-level/level.js";
import type { GltfScene } from "../gltf-level/scene.js";
import { boxToMap, UNIT } from "../level/map-units.js";
import { openLevel } from "../level/open-level.js";
import { isGltf } from "../node/game-files.js";
import { findMissingFiles } from "../node/gltf/level-files.js";
import type { Files } from "../toolkit/files/types.js";
import { splitGltf } from "../toolkit/models/formats/gltf.js";
import { pointInKeys } from "./maps.js";

/** Tells a level from a model: it lies in a folder named `maps`, or has an entity. */
export async function isGltfLevelFile(path: string): Promise<boolean> {
  const info = isGltf(path) ? await stat(path).catch(() => undefined) : undefined;
  if (!info?.isFile()) return false;
  if (resolve(path).toLowerCase().split(sep).includes("maps")) return true;
  if (info.size > LIMITS.fileBytes) return false;
  try {
    const nodes: readonly object[] = splitGltf(await readFile(path), path).json.nodes ?? [];
    const keys = nodes.flatMap(({ extras }: { extras?: object }) => Object.keys(extras ?? {}));
    return keys.some((key) => /^classname$/i.test(key));
  } catch {
    // The reader of models says what is wrong with it.
    return false;
  }
}

/** A glTF level's report, for programs and for people. Places are in metres, with Z up as in Blender. */
export async function inspectGltfLevel(files: Files, path: string): Promise<{ data: object; text: string }> {
  const level = (await openLevel(files, path, LEVEL_KINDS)).level as GltfLevel;
  const { json } = level.scene;
  const classnames = new Map<string, number>();
  for (const name of level.entities.map(({ classname = "" }) => classname).sort()) {
    classnames.set(name, (classnames.get(name) ?? 0) + 1);
  }
  const inMetres = (values: number[]): number[] => values.map((value) => Number((value * UNIT).toFixed(2)));
  const { min, max } = boxToMap(level.bounds);
  const warnings = [...level.warnings, ...(await findMissingFiles(level, files))];

  const data = {
    path,
    format: "gltf",
    bytes: (await files.read(path)).length,
    counts: {
      drawnTriangles: drawnTriangles(level.scene),
      solidTriangles: level.triangles().indices.length / 3,
      materials: json.materials?.length ?? 0,
      images: json.images?.length ?? 0,
      lamps: level.lighting.lamps.length,
      entities: level.entities.length,
      models: level.modelCount,
    },
    bounds: { min: inMetres(min), max: inMetres(max) },
    spawns: level.spawns.map(({ classname, position }) => ({ classname, origin: pointInKeys(position, level) })),
    classnames: Object.fromEntries(classnames),
    warnings,
  };
  const { counts, bounds } = data;
  const row = (label: string, text: string): string => `  ${label.padEnd(12)}${text}`;
  const lines = [
    `${path} (${data.bytes} bytes)`,
    row("Triangles", `${counts.drawnTriangles} drawn, ${counts.solidTriangles} solid`),
    row("Drawing", `${counts.materials} materials, ${counts.images} images, ${counts.lamps} lamps`),
    row("Entities", [...classnames].map(([name, count]) => `${count} ${name}`).join(", ")),
    row("Spawns", data.spawns.map(({ origin }) => origin.join(" ")).join(", ")),
    row("Bounds", `${bounds.min.join(" ")} to ${bounds.max.join(" ")}, in metres`),
    warnings.length > 0 ? "  Faults:" : "  Nothing that is drawn is missing.",
    ...warnings.map(({ message }) => `    ${message}`),
  ];
  // Names come from the file, and must not steer the terminal.
  return { data, text: lines.map((line) => line.replace(/\p{Cc}/gu, "?")).join("\n") };
}

function drawnTriangles(scene: GltfScene): number {
  let count = 0;
  for (const { mesh, primitive, matrices, marks } of scene.parts) {
    if (marks.visible)
      count += sizeOf(scene, scene.json.meshes![mesh].primitives[primitive]).triangles * matrices.length;
  }
  return count;
}
