// One read-only file system over many sources. Each source opens as one or more `Layer`s (a folder, an archive, or
// files in memory), and a path is read from the last layer that has it. An archive is read in pieces through a
// `ByteSource`, so a pk3 on a server costs only the ranges that are used. Only opening a URL or a path differs between
// a page (open-files.ts) and Node.
import { GuffError } from "../../core/errors.js";
import { Scope } from "../../core/scope.js";
import { closestName } from "../../core/suggest.js";
import { decodeText } from "../../core/text.js";
import { checkTextSize, type Bytes, type Layer } from "./layer.js";
import { isInside, normalizePath, tidyPath } from "./paths.js";
import { droppedFolderOf, openBlob, openDroppedFolder, openRecord } from "./sources.js";
import type { Files, FileSource } from "./types.js";

/**
 * Keeps a thousand reads at once from using up file handles or a browser's requests. It has room for all of a game's shader
 * scripts, since reads that must wait their turn are not joined into one request.
 */
const READS_AT_ONCE = 128;
const SOURCES_NAMED = 4;

/** Opens a URL or a path: the one part that differs between a page and Node. */
export type OpenLocation = (location: string | URL, signal: AbortSignal) => Promise<Layer[]>;

export async function openFileSystem(sources: readonly FileSource[], openLocation: OpenLocation): Promise<Files> {
  const files = new FileSystem(openLocation);
  await files.mount(sources);
  return files;
}

class FileSystem implements Files {
  readonly #openLocation: OpenLocation;
  readonly #scope = new Scope();
  /** The strongest first. */
  #layers: readonly Layer[] = [];
  #lastMount: Promise<unknown> = Promise.resolve();
  #reading = 0;
  readonly #waiting: (() => void)[] = [];

  constructor(openLocation: OpenLocation) {
    this.#openLocation = openLocation;
  }

  get sources(): readonly string[] {
    return this.#layers.map((layer) => layer.name).reverse();
  }

