import type { Dirent } from "node:fs";
import { readdir, realpath, stat } from "node:fs/promises";
import { join, relative, sep } from "node:path";
import { GuffError } from "../core/errors.js";
import { LIMITS } from "../core/limits.js";
import { checkFileCount } from "../toolkit/files/layer.js";
import { diskError } from "./disk-file.js";

const SKIPPED = new Set([".git", "node_modules"]);

/** A file under a folder. Both paths are relative to that folder, with forward slashes. */
export interface ListedFile {
  readonly path: string;
  /** Where the file really is, if a link leads to it. */
  readonly target?: string;
}

/** The sorted paths of the files under a folder, relative to it and in their true case. Follows links. */
export async function listFolder(folder: string): Promise<string[]> {
  return (await listFolderWithLinks(folder)).map(({ path }) => path).sort();
}

/** As `listFolder`, but in no order, and it says where links lead. */
export async function listFolderWithLinks(folder: string): Promise<ListedFile[]> {
  const files: ListedFile[] = [];
  let seen = 0;

  async function walk(prefix: string, ancestors: readonly string[]): Promise<void> {
    const place = await realpath(join(folder, prefix));
    // A link to a folder that is being walked, or to one above it, is a loop. Two links to one folder are not.
    if (ancestors.some((ancestor) => join(ancestor, sep).startsWith(join(place, sep)))) return;
    if (ancestors.length > LIMITS.folderDepth) {
      throw new GuffError("folder-too-deep", `${folder} has folders nested over ${LIMITS.folderDepth} deep.`);
    }
    for (const entry of await readdir(place, { withFileTypes: true })) {
      if (SKIPPED.has(entry.name)) continue;
      // Folders count too: links can multiply them without ever reaching a file.
      checkFileCount(++seen, folder);
      const target = await follow(entry, place);
      if (target?.isFile()) {
        const path = prefix + entry.name;
        const real = entry.isSymbolicLink() ? await realpath(join(place, entry.name)) : join(place, entry.name);
        const fromRoot = relative(ancestors[0] ?? place, real).replaceAll(sep, "/");
        files.push(fromRoot === path ? { path } : { path, target: fromRoot });
      }
      if (target?.isDirectory()) await walk(`${prefix}${entry.name}/`, [...ancestors, place]).catch(skipUnreadable);
    }
  }

  await walk("", []).catch((error: unknown) => {
    throw diskError(folder, error);
  });
  return files;
}

/** What an entry is, or what it links to. A broken link is nothing. */
async function follow(entry: Dirent, folder: string): Promise<Pick<Dirent, "isFile" | "isDirectory"> | undefined> {
  return entry.isSymbolicLink() ? stat(join(folder, entry.name)).catch(() => undefined) : entry;
}

/** One private folder, such as lost+found, should not hide all the others. */
function skipUnreadable(error: NodeJS.ErrnoException): void {
  if (!["EACCES", "EPERM", "ENOENT"].includes(error.code ?? "")) throw error;
}
