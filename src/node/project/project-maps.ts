import { createHash } from "node:crypto";
import { readFile, stat } from "node:fs/promises";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import type { Warning } from "../../core/errors.js";
import { type CompiledMap, compileMap } from "../compile.js";
import { diskError } from "../disk-file.js";
import { listFolder } from "../list-folder.js";
import { writeAtomic } from "../write-atomic.js";
import type { ProjectFolder } from "./project-folder.js";

const QUAKE3 = fileURLToPath(new URL("../../quake3", import.meta.url));
/** Files that cannot change a compiled level. */
const UNSEEN_BY_COMPILER = /\.(map|bsp|lin|prt|lua|ogg|wav|mp3|m4a|opus|flac|ttf|otf|woff2?|txt|md)$/i;

export interface ProjectMapOptions {
  draft?: boolean;
  /** Called when a map is not in the cache. */
  onCompile?: (map: string) => void;
}

/** Whether a path under assets/ is a map's source. Editors keep their backups in `autosave`. */
export function isMapSource(path: string): boolean {
  return /^maps\/.+\.map$/i.test(path) && !/\/(autosave\/|\.)/i.test(path);
}

/** The path that a map's source is served as. */
export function levelPathOf(map: string): string {
  return map.replace(/\.map$/i, ".bsp");
}

export async function listMaps(project: ProjectFolder): Promise<string[]> {
  return (await listFolder(project.assets)).filter(isMapSource);
}

/** Compiles every map of a project, by the path of its level. */
export async function compileProjectMaps(
  project: ProjectFolder,
  options: ProjectMapOptions = {},
): Promise<{ levels: Record<string, Uint8Array>; warnings: Warning[] }> {
  const levels: Record<string, Uint8Array> = {};
  const warnings: Warning[] = [];
  for (const map of await listMaps(project)) {
    const compiled = await compileProjectMap(project, map, options);
    levels[levelPathOf(map)] = compiled.bytes;
    warnings.push(...compiled.warnings);
  }
  return { levels, warnings };
}

/** Compiles one map, unless neither it, its assets nor the compiler has changed since the last time. */
export async function compileProjectMap(
  project: ProjectFolder,
  map: string,
  { draft = false, onCompile }: ProjectMapOptions = {},
): Promise<CompiledMap> {
  const key = await keyOf(project, map);
  const cacheFile = join(project.cache, `${map}.${draft ? "draft" : "full"}`);
  const cached = await readCache(cacheFile, key);
  if (cached) return cached;

  onCompile?.(map);
  const compiled = await compileMap(join(project.assets, map), { assets: [project.assets], draft });
  // A save in mid-compile leaves it unknown which text was compiled.
  if (key !== (await keyOf(project, map))) return compiled;
  const header = JSON.stringify({ key, warnings: compiled.warnings, pointFile: compiled.pointFile });
  // A project on a read-only disk still works, only more slowly.
  await writeAtomic(cacheFile, Buffer.concat([Buffer.from(`${header}\n`), compiled.bytes])).catch(() => {});
  return compiled;
}

async function readCache(file: string, key: string): Promise<CompiledMap | undefined> {
  try {
    const bytes = await readFile(file);
    const end = bytes.indexOf("\n");
    const header = JSON.parse(bytes.toString("utf8", 0, end)) as Omit<CompiledMap, "bytes"> & { key: string };
    if (header.key !== key) return undefined;
    return { bytes: new Uint8Array(bytes.subarray(end + 1)), warnings: header.warnings, pointFile: header.pointFile };
  } catch {
    return undefined;
  }
}

async function keyOf(project: ProjectFolder, map: string): Promise<string> {
  const source = join(project.assets, map);
  const text = await readFile(source).catch((error: unknown) => {
    throw diskError(source, error);
  });
  const hash = createHash("sha256").update(text);
  for (const path of await listFolder(project.assets)) {
    if (UNSEEN_BY_COMPILER.test(path)) continue;
    const info = await stat(join(project.assets, path)).catch(() => undefined);
    hash.update(`${path}\0${info?.size}\0${info?.mtimeMs}\0`);
  }
  for (const path of await listFolder(QUAKE3)) {
    if (/^(compiler|formats)\//.test(path)) hash.update(await readFile(join(QUAKE3, path)));
  }
  return hash.digest("hex");
}
