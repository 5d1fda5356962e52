import { GuffError } from "../../core/errors.js";
import { LIMITS } from "../../core/limits.js";
import { peekText } from "../../core/text.js";
import { isInside, isLitter, normalizePath } from "./paths.js";

export type Bytes = Uint8Array<ArrayBuffer>;
export type ReadFile = () => Promise<Bytes>;

/** One mounted archive or folder. It is given tidy paths inside the root, in the caller's letter case. */
export interface Layer {
  readonly name: string;
  /** The normalized paths that it is known to hold. */
  readonly listed: ReadonlySet<string>;
  exists(path: string, key: string): boolean | Promise<boolean>;
  /** Gives undefined for a file that it lacks. `key` is the normalized path. */
  read(path: string, key: string): undefined | Promise<Bytes | undefined>;
  /** The address of a file that `exists` has found, if it has one of its own. */
  url?: (key: string) => URL | undefined;
}

/** A file that can be read in pieces. Each piece is the caller's to keep. */
export interface ByteSource {
  readonly size: number;
  read(offset: number, length: number): Promise<Bytes>;
}

const GAME_FOLDERS = /^(maps|textures|scripts|models|levelshots|env|gfx|sound|music|sprites|icons)\//i;

/** Whether a path starts in one of the folders that Quake III keeps at the root. */
export function inGameFolder(path: string): boolean {
  return GAME_FOLDERS.test(path);
}

/** A layer of known files. Of two with one name, the later wins. `wrapper` is a top folder to see through. */
export function listedLayer(name: string, files: Iterable<readonly [string, ReadFile]>, wrapper = ""): Layer {
  const readers = new Map<string, ReadFile>();
  const stored = new Set<string>();
  const listed = new Set<string>();
  for (const [path, read] of files) {
    const key = normalizePath(path);
    if (!isInside(key) || isLitter(key)) continue;
    const unwrapped = key.startsWith(wrapper) ? key.slice(wrapper.length) : key;
    const mounted = /^[^/]+\.bsp$/.test(unwrapped) ? `maps/${unwrapped}` : unwrapped;
    // A moved file still answers to its stored path, and never displaces one that was stored in its new place.
    stored.add(key);
    readers.set(key, read);
    if (!stored.has(mounted)) readers.set(mounted, read);
    listed.add(mounted);
  }
  return { name, listed, exists: (_path, key) => readers.has(key), read: (_path, key) => readers.get(key)?.() };
}

export function memorySource(bytes: Uint8Array): ByteSource {
  return {
    size: bytes.length,
    read: async (offset, length) => new Uint8Array(bytes.subarray(offset, offset + length)),
  };
}

export function readWhole(source: ByteSource, name: string): Promise<Bytes> {
  checkFileSize(source.size, name);
  return source.read(0, source.size);
}

export function checkFileSize(size: number, name: string): void {
  if (size <= LIMITS.fileBytes) return;
  throw new GuffError("file-too-large", `${name} has ${size} bytes; the limit is ${LIMITS.fileBytes}.`);
}

export function checkTextSize(size: number, name: string): void {
  if (size <= LIMITS.textBytes) return;
  throw new GuffError("file-too-large", `${name} has ${size} bytes; the limit for text is ${LIMITS.textBytes}.`);
}

export function checkFileCount(count: number, name: string): void {
  if (count <= LIMITS.filesPerSource) return;
  throw new GuffError("too-many-files", `${name} holds over ${LIMITS.filesPerSource} files, which is the limit.`);
}

/** Whether these bytes open as a web page does: what a server sends in place of a file that it lacks. */
export function looksLikeHtml(bytes: Uint8Array): boolean {
  const opening = peekText(bytes);
  return /^\s*(<\?xml[^>]*>\s*|<!--[^>]*>\s*)*<(!doctype\s+html|html|head|body)[\s>]/i.test(opening);
}

export function looksLikeZip(bytes: Uint8Array): boolean {
  return bytes[0] === 0x50 && bytes[1] === 0x4b && (bytes[2] === 3 || bytes[2] === 5);
}
