import { open, stat } from "node:fs/promises";
import { GuffError, messageOf } from "../core/errors.js";
import type { Bytes, ByteSource } from "../toolkit/files/layer.js";

/** A file on a disk. It is open only during each read, so there is no handle to forget. */
export async function openDiskFile(path: string, label: string): Promise<ByteSource> {
  const fail = (error: unknown): never => {
    throw diskError(label, error);
  };
  const { size } = await stat(path).catch(fail);

  async function read(offset: number, length: number): Promise<Bytes> {
    const handle = await open(path);
    try {
      if ((await handle.stat()).size !== size) throw changed(label);
      const bytes = new Uint8Array(length);
      for (let filled = 0; filled < length;) {
        const { bytesRead } = await handle.read(bytes, filled, length - filled, offset + filled);
        if (bytesRead === 0) throw changed(label);
        filled += bytesRead;
      }
      return bytes;
    } finally {
      await handle.close();
    }
  }

  return { size, read: (offset, length) => read(offset, length).catch(fail) };
}

export function diskError(label: string, cause: unknown): GuffError {
  if (cause instanceof GuffError) return cause;
  const { code } = cause as NodeJS.ErrnoException;
  if (code === "ENOENT" || code === "ENOTDIR") return new GuffError("file-not-found", `${label} does not exist.`);
  const reason = code === "EACCES" || code === "EPERM" ? "permission is denied" : messageOf(cause);
  return new GuffError("read-failed", `${label} cannot be read: ${reason}.`, { cause });
}

function changed(label: string): GuffError {
  return new GuffError("file-changed", `${label} has changed since it was opened. Open it again.`);
}
