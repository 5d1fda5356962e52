/**
 * Keeps what a system's `prepare` takes long to make. `bake` looks among the game's files, where `guff build` puts such
 * things, then in a cache, and makes it only if neither has it. Each file opens with a line that holds its key.
 */
import { checkOptions } from "../../core/checks.js";
import { Hasher } from "../../core/hasher.js";
import type { Level } from "../../level/level.js";
import type { Files } from "../../toolkit/files/types.js";

/** For `bake`. */
export interface BakeRequest {
  /** Tells it from all else that is baked for the level, and from its own variants: any plain data. */
  readonly name: string;
  readonly variant?: unknown;
  /** Raise it whenever `make` would give other bytes for the same level. */
  readonly version: number;
  make(): Uint8Array | Promise<Uint8Array>;
}

/** Where baked files are kept between runs, by their paths. It may lose them. */
export interface BakeCache {
  read(path: string): Promise<Uint8Array | undefined>;
  write(path: string, bytes: Uint8Array<ArrayBuffer>): Promise<void>;
}

/** Tools give a project's files a cache on disk. Other files have the browser's, or none. */
export const bakeCaches = /* @__PURE__ */ new WeakMap<Files, BakeCache>();

/** Gives the bytes that `make` gives for a level: from the built game, from a cache, or else made now. */
export async function bake(level: Level, files: Files, request: BakeRequest): Promise<Uint8Array> {
  checkOptions(request, ["name", "variant", "version", "make"], "bake");
  const path = `baked/${level.path}.${request.name}-${digestOf(request.variant).slice(0, 8)}.bin`.toLowerCase();
  const keyOf = (bytes: Uint8Array): string =>
    `${digestOf([level.hash, request.version, request.variant, checksumOf(bytes)])}\n`;
  const keyLength = keyOf(new Uint8Array()).length;
  const contentOf = (file: Uint8Array | undefined): Uint8Array | undefined => {
    const content = file?.subarray(keyLength);
    return content && new TextDecoder().decode(file!.subarray(0, keyLength)) === keyOf(content) ? content : undefined;
  };

  // A file that is missing, stale or damaged only costs time.
  const isListed = files.list("baked").includes(path);
  const cache = bakeCaches.get(files) ?? browserCache();
  const found =
    contentOf(isListed ? await files.read(path).catch(() => undefined) : undefined) ??
    contentOf(await cache?.read(path).catch(() => undefined));
  if (found) return found;

  const bytes = await request.make();
  const file = new Uint8Array(keyLength + bytes.length);
  file.set(new TextEncoder().encode(keyOf(bytes)));
  file.set(bytes, keyLength);
  await cache?.write(path, file).catch(() => undefined);
  return bytes;
}

function digestOf(data: unknown): string {
  const hasher = new Hasher();
  hasher.data(data);
  return hasher.digest();
}

function checksumOf(bytes: Uint8Array): string {
  const hasher = new Hasher();
  for (let index = 0; index < bytes.length; index++) hasher.word(bytes[index]);
  return hasher.digest();
}

/** Browsers offer it only to pages that come over HTTPS or from the same computer. */
function browserCache(): BakeCache | undefined {
  if (!("caches" in globalThis)) return undefined;
  const open = async (): Promise<Cache> => caches.open("guff-baked");
  return {
    async read(path) {
      const response = await (await open()).match(encodeURIComponent(path));
      return response && new Uint8Array(await response.arrayBuffer());
    },
    write: async (path, bytes) => (await open()).put(encodeURIComponent(path), new Response(bytes)),
  };
}
