/** One read-only file system over many sources. Paths match in any letter case, with either slash. */
export interface Files extends Disposable {
  /** Rejects with the code `file-not-found` if no source has the file. */
  read(path: string): Promise<Uint8Array<ArrayBuffer>>;
  /** Reads UTF-8, UTF-16 with a byte order mark, or Latin-1. */
  text(path: string): Promise<string>;
  exists(path: string): Promise<boolean>;
  /** Where a server offers the file as it is, for streaming. Undefined if it is packed, local or missing. */
  url(path: string): Promise<URL | undefined>;
  /** The sorted, lower-case paths under a folder, at any depth. `extension` has its dot: `list("maps", ".bsp")`. */
  list(folder?: string, extension?: string): string[];
  /** The names of the archives and folders that hold a listed file, the winning one first. */
  origins(path: string): string[];
  /** The names of the mounted archives and folders, from the weakest to the strongest. */
  readonly sources: readonly string[];
  /** Adds sources that win over the present ones. If one fails to open, none is added. */
  mount(sources: readonly FileSource[]): Promise<void>;
  dispose(): void;
}

/** A URL (in Node, a path) of a folder, pk3 or single file; a dropped file; or files in memory, by path. */
export type FileSource = string | URL | Blob | Readonly<Record<string, Uint8Array | string>>;
