import { openFileSystem } from "./file-system.js";
import type { Files, FileSource } from "./types.js";
import { openUrl } from "./url-source.js";

/** Opens URLs, dropped files and files in memory as one file system. Later sources win. */
export function openFiles(sources: readonly FileSource[]): Promise<Files> {
  return openFileSystem(sources, openUrl);
}
