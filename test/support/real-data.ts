import { execFileSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";

// Everything here throws when the data is missing, so that no test of it can pass by skipping.

/** A path in the folder of reference answers, samples and tools: `GUFF_SHARED`, or `shared` beside the checkout. */
export function sharedPath(...parts: string[]): string {
  const root = process.env.GUFF_SHARED ?? fileURLToPath(new URL("../../../shared", import.meta.url));
  const path = join(root, ...parts);
  if (!existsSync(path)) throw new Error(`${path} is missing. Set GUFF_SHARED to the folder that holds reference/.`);
  return path;
}

/** The folder of OpenArena's pk3 files: `GUFF_OPENARENA`, or where Debian puts them. */
export function openArenaFolder(): string {
  const folder = process.env.GUFF_OPENARENA ?? debianFolder();
  if (folder && existsSync(join(folder, "pak0.pk3"))) return folder;
  throw new Error(
    "OpenArena is missing. Run shared/tools/install-test-data, or set GUFF_OPENARENA to its baseoa folder.",
  );
}

function debianFolder(): string | undefined {
  try {
    const listing = execFileSync("dpkg", ["-L", "openarena-data"], { encoding: "utf8", stdio: "pipe" });
    const archive = listing.split("\n").find((line) => line.endsWith("baseoa/pak0.pk3"));
    return archive && dirname(archive);
  } catch {
    return undefined;
  }
}

export function referenceJson<T>(name: string): T {
  return JSON.parse(readFileSync(sharedPath("reference", name), "utf8")) as T;
}

export function referenceLines<T>(name: string): T[] {
  const lines = readFileSync(sharedPath("reference", name), "utf8").trim().split("\n");
  return lines.map((line) => JSON.parse(line) as T);
}

export function referenceMapNames(): string[] {
  return Object.keys(referenceJson<{ maps: object }>("maps.json").maps);
}
