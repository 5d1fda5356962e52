// What a compile read or looked for, so that caches and watchers compile again exactly when one of those files changes.

import { stat } from "node:fs/promises";
import { basename, join, resolve } from "node:path";
import { normalizePath } from "../toolkit/files/paths.js";
import type { Files } from "../toolkit/files/types.js";
import { isMountedPk3, isPrivate } from "./game-files.js";
import { listFolder } from "./list-folder.js";

/** Plain data, since it passes between threads and is kept in the cache. */
export interface CompileInputs {
  /** The normalized paths that were asked of the game's files, found or not. */
  readonly paths: string[];
  /** The arguments of each call to `list`. */
  readonly lists: [folder: string, extension: string][];
  /** The stamps of files that were asked of the disk itself, found or not, by their absolute paths. */
  readonly diskFiles: Record<string, string>;
}

export function noInputs(): CompileInputs {
  return { paths: [], lists: [], diskFiles: {} };
}

/** The same files, noting in `inputs` all that is asked of them. */
export function recordInputs(files: Files, inputs: CompileInputs): Files {
  const noted = new Set<string>();
  const isNew = (key: string): boolean => !noted.has(key) && Boolean(noted.add(key));
  const note = (path: string): string => {
    if (isNew(path)) inputs.paths.push(normalizePath(path));
    return path;
  };
  return {
    read: (path) => files.read(note(path)),
    text: (path) => files.text(note(path)),
    exists: (path) => files.exists(note(path)),
    url: (path) => files.url(note(path)),
    origins: (path) => files.origins(note(path)),
    list(folder = "", extension = "") {
      if (isNew(`${folder}\0${extension}`)) inputs.lists.push([normalizePath(folder), extension.toLowerCase()]);
      return files.list(folder, extension);
    },
    get sources() {
      return files.sources;
    },
    mount: (sources) => files.mount(sources),
    dispose: () => files.dispose(),
    [Symbol.dispose]: () => files.dispose(),
  };
}

/** Call this before reading, or looking for, a file that is not among the game's files. */
export async function recordDiskFile(path: string, inputs: CompileInputs): Promise<void> {
  inputs.diskFiles[resolve(path)] ??= await stampOf(path);
}

/** Tells, for a path in a game's folder, whether a compile saw the file's content, only its name, or nothing of it. */
export function useIn(inputs: CompileInputs): (path: string) => "content" | "name" | undefined {
  const asked = new Set(inputs.paths);
  return (path) => {
    const key = normalizePath(path);
    if (asked.has(key) || isMountedPk3(key)) return "content";
    if (isPrivate(key) && !key.endsWith(".map")) return undefined;
    const isListed = inputs.lists.some(([folder, end]) => key.startsWith(folder && `${folder}/`) && key.endsWith(end));
    return isListed ? "name" : undefined;
  };
}

/** A file in a game's folder that was written, added or removed. */
export interface FileChange {
  readonly path: string;
  readonly isNewOrGone: boolean;
}

/** Whether a compile with these inputs might now come out otherwise. */
export async function isOutdated(inputs: CompileInputs, changes: readonly FileChange[]): Promise<boolean> {
  const useOf = useIn(inputs);
  if (changes.some(({ path, isNewOrGone }) => useOf(path) === "content" || (isNewOrGone && useOf(path)))) return true;
  const diskFiles = Object.entries(inputs.diskFiles);
  return (await Promise.all(diskFiles.map(async ([path, stamp]) => stamp !== (await stampOf(path))))).includes(true);
}

/** Differs whenever a file has been written, replaced or removed. */
export async function stampOf(path: string): Promise<string> {
  const info = await stat(path).catch(() => undefined);
  return info ? [info.ino, info.size, info.mtimeMs, info.ctimeMs].join() : "missing";
}

/** The stamp of each file in a folder, by its path there. A single archive counts as a pk3 in a folder. */
export async function stampSource(source: string): Promise<Map<string, string>> {
  if ((await stat(source)).isFile()) return new Map([[`${basename(source)}.pk3`, await stampOf(source)]]);
  const paths = await listFolder(source);
  return new Map(await Promise.all(paths.map(async (path) => [path, await stampOf(join(source, path))] as const)));
}

export function changesBetween(before: ReadonlyMap<string, string>, after: ReadonlyMap<string, string>): FileChange[] {
  const changed = [...new Set([...before.keys(), ...after.keys()])].filter(
    (path) => before.get(path) !== after.get(path),
  );
  return changed.map((path) => ({ path, isNewOrGone: before.has(path) !== after.has(path) }));
}
