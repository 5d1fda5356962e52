// A level may carry files of its own: images and shader scripts that the compiler made, such as those of a glTF prop.
// They follow the last lump, in the BSPX directory that other Quake tools use, which an engine that lacks it never reads:
//
//   "BSPX", a count of lumps, and for each a name of 24 bytes, an offset and a length.
//   The lump "GUFF_FILES_1" holds, for each file, the lengths of its path and of its bytes, and then both.
import { LIMITS } from "../../core/limits.js";
import { decodeText } from "../../core/text.js";
import { normalizePath } from "../../toolkit/files/paths.js";
import type { Files } from "../../toolkit/files/types.js";
import { corrupt } from "./bsp-header.js";

/** Bytes by their normalized path. */
export type PackedFiles = ReadonlyMap<string, Uint8Array<ArrayBuffer>>;

const MAGIC = "BSPX";
const LUMP_NAME = "GUFF_FILES_1";
const LUMP_NAME_BYTES = 24;
const ENTRY_BYTES = LUMP_NAME_BYTES + 8;
const ORIGIN = "the level";

/** A game's files with a level's own on top. Files that are added to `packed` later count too. It owns neither. */
export function withPackedFiles(files: Files, packed: PackedFiles | undefined): Files {
  if (!packed) return files;
  const own = (path: string) => packed.get(normalizePath(path));
  return {
    read: async (path) => own(path)?.slice() ?? files.read(path),
    text: async (path) => {
      const bytes = own(path);
      return bytes ? decodeText(bytes) : files.text(path);
    },
    exists: async (path) => own(path) !== undefined || files.exists(path),
    url: async (path) => (own(path) ? undefined : files.url(path)),
    list(folder = "", extension = "") {
      const prefix = folder && `${normalizePath(folder)}/`;
      const added = [...packed.keys()].filter((path) => path.startsWith(prefix) && path.endsWith(extension));
      return [...new Set([...files.list(folder, extension), ...added])].sort();
    },
    origins: (path) => [...(own(path) ? [ORIGIN] : []), ...files.origins(path)],
    get sources() {
      return [...files.sources, ORIGIN];
    },
    mount: (sources) => files.mount(sources),
    dispose() {},
    [Symbol.dispose]() {},
  };
}

/** Reads the files that follow a level's lumps, which end at `lumpsEnd`. Undefined if there are none. */
export function readPackedFiles(bytes: Uint8Array, lumpsEnd: number, fileName: string): PackedFiles | undefined {
  const lump = findLump(bytes, Math.ceil(lumpsEnd / 4) * 4, fileName);
  if (!lump) return undefined;
  const view = new DataView(lump.buffer, lump.byteOffset, lump.length);
  const packed = new Map<string, Uint8Array<ArrayBuffer>>();
  for (let at = 0, count = 1; at < lump.length; count++) {
    if (count > LIMITS.filesPerSource) throw corrupt(fileName, `it packs more than ${LIMITS.filesPerSource} files`);
    const pathStart = at + 8;
    if (pathStart > lump.length) throw corrupt(fileName, `its packed file ${count} is cut short`);
    const dataStart = pathStart + view.getUint32(at, true);
    at = dataStart + view.getUint32(at + 4, true);
    if (at > lump.length) throw corrupt(fileName, `its packed file ${count} is cut short`);
    const path = new TextDecoder().decode(lump.subarray(pathStart, dataStart));
    packed.set(normalizePath(path), new Uint8Array(lump.subarray(dataStart, at)));
  }
  return packed;
}

/** What follows the lumps of a level that has these files. `start` is where it will stand in the level's file. */
export function writePackedFiles(packed: PackedFiles, start: number): Uint8Array {
  const encoder = new TextEncoder();
  const entries = [...packed].map(([path, data]) => [encoder.encode(path), data]);
  const headerBytes = 8 + ENTRY_BYTES;
  const lumpBytes = entries.reduce((sum, [path, data]) => sum + 8 + path.length + data.length, 0);
  const bytes = new Uint8Array(headerBytes + lumpBytes);
  const view = new DataView(bytes.buffer);
  bytes.set(encoder.encode(MAGIC));
  view.setUint32(4, 1, true);
  bytes.set(encoder.encode(LUMP_NAME), 8);
  view.setUint32(headerBytes - 8, start + headerBytes, true);
  view.setUint32(headerBytes - 4, lumpBytes, true);
  let at = headerBytes;
  for (const [path, data] of entries) {
    view.setUint32(at, path.length, true);
    view.setUint32(at + 4, data.length, true);
    bytes.set(path, at + 8);
    bytes.set(data, at + 8 + path.length);
    at += 8 + path.length + data.length;
  }
  return bytes;
}

function findLump(bytes: Uint8Array, start: number, fileName: string): Uint8Array | undefined {
  const hasText = (at: number, text: string) => String.fromCharCode(...bytes.subarray(at, at + text.length)) === text;
  if (start + 8 > bytes.length || !hasText(start, MAGIC)) return undefined;
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const directoryEnd = start + 8 + view.getUint32(start + 4, true) * ENTRY_BYTES;
  if (directoryEnd > bytes.length) throw corrupt(fileName, "its BSPX directory is cut short");
  for (let entry = start + 8; entry < directoryEnd; entry += ENTRY_BYTES) {
    if (!hasText(entry, `${LUMP_NAME}\0`)) continue;
    const offset = view.getUint32(entry + LUMP_NAME_BYTES, true);
    const end = offset + view.getUint32(entry + LUMP_NAME_BYTES + 4, true);
    if (end > bytes.length) throw corrupt(fileName, "its packed files are cut short");
    return bytes.subarray(offset, end);
  }
  return undefined;
}