  async read(path: string): Promise<Bytes> {
    const tidy = this.#checkPath(path);
    if (!isInside(tidy)) throw new GuffError("bad-path", `"${path}" is not a path below the root.`);
    const key = normalizePath(tidy);
    return this.#inTurn(path, async () => {
      for (const layer of this.#layers) {
        const reading = layer.read(tidy, key);
        const bytes = reading && (await reading);
        if (bytes) return bytes;
      }
      throw this.#notFound(path, key);
    });
  }

  async text(path: string): Promise<string> {
    const bytes = await this.read(path);
    checkTextSize(bytes.length, path);
    return decodeText(bytes, path);
  }

  async exists(path: string): Promise<boolean> {
    const tidy = this.#checkPath(path);
    if (!isInside(tidy)) return false;
    const key = normalizePath(tidy);
    if (this.#layers.some((layer) => layer.listed.has(key))) return true;
    for (const layer of this.#layers) {
      const answer = layer.exists(tidy, key);
      if (answer !== false && (await answer)) return true;
    }
    return false;
  }

  async url(path: string): Promise<URL | undefined> {
    const tidy = this.#checkPath(path);
    if (!isInside(tidy)) return undefined;
    const key = normalizePath(tidy);
    for (const layer of this.#layers) {
      if (!(await layer.exists(tidy, key))) continue;
      const url = layer.url?.(key);
      return url && new URL(url);
    }
    return undefined;
  }

  list(folder = "", extension = ""): string[] {
    const root = normalizePath(folder);
    const start = root && `${root}/`;
    const end = extension.toLowerCase();
    const paths = new Set<string>();
    for (const layer of this.#layers) {
      for (const path of layer.listed) if (path.startsWith(start) && path.endsWith(end)) paths.add(path);
    }
    return [...paths].sort();
  }

  origins(path: string): string[] {
    const key = normalizePath(path);
    return this.#layers.filter((layer) => layer.listed.has(key)).map((layer) => layer.name);
  }

  async mount(sources: readonly FileSource[]): Promise<void> {
    this.#checkOpen("more sources");
    if (typeof sources !== "object" || sources === null || !(Symbol.iterator in sources)) {
      throw new GuffError("bad-source", "The sources must be an array, even if there is only one.");
    }
    // Copied now, since a page's list of dropped files empties when its event ends.
    const copy = [...sources];
    // Mounts take effect in the order of the calls, however long each takes.
    const mounting = this.#lastMount.then(() => this.#mount(copy));
    this.#lastMount = mounting.catch(() => {});
    await mounting;
  }

  dispose(): void {
    this.#layers = [];
    this.#scope.dispose();
  }

  [Symbol.dispose](): void {
    this.dispose();
  }

  async #mount(sources: readonly FileSource[]): Promise<void> {
    const scope = this.#scope.child();
    try {
      const opened = await Promise.all(groupDropped(sources).map((group) => this.#open(group, scope.child().signal)));
      this.#checkOpen("more sources");
      for (const layer of opened.flat()) this.#layers = [this.#uniquelyNamed(layer), ...this.#layers];
    } catch (error) {
      scope.dispose();
      throw error;
    }
  }

  /** Two folders may each hold a pak0.pk3, and `origins` must tell them apart. */
  #uniquelyNamed(layer: Layer): Layer {
    const taken = new Set(this.sources);
    let name = layer.name;
    for (let copy = 2; taken.has(name); copy++) name = `${layer.name} (${copy})`;
    const { listed, url } = layer;
    return {
      name,
      listed,
      url,
      exists: (path, key) => layer.exists(path, key),
      read: (path, key) => layer.read(path, key),
    };
  }

  async #open(group: readonly FileSource[], signal: AbortSignal): Promise<Layer[]> {
    const [source] = group;
    const folder = droppedFolderOf(source);
    if (folder !== undefined) return openDroppedFolder(folder, group as File[]);
    if (typeof source === "string" || source instanceof URL) return this.#openLocation(source, signal);
    if (source instanceof Blob) return openBlob(source);

    const kind = Object.prototype.toString.call(source).slice("[object ".length, -1);
    if (kind === "Object" || kind === "Module") return openRecord(source);
    const advice = "Give a URL, a path, a File, a Blob, or an object of files by path.";
    throw new GuffError("bad-source", `A value of type ${kind} is not a source of files. ${advice}`);
  }

  async #inTurn(path: string, read: () => Promise<Bytes>): Promise<Bytes> {
    if (this.#reading < READS_AT_ONCE) this.#reading++;
    else await new Promise<void>((resolve) => this.#waiting.push(resolve));
    try {
      this.#checkOpen(`"${path}"`);
      const bytes = await read();
      this.#checkOpen(`"${path}"`);
      return bytes;
    } finally {
      const next = this.#waiting.shift();
      if (next) next();
      else this.#reading--;
    }
  }

  #checkPath(path: string): string {
    if (typeof path !== "string") throw new GuffError("bad-path", `A path must be a string, not ${typeof path}.`);
    this.#checkOpen(`"${path}"`);
    return tidyPath(path);
  }

  #checkOpen(wanted: string): void {
    if (this.#scope.disposed) throw new GuffError("disposed", `Cannot open ${wanted}: the files are disposed.`);
  }

  #notFound(path: string, key: string): GuffError {
    const { sources } = this;
    const place = sources.length > SOURCES_NAMED ? `any of ${sources.length} sources` : sources.join(", ");
    const folder = key.slice(0, key.lastIndexOf("/") + 1);
    const neighbours = this.list(folder).map((other) => other.slice(folder.length));
    const nearest = closestName(key.slice(folder.length), neighbours);
    const hint = nearest === undefined ? "" : ` Did you mean "${folder}${nearest}"?`;
    const where = sources.length === 0 ? ": no source is mounted" : ` in ${place}`;
    return new GuffError("file-not-found", `"${path}" was not found${where}.${hint}`);
  }
}

/** Gathers the files of each dropped folder where its first one stands. Any other source is a group of one. */
function groupDropped(sources: readonly FileSource[]): FileSource[][] {
  const groups = new Map<string | number, FileSource[]>();
  for (const [index, source] of sources.entries()) {
    const key = droppedFolderOf(source) ?? index;
    const group = groups.get(key) ?? [];
    group.push(source);
    groups.set(key, group);
  }
  return [...groups.values()];
}
