import { zipSync } from "fflate";

type Contents = Record<string, string | Uint8Array>;

export function zip(files: Contents, level: 0 | 6 = 6): Uint8Array<ArrayBuffer> {
  const encode = (content: string | Uint8Array) =>
    typeof content === "string" ? new TextEncoder().encode(content) : content;
  const entries = Object.entries(files).map(([path, content]) => [path, encode(content)]);
  return new Uint8Array(zipSync(Object.fromEntries(entries), { level, mtime: "2020-01-01" }));
}

/** Bytes that do not compress. */
export function noise(length: number): Uint8Array<ArrayBuffer> {
  let state = 1;
  return new Uint8Array(length).map(() => (state = (state * 48271) % 0x7fffffff) >> 8);
}

/** A view of an archive's first directory record, for damaging it. */
export function firstRecord(archive: Uint8Array<ArrayBuffer>): DataView {
  return new DataView(archive.buffer, new DataView(archive.buffer).getUint32(archive.length - 6, true));
}

/** Matches a GuffError by its code and a piece of its message. */
export function failure(code: string, words = ""): (error: unknown) => boolean {
  return (error) => error instanceof Error && "code" in error && error.code === code && error.message.includes(words);
}
