import { GuffError, messageOf } from "../../core/errors.js";
import { lazyCode } from "../../core/lazy-code.js";
import {
  type ByteSource,
  checkFileCount,
  checkFileSize,
  inGameFolder,
  type Layer,
  listedLayer,
  looksLikeZip,
  memorySource,
  type ReadFile,
  readWhole,
} from "./layer.js";
import { baseName, comparePaths, isInside, isLitter, normalizePath, tidyPath } from "./paths.js";

/** A file on a disk, on a server or in memory. */
export interface StoredFile {
  /** Its path within its folder. */
  readonly path: string;
  /** What errors call it. */
  readonly label: string;
  readonly open: () => Promise<ByteSource>;
  /** A cheaper way to read all of it, if there is one. */
  readonly read?: ReadFile;
  readonly url?: URL;
}

/** A folder's pk3s in alphabetical order, then its loose files. */
export async function openFolder(name: string, files: readonly StoredFile[]): Promise<Layer[]> {
  checkFileCount(files.length, name);
  const sorted = files.toSorted((first, second) => comparePaths(first.path, second.path));
  const archives = sorted.filter((file) => isTopLevelPk3(file.path));
  const layers = await Promise.all(archives.map(async (file) => openArchive(file, await file.open())));
  const loose = sorted.map((file) => [file.path, wholeReader(file)] as const);
  const urls = new Map(sorted.map((file) => [normalizePath(file.path), file.url]));
  return [...layers.flat(), { ...listedLayer(name, loose), url: (key) => urls.get(key) }];
}

/** An archive, or a single file under its own name. Whatever looks like an archive is one. */
export async function openFile(file: StoredFile): Promise<Layer[]> {
  const source = await file.open();
  if (file.path === "" || /\.(pk3|zip)$/i.test(file.path)) return openArchive(file, source);
  if (looksLikeZip(await source.read(0, Math.min(source.size, 4)))) return openArchive(file, source);
  return [listedLayer(file.path, [[file.path, () => readWhole(source, file.label)]])];
}

export function openRecord(record: Readonly<Record<string, Uint8Array | string>>): Promise<Layer[]> {
  const files = Object.entries(record).map(([path, content]) => {
    if (!isInside(tidyPath(path))) throw new GuffError("bad-path", `"${path}" is not a path below the root.`);
    if (typeof content !== "string" && !ArrayBuffer.isView(content)) {
      throw new GuffError("bad-source", `The file "${path}" must be a string or a Uint8Array.`);
    }
    const bytes =
      typeof content === "string"
        ? new TextEncoder().encode(content)
        : new Uint8Array(content.buffer, content.byteOffset, content.byteLength);
    return { path, label: path, open: async () => memorySource(bytes) };
  });
  return openFolder("memory", files);
}

export function openBlob(blob: Blob): Promise<Layer[]> {
  return openFile(storedBlob(blob, baseName((blob as Partial<File>).name ?? "")));
}

/** The name of the picked or dropped folder that a file came in, if it came in one. */
export function droppedFolderOf(source: unknown): string | undefined {
  const path = source instanceof Blob ? (source as Partial<File>).webkitRelativePath : undefined;
  const parts = tidyPath(path ?? "").split("/");
  return parts.length > 1 ? parts[0] : undefined;
}

export function openDroppedFolder(name: string, files: readonly File[]): Promise<Layer[]> {
  // Someone who drops `maps` or `textures` itself means it to keep that name.
  const start = inGameFolder(`${name}/`) ? 0 : name.length + 1;
  const stored = files.map((file) => storedBlob(file, tidyPath(file.webkitRelativePath).slice(start)));
  return openFolder(name, stored);
}

async function openArchive(file: StoredFile, source: ByteSource): Promise<Layer[]> {
  const name = baseName(file.path) || file.label;
  // A game with no archive downloads no code for one.
  const { readArchive } = await lazyCode("archives", import("./archive.js"));
  const entries = (await readArchive(source, file.label)).filter((entry) => !isLitter(tidyPath(entry.path)));
  const wrapper = wrapperOf(entries.map((entry) => normalizePath(entry.path)));
  const readers = entries.map((entry) => [entry.path, entry.read] as const);
  const layer = listedLayer(name, readers, wrapper);
  if (!/\.zip$/i.test(name)) return [layer];

  // Maps are handed round as a zip that holds a pk3 and a read-me.
  const inner = entries.filter((entry) => /\.pk3$/i.test(entry.path));
  inner.sort((first, second) => comparePaths(first.path, second.path));
  const innerBytes = inner.reduce((sum, entry) => sum + entry.size, 0);
  checkFileSize(innerBytes, `The set of pk3s in ${file.label}`);
  const layers: Layer[] = [];
  for (const { path, read } of inner) {
    const open = async (): Promise<ByteSource> => memorySource(await read());
    layers.push(...(await openArchive({ path, label: `${path} in ${file.label}`, open }, await open())));
  }
  return [...layers, layer];
}

/** The folder that was zipped by mistake in place of its contents: "mymap/" for "mymap/maps/one.bsp". */
function wrapperOf(paths: readonly string[]): string {
  let wrapper = "";
  let nested = paths.filter((path) => isInside(path) && path.includes("/"));
  while (nested.length > 0) {
    if (nested.some(inGameFolder)) return wrapper;
    const top = nested[0].slice(0, nested[0].indexOf("/") + 1);
    if (!nested.every((path) => path.startsWith(top))) break;
    wrapper += top;
    nested = nested.map((path) => path.slice(top.length)).filter((path) => path.includes("/"));
  }
  return "";
}

function isTopLevelPk3(path: string): boolean {
  const key = normalizePath(path);
  return /^[^/]+\.pk3$/.test(key) && !isLitter(key);
}

function wholeReader(file: StoredFile): ReadFile {
  return file.read ?? (async () => readWhole(await file.open(), file.label));
}

function storedBlob(blob: Blob, path: string): StoredFile {
  const label = path || "The dropped file";
  const read: ByteSource["read"] = async (offset, length) => {
    try {
      return new Uint8Array(await blob.slice(offset, offset + length).arrayBuffer());
    } catch (cause) {
      throw new GuffError("read-failed", `${label} cannot be read: ${messageOf(cause)}`, { cause });
    }
  };
  return { path, label, open: async () => ({ size: blob.size, read }) };
}
