import { readFile, stat } from "node:fs/promises";
import { basename, join, resolve } from "node:path";
import { GuffError } from "../core/errors.js";
import { LISTING } from "../toolkit/files/url-source.js";
import { diskError } from "./disk-file.js";
import { isHidden, isMountedPk3 } from "./game-files.js";
import { listFolder } from "./list-folder.js";
import { PublicArchives } from "./public-archive.js";
import { type Content, DATA, jsonContent } from "./send-content.js";
import { ServedFiles } from "./served-files.js";

/** The path of a folder or file, or files in memory, by path. */
export type ServedSource = string | Readonly<Record<string, Uint8Array | string>>;

/**
 * A branch of the server's addresses. Requests are only ever looked up among names listed beforehand, so no spelling
 * of a path can reach anything else on the disk.
 */
export interface Mount {
  /** Unescaped. A folder's ends in a slash. */
  readonly prefix: string;
  find(rest: string): Content | undefined | Promise<Content | undefined>;
}

/** Gives each source its branch, under `/sources/`. They are other people's data: a page in one must not run as ours. */
export function mountSources(sources: readonly ServedSource[]): Promise<Mount[]> {
  const served = new ServedFiles(sources);
  return Promise.all(sources.map((source, index) => mountSource(source, `/sources/${index}/`, served)));
}

async function mountSource(source: ServedSource, under: string, served: ServedFiles): Promise<Mount> {
  if (typeof source !== "string") return mountMemory(source, `${under}memory/`);
  const info = await stat(source).catch((error: unknown) => {
    throw diskError(source, error);
  });
  const path = resolve(source);
  // The page tells a source's kind, and a loose map's name, from the end of its URL.
  const prefix = under + (basename(path) || "root");
  if (info.isDirectory()) return mountFolder(path, `${prefix}/`, served);
  if (!info.isFile()) throw new GuffError("bad-source", `${source} is neither a file nor a folder.`);
  const archives = new PublicArchives();
  return { prefix, find: (rest) => (rest === "" ? archives.contentOf(path) : undefined) };
}

function mountFolder(folder: string, prefix: string, served: ServedFiles): Mount {
  let listed: Set<string> | undefined;
  const archives = new PublicArchives();
  return {
    prefix,
    async find(rest) {
      // Listed anew, so that reloading the page shows a mapper's new files.
      if (rest === LISTING || !listed) listed = new Set(await served.list(folder));
      if (rest === LISTING) return jsonContent([...listed]);
      if (!listed.has(rest)) return undefined;
      const file = join(folder, rest);
      return isMountedPk3(rest) ? archives.contentOf(file) : { type: DATA, file };
    },
  };
}

function mountMemory(files: Exclude<ServedSource, string>, prefix: string): Mount {
  return {
    prefix,
    find(rest) {
      if (rest === LISTING) return jsonContent(Object.keys(files));
      if (!Object.hasOwn(files, rest)) return undefined;
      const file = files[rest];
      return { type: DATA, bytes: typeof file === "string" ? Buffer.from(file) : file };
    },
  };
}

/** Serves built pages: `home` at "/", and NAME/index.html at "/NAME/". Each gains `head` before its scripts. */
export async function mountPages(folder: string, home: string, head?: string): Promise<Mount> {
  let listed = await visibleFiles(folder).catch((cause: unknown) => {
    throw new GuffError("pages-missing", `The pages are missing from ${folder}. Run "npm run build".`, { cause });
  });
  return {
    prefix: "/",
    async find(rest) {
      const path = rest === "" ? home : rest.replace(/\/$/, "/index.html");
      // A rebuild renames the scripts.
      if (!listed.has(path)) listed = await visibleFiles(folder);
      if (!listed.has(path)) return undefined;
      const file = join(folder, path);
      if (head === undefined || !path.endsWith(".html")) return { file };
      const page = (await readFile(file, "utf8")).replace(/<\/head>|<script\b/i, (next) => head + next);
      return { type: "text/html; charset=utf-8", bytes: Buffer.from(page) };
    },
  };
}

async function visibleFiles(folder: string): Promise<Set<string>> {
  const paths = await listFolder(folder);
  return new Set(paths.filter((path) => !isHidden(path)));
}
