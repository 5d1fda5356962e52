import { existsSync } from "node:fs";
import { readFile, stat } from "node:fs/promises";
import { basename, join, resolve } from "node:path";
import { stripVTControlCharacters } from "node:util";
import { zipSync, type Zippable } from "fflate";
import type { Logger } from "vite";
import { GuffError, messageOf } from "../../core/errors.js";
import { listFolder } from "../list-folder.js";
import { writeAtomic } from "../write-atomic.js";
import { importVite } from "./import-vite.js";
import type { ProjectFolder } from "./project-folder.js";

export interface Site {
  readonly folder: string;
  readonly paths: readonly string[];
  readonly size: number;
}

// So that the same site gives the same zip.
const FILE_DATE = new Date(2000, 0, 1);

/** Runs Vite's build with the project's own settings. `tell` takes the plugin's news. */
export async function buildSite({ root }: ProjectFolder, tell: (message: string) => void): Promise<Site> {
  const vite = await importVite();
  const quiet = vite.createLogger("warn");
  // The failure is thrown too, and is reported once.
  const customLogger: Logger = { ...quiet, info: (message) => tell(message.trim()), error: () => {} };
  let folder: string;
  try {
    const builder = await vite.createBuilder({ root, logLevel: "warn", customLogger });
    if (!builder.config.plugins.some(({ name }) => name === "guff:ship-assets")) {
      throw new Error('vite.config.ts needs "plugins: [guff()]", from "guff/vite".');
    }
    await builder.buildApp();
    folder = resolve(root, builder.config.build.outDir);
  } catch (cause) {
    throw new GuffError("build-failed", `The build failed: ${firstCause(cause)}`, { cause });
  }
  const paths = existsSync(folder) ? await listFolder(folder) : [];
  const sizes = await Promise.all(paths.map(async (path) => (await stat(join(folder, path))).size));
  return { folder, paths, size: sizes.reduce((sum, size) => sum + size, 0) };
}

export async function zipSite({ root }: ProjectFolder, site: Site): Promise<{ path: string; size: number }> {
  const entries: Zippable = {};
  for (const path of site.paths) entries[path] = await readFile(join(site.folder, path));
  const bytes = zipSync(entries, { level: 9, mtime: FILE_DATE });
  const path = join(root, `${basename(root)}.zip`);
  await writeAtomic(path, bytes);
  return { path, size: bytes.length };
}

/** The bundler gathers its errors under a heading that only counts them. */
export function firstCause(error: unknown): string {
  const [first = error] = (error as { errors?: unknown[] }).errors ?? [];
  return stripVTControlCharacters(messageOf(first));
}
