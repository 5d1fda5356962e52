import { haveSameBytes } from "../core/bytes.js";
import { GuffError } from "../core/errors.js";
import { describeChoices } from "../core/suggest.js";
import type { Files } from "../toolkit/files/types.js";
import type { Level, LevelKind } from "./level.js";

/** The development server and `guff play` set this global on their pages, whose levels are swapped as maps are saved. */
export const SWAPS_LEVELS = Symbol.for("guff:swaps-levels");

/** A level, with the kind that read it and can draw it. */
export interface OpenLevel {
  readonly level: Level;
  readonly kind: LevelKind;
}

interface Reading {
  readonly kind: LevelKind;
  readonly bytes: Uint8Array;
  readonly level: Promise<Level>;
}

/** The last reading of each file. A level keeps its reading alive, so one that nobody plays is freed. */
const readings = new WeakMap<Files, Map<string, WeakRef<Reading>>>();
const keptAlive = new WeakMap<Level, Reading>();

/** Reads a level by its path or name. While its bytes stay the same, all who open it get the same `Level`. */
export async function openLevel(files: Files, name: string, kinds: readonly LevelKind[]): Promise<OpenLevel> {
  const extensions = kinds.flatMap((kind) => kind.extensions);
  const path = await findLevel(files, name, extensions);
  // A file of no known extension goes to the last kind, whose reader says what is wrong with it.
  const kind = kinds.find((each) => extensionOf(path, each.extensions)) ?? kinds.at(-1)!;
  const bytes = await readLevelFile(files, path, kind.expand);

  const byPath = readings.get(files) ?? new Map<string, WeakRef<Reading>>();
  readings.set(files, byPath);
  let reading = byPath.get(path)?.deref();
  if (reading?.kind !== kind || !haveSameBytes(reading.bytes, bytes) || (await hasNewSideFiles(reading, files))) {
    reading = { kind, bytes, level: Promise.resolve(kind.read({ path, bytes, files })) };
    byPath.set(path, new WeakRef(reading));
  }
  try {
    const level = await reading.level;
    keptAlive.set(level, reading);
    return { level, kind };
  } catch (error) {
    // The cause may pass, as a download that failed does.
    byPath.delete(path);
    throw error;
  }
}

/** Where a build ships the compact copy of a level. The number is the format's version. */
export function compactPathOf(path: string): string {
  return `${path}.compact1`;
}

/** @internal Reads the compact copy if there is one, unless a stronger source has replaced the level. */
export async function readLevelFile(files: Files, path: string, expand: LevelKind["expand"]): Promise<Uint8Array> {
  const compact = compactPathOf(path);
  const [origin] = files.origins(compact);
  if (!expand || origin === undefined || origin !== files.origins(path)[0]) return files.read(path);
  return expand(await files.read(compact), compact);
}

async function hasNewSideFiles(reading: Reading, files: Files): Promise<boolean> {
  const level = await reading.level.catch(() => undefined);
  for (const [path, bytes] of level?.sideFiles ?? []) {
    if (!(await files.exists(path)) || !haveSameBytes(bytes, await files.read(path))) return true;
  }
  return false;
}

/** The path that a level's name or path means. A name with no extension is tried with each, the last first. */
export async function findLevel(files: Files, name: string, extensions: readonly string[]): Promise<string> {
  if (typeof name !== "string") {
    throw new GuffError("bad-argument", `A level needs a map's path, such as "maps/one.bsp", not ${String(name)}.`);
  }
  const stem = stemOf(name, extensions);
  const given = extensionOf(name, extensions);
  const usual = (given ? [given] : extensions.toReversed()).map((extension) => `maps/${stem}${extension}`);
  // A name comes first as a map: a folder on the web answers for any path, if only with an error page.
  for (const candidate of /[\\/]/.test(name) ? [name, ...usual] : [...usual, name]) {
    if (await files.exists(candidate)) return candidate;
  }
  const names = extensions
    .flatMap((extension) => files.list("maps", extension))
    .map((path) => stemOf(path, extensions));
  const choices = names.length > 0 ? describeChoices(stem, names) : "The sources list no maps.";
  throw new GuffError("file-not-found", `There is no map "${name}". ${choices}`);
}

function extensionOf(path: string, extensions: readonly string[]): string | undefined {
  return extensions.find((extension) => path.toLowerCase().endsWith(extension));
}

function stemOf(path: string, extensions: readonly string[]): string {
  const end = path.length - (extensionOf(path, extensions)?.length ?? 0);
  return path.slice(0, end).replace(/^maps[\\/]/i, "");
}
