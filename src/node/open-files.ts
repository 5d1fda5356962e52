import { stat } from "node:fs/promises";
import { basename, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { GuffError } from "../core/errors.js";
import { openFileSystem } from "../toolkit/files/file-system.js";
import type { Layer } from "../toolkit/files/layer.js";
import { openFile, openFolder, type StoredFile } from "../toolkit/files/sources.js";
import type { Files, FileSource } from "../toolkit/files/types.js";
import { openUrl } from "../toolkit/files/url-source.js";
import { diskError, openDiskFile } from "./disk-file.js";
import { listFolder } from "./list-folder.js";

/** Opens folders, pk3s, single files, URLs and files in memory as one file system. Later sources win. */
export function openFiles(sources: readonly FileSource[]): Promise<Files> {
  return openFileSystem(sources, openLocation);
}

async function openLocation(location: string | URL, signal: AbortSignal): Promise<Layer[]> {
  const text = String(location);
  if (/^file:\/\//i.test(text)) return openPath(fileURLToPath(text));
  if (location instanceof URL || /^(https?:\/\/|blob:|data:)/i.test(text)) return openUrl(location, signal);
  return openPath(text);
}

async function openPath(given: string): Promise<Layer[]> {
  const info = await stat(given).catch((error: unknown) => {
    throw diskError(given || `The path ""`, error);
  });
  if (info.isFile()) return openFile(storedFile(basename(given), given));
  if (!info.isDirectory()) throw new GuffError("bad-source", `${given} is neither a file nor a folder.`);
  const files = (await listFolder(given)).map((path) => storedFile(path, join(given, path)));
  return openFolder(given, files);
}

function storedFile(path: string, label: string): StoredFile {
  // Resolved now, in case the working directory changes.
  const absolute = resolve(label);
  return { path, label, open: () => openDiskFile(absolute, label) };
}
