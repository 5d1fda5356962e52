import { ANY_VERSION, type ProjectFiles } from "../file/project-files.js";

/** The files beside a project's maps, by their paths under `assets`. It writes over none that it has not seen. */
export class MapFiles {
  readonly #files: ProjectFiles;
  readonly #assets: string;
  readonly #versions = new Map<string, string>();
  #last: Promise<unknown> = Promise.resolve();

  constructor(files: ProjectFiles, assets: string) {
    this.#files = files;
    this.#assets = assets;
  }

  read(path: string): Promise<Uint8Array | undefined> {
    return this.#inTurn(async () => {
      const { bytes, version } = await this.#files.read(this.#assets + path);
      this.#versions.set(path, version);
      return bytes;
    });
  }

  /** With `overwrite`, it does not matter what is on disk. */
  write(path: string, content: Uint8Array | string, { overwrite = false } = {}): Promise<void> {
    return this.#inTurn(async () => {
      const expected = overwrite ? ANY_VERSION : (this.#versions.get(path) ?? "");
      this.#versions.set(path, await this.#files.write(this.#assets + path, content, expected));
    });
  }

  /** Whether the file on disk is other than it was last read or written here. */
  hasChanged(path: string): Promise<boolean> {
    return this.#inTurn(async () => (await this.#files.read(this.#assets + path)).version !== this.#versions.get(path));
  }

  #inTurn<Result>(work: () => Promise<Result>): Promise<Result> {
    const result = this.#last.then(work);
    this.#last = result.catch(() => {});
    return result;
  }
}
