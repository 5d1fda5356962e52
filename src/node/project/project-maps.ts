import { createHash } from "node:crypto";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import type { Warning } from "../../core/errors.js";
import { changesBetween, type CompileInputs, isOutdated, noInputs, stampSource, useIn } from "../compile-inputs.js";
import { compileAndRecord, type CompiledMap } from "../compile.js";
import { diskError } from "../disk-file.js";
import { isGltfLevel, isPrivate } from "../game-files.js";
import { listFolder } from "../list-folder.js";
import { writeAtomic } from "../write-atomic.js";
import type { ProjectFolder } from "./project-folder.js";

const QUAKE3 = fileURLToPath(new URL("../../quake3", import.meta.url));

export interface ProjectMapOptions {
  draft?: boolean;
  threads?: number;
  /** Called when a map is not in the cache. */
  onCompile?: (map: string) => void;
}

/** Whether a path under assets/ is a map's source. Editors keep their backups in `autosave`. */
export function isMapSource(path: string): boolean {
  return /^maps\/.+\.map$/i.test(path) && !isPrivate(levelPathOf(path));
}

/** The path that a map's source is served as. */
export function levelPathOf(map: string): string {
  return map.replace(/\.map$/i, ".bsp");
}

export async function listMaps(project: ProjectFolder): Promise<string[]> {
  return (await listFolder(project.assets)).filter(isMapSource);
}

/** What a project's maps compile to. */
export interface ProjectLevels {
  /** By the path of the level. */
  levels: Record<string, Uint8Array>;
  /** The levels of maps that another map takes in, and the glTF files in `maps/` that are a map's props. */
  prefabs: string[];
  /** The paths of all that are played by themselves, of either kind. */
  played: string[];
  warnings: Warning[];
}

/** Compiles every map of a project. */
export async function compileProjectMaps(
  project: ProjectFolder,
  options: ProjectMapOptions = {},
): Promise<ProjectLevels> {
  const builds: { map: string; inputs: CompileInputs; compiled: CompiledMap }[] = [];
  for (const map of await listMaps(project)) {
    const inputs = noInputs();
    builds.push({ map, inputs, compiled: await compileProjectMap(project, map, inputs, options) });
  }
  const result: ProjectLevels = { levels: {}, prefabs: [], played: [], warnings: [] };
  for (const { map, compiled } of builds) {
    result.levels[levelPathOf(map)] = compiled.bytes;
    // A prefab leaks and has no spawn, which is no fault in it.
    const isPrefab = builds.some((other) => other.map !== map && takesIn(other.inputs, project, map));
    if (isPrefab) result.prefabs.push(levelPathOf(map));
    else result.warnings.push(...compiled.warnings);
  }
  const gltfs = (await listFolder(project.assets)).filter(isGltfLevel);
  result.prefabs.push(...gltfs.filter((path) => builds.some(({ inputs }) => takesIn(inputs, project, path))));
  result.played = [...Object.keys(result.levels), ...gltfs].filter((path) => !result.prefabs.includes(path));
  return result;
}

/** Whether a compile read this map of the project. */
export function takesIn(inputs: CompileInputs, { assets }: ProjectFolder, map: string): boolean {
  return useIn(inputs)(map) === "content" || join(assets, map) in inputs.diskFiles;
}

/** The first line of a file in the cache. The level follows it. */
interface CacheHeader extends Omit<CompiledMap, "bytes"> {
  /** A hash of the map and the compiler. */
  key: string;
  inputs: CompileInputs;
  /** Those of the files that the compiler saw, by path. */
  stamps: [string, string][];
}

/** Compiles one map, unless neither it, a file that it uses nor the compiler has changed. It fills `inputs`. */
export async function compileProjectMap(
  project: ProjectFolder,
  map: string,
  inputs: CompileInputs,
  { draft = false, threads, onCompile }: ProjectMapOptions = {},
): Promise<CompiledMap> {
  const key = await keyOf(project, map);
  // Taken first, so that a file that is saved in mid-compile counts as changed.
  const stamps = await stampSource(project.assets);
  const cacheFile = join(project.cache, `${map}.${draft ? "draft" : "full"}`);
  const cached = await readCache(cacheFile, key, stamps);
  if (cached) {
    Object.assign(inputs, cached.inputs);
    return cached.compiled;
  }

  onCompile?.(map);
  const compiled = await compileAndRecord(
    join(project.assets, map),
    { assets: [project.assets], draft, threads },
    inputs,
  );
  // A save in mid-compile leaves it unknown which text was compiled.
  if (key !== (await keyOf(project, map))) return compiled;
  const { bytes, ...findings } = compiled;
  const useOf = useIn(inputs);
  const header: CacheHeader = { ...findings, key, inputs, stamps: [...stamps].filter(([path]) => useOf(path)) };
  // A project on a read-only disk still works, only more slowly.
  await writeAtomic(cacheFile, Buffer.concat([Buffer.from(`${JSON.stringify(header)}\n`), bytes])).catch(() => {});
  return compiled;
}

async function readCache(
  file: string,
  wantedKey: string,
  stampsNow: ReadonlyMap<string, string>,
): Promise<{ compiled: CompiledMap; inputs: CompileInputs } | undefined> {
  try {
    const bytes = await readFile(file);
    const end = bytes.indexOf("\n");
    const { key, inputs, stamps, ...findings } = JSON.parse(bytes.toString("utf8", 0, end)) as CacheHeader;
    if (key !== wantedKey || (await isOutdated(inputs, changesBetween(new Map(stamps), stampsNow)))) return undefined;
    return { compiled: { ...findings, bytes: new Uint8Array(bytes.subarray(end + 1)) }, inputs };
  } catch {
    return undefined;
  }
}

async function keyOf(project: ProjectFolder, map: string): Promise<string> {
  const source = join(project.assets, map);
  const text = await readFile(source).catch((error: unknown) => {
    throw diskError(source, error);
  });
  return createHash("sha256")
    .update(text)
    .update(await (compilerHash ??= hashCompiler()))
    .digest("hex");
}

let compilerHash: Promise<string> | undefined;

async function hashCompiler(): Promise<string> {
  const hash = createHash("sha256");
  for (const path of await listFolder(QUAKE3)) {
    if (/^(compiler|formats)\//.test(path)) hash.update(await readFile(join(QUAKE3, path)));
  }
  return hash.digest("hex");
}
