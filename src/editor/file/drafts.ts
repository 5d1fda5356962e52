/** What a graph and its layout were on disk. */
export interface Versions {
  readonly graph: string;
  readonly layout: string;
}

/** Work that has not been saved. */
export interface Draft {
  /** As JSON. Absent when only positions differ, so that a newer graph on disk still shows. */
  readonly graph?: string;
  readonly layout: string;
  readonly versions: Versions;
}

export type DraftStorage = Pick<Storage, "getItem" | "setItem" | "removeItem">;

/** A project's unsaved work, by the path of its file. A graph that has no file yet has no path. */
export class Drafts {
  readonly #storage: DraftStorage | undefined;
  readonly #project: string;

  constructor(storage: DraftStorage | undefined, project: string) {
    this.#storage = storage;
    this.#project = project;
  }

  get(path: string | undefined): Draft | undefined {
    const text = this.#storage?.getItem(this.#keyOf(path));
    return text ? (JSON.parse(text) as Draft) : undefined;
  }

  /** Tells whether there was room for it. */
  keep(path: string | undefined, draft: Draft): boolean {
    try {
      this.#storage?.setItem(this.#keyOf(path), JSON.stringify(draft));
      return this.#storage !== undefined;
    } catch {
      return false;
    }
  }

  discard(path: string | undefined): void {
    this.#storage?.removeItem(this.#keyOf(path));
  }

  #keyOf(path: string | undefined): string {
    return `guff-draft:${JSON.stringify([this.#project, path ?? null])}`;
  }
}
