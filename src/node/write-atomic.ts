import { randomUUID } from "node:crypto";
import { chmod, mkdir, open, realpath, rename, rm, stat } from "node:fs/promises";
import { dirname, join } from "node:path";
import { GuffError, messageOf } from "../core/errors.js";

const CAUSES: Readonly<Record<string, string>> = {
  EACCES: "permission is denied",
  EPERM: "permission is denied",
  EROFS: "the disk is read-only",
  ENOSPC: "the disk is full",
  ENOTDIR: "part of its path is a file, not a folder",
  EEXIST: "part of its path is a file, not a folder",
  ENAMETOOLONG: "its name is too long",
};

/** Writes a file whole or not at all, making its folder if need be. A file that is replaced keeps its permissions. */
export async function writeAtomic(path: string, data: Uint8Array | string): Promise<void> {
  // Write through a link, rather than replace it.
  const target = await realpath(path).catch(() => path);
  const existing = await stat(target).catch(() => undefined);
  if (existing && !existing.isFile()) {
    const kind = existing.isDirectory() ? "a folder" : "not an ordinary file";
    throw new GuffError("write-failed", `Cannot write ${path}: it is ${kind}.`);
  }

  // Beside the target, because a rename is only atomic within one disk.
  const temporary = join(dirname(target), `.guff-${randomUUID()}.tmp`);
  try {
    await mkdir(dirname(target), { recursive: true });
    await writeToDisk(temporary, data);
    if (existing) await chmod(temporary, existing.mode);
    await rename(temporary, target);
  } catch (cause) {
    await rm(temporary, { force: true }).catch(() => {});
    const reason = CAUSES[(cause as NodeJS.ErrnoException).code ?? ""] ?? messageOf(cause);
    throw new GuffError("write-failed", `Cannot write ${path}: ${reason}.`, { cause });
  }
}

async function writeToDisk(path: string, data: Uint8Array | string): Promise<void> {
  const file = await open(path, "wx");
  try {
    await file.writeFile(data);
    await file.sync();
  } finally {
    await file.close();
  }
}
