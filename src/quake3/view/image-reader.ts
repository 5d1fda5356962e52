import { isDownloadFailure, messageOf, type Warning } from "../../core/errors.js";
import { normalizePath } from "../../toolkit/files/paths.js";
import type { Files } from "../../toolkit/files/types.js";
import { ImageWorkers } from "../../toolkit/graphics/image-workers.js";
import { type DecodedImage, findImage, withoutImageExtension } from "../../toolkit/graphics/images.js";
import { SURFACE_MAP_KINDS, type SurfaceMapKind, surfaceMapNames } from "../formats/surface-maps.js";
import { blankImage } from "./pixels.js";

/** Enough to keep the network and the browser's decoders busy, and few enough that an abort stops the rest. */
const PARALLEL_READS = 8;

export type SurfaceMaps = Partial<Record<SurfaceMapKind, DecodedImage>>;

/** Finds and decodes a level's images, each file once, and turns broken files into warnings. */
export class ImageReader {
  readonly #files: Files;
  readonly #warnings: Warning[];
  readonly #workers: ImageWorkers;
  readonly #images = new Map<string, Promise<DecodedImage | undefined>>();
  /** The listed files, without the extensions of images. */
  #listed: Set<string> | undefined;

  constructor(files: Files, warnings: Warning[], workers = new ImageWorkers()) {
    this.#files = files;
    this.#warnings = warnings;
    this.#workers = workers;
  }

  /** The path of the first name that has a file. */
  async find(names: readonly string[]): Promise<string | undefined> {
    for (const name of names) {
      const path = await findImage(this.#files, name).catch((error: unknown) => {
        // Some servers answer with an error for a file that they lack. A stall would cost its wait for every name.
        if (isDownloadFailure(error) && error.code === "download-stalled") throw error;
        return undefined;
      });
      if (path !== undefined) return path;
    }
    return undefined;
  }

  /** Undefined if the file is broken. A failed download rejects, since another try may bring it. */
  read(path: string): Promise<DecodedImage | undefined> {
    const key = path.toLowerCase();
    const image = this.#images.get(key) ?? this.#decode(path);
    this.#images.set(key, image);
    image.catch(() => this.#images.delete(key));
    return image;
  }

  /** Lets go of the images that it has given. */
  forget(): void {
    this.#images.clear();
  }

  /** A reader with the same files and warnings, which downloads no image. */
  findingOnly(): ImageReader {
    return new FindingImageReader(this.#files, this.#warnings);
  }

  /** The images that can be had, by the names asked for. Each of the others is a warning. */
  async readNamed(names: readonly string[]): Promise<Map<string, DecodedImage>> {
    const images = new Map<string, DecodedImage>();
    const readOne = async (name: string): Promise<void> => {
      const path = await this.find([name]);
      if (path === undefined) return this.warnMissing(name);
      const image = await this.read(path);
      if (image) images.set(name, image);
    };
    await Promise.all(names.map(readOne));
    return images;
  }

  /** The maps beside a texture, if it has any. Only listed files count, as asking a server for each name would slow every load. */
  async readMaps(texture: string): Promise<SurfaceMaps | undefined> {
    const listed = (this.#listed ??= new Set(this.#files.list().map(withoutImageExtension)));
    let maps: SurfaceMaps | undefined;
    for (const kind of SURFACE_MAP_KINDS) {
      const path = await this.find(surfaceMapNames(normalizePath(texture), kind).filter((name) => listed.has(name)));
      const image = path === undefined ? undefined : await this.read(path);
      if (image) maps = { ...maps, [kind]: image };
    }
    return maps;
  }

  warnMissing(name: string): void {
    this.warn("missing-texture", `No image was found for "${name}".`);
  }

  warn(code: string, message: string): void {
    if (!this.#warnings.some((warning) => warning.message === message)) this.#warnings.push({ code, message });
  }

  async #decode(path: string): Promise<DecodedImage | undefined> {
    try {
      return await this.#workers.decode(await this.#files.read(path), path);
    } catch (error) {
      if (isDownloadFailure(error)) throw error;
      this.warn("broken-texture", `Cannot use the image "${path}": ${messageOf(error)}`);
      return undefined;
    }
  }
}

/** Gives what `read` makes of some files, unless the view before has it. */
export type KeepRead = <Value>(paths: readonly string[], read: () => Promise<Value>) => Promise<Value>;

/** Takes the images that the view before has decoded. */
export class KeptImageReader extends ImageReader {
  readonly #keep: KeepRead;

  constructor(files: Files, warnings: Warning[], workers: ImageWorkers, keep: KeepRead) {
    super(files, warnings, workers);
    this.#keep = keep;
  }

  override async read(path: string): Promise<DecodedImage | undefined> {
    const kept = await this.#keep([path], () => super.read(path)).catch(() => undefined);
    // A broken image is read again for its warning, and a failed download for another try.
    return kept ?? super.read(path);
  }
}

/** Gives a blank image for each file that there is. */
class FindingImageReader extends ImageReader {
  readonly #blank = blankImage(0);

  override async read(): Promise<DecodedImage> {
    return this.#blank;
  }
}

/** Gives a blank image for any name, at once. */
export class BlankImageReader extends FindingImageReader {
  override async find(names: readonly string[]): Promise<string | undefined> {
    return names.at(0);
  }
}

export interface ReadOptions {
  signal?: AbortSignal;
  onProgress?: (fraction: number) => void;
}

/** Runs jobs in their order, a few at a time. */
export async function runReads(jobs: (() => Promise<void>)[], { signal, onProgress }: ReadOptions = {}): Promise<void> {
  const waiting = jobs.values();
  let done = 0;
  const work = async (): Promise<void> => {
    signal?.throwIfAborted();
    for (const job of waiting) {
      await job();
      signal?.throwIfAborted();
      onProgress?.(++done / jobs.length);
    }
  };
  await Promise.all(Array.from({ length: PARALLEL_READS }, work));
}
