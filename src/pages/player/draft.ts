import type { Scope } from "guff";
import { type Files, openFiles } from "guff/quake3";
import type { DraftStatus } from "../../node/draft-status.js";
import { DraftPanel } from "./draft-panel.js";

// A held connection would do too, but a browser allows six to a server, and old tabs would use them up.
const POLL_MILLISECONDS = 150;
const RETRY_MILLISECONDS = 1000;

/** With `isRelit`, the level differs from the last one in its light alone. */
type Show = (files: Files, isRelit: boolean) => Promise<void>;

/** Follows the level that `guff play` watches, and shows what is wrong with it. */
export class Draft {
  readonly #sources: readonly string[];
  readonly #panel = new DraftPanel();
  #status: DraftStatus | undefined;
  #nextStatus: Promise<void>;
  /** Why the page could not load a build that the compiler was content with. */
  #failure: { version: string | undefined; error: string } | undefined;

  constructor({ sources }: { sources: readonly string[] }) {
    this.#sources = sources;
    document.body.append(this.#panel.element);
    this.#nextStatus = this.#poll(0);
  }

  /** The level's path among the sources. */
  get path(): string | undefined {
    return this.#status?.path;
  }

  /** Resolves once there is a level to play. */
  async ready(): Promise<void> {
    while (this.#status?.version === undefined) await this.#nextStatus;
  }

  /** Shows the present build, and then each new one for as long as the scope lives. */
  async follow(scope: Scope, show: Show): Promise<void> {
    let { version, isLit } = this.#status ?? {};
    let shown = await this.#load(scope, (files) => show(files, false));

    const keepUp = async (): Promise<void> => {
      for (; !scope.disposed; await this.#nextStatus) {
        if (this.#status?.version === undefined) continue;
        const isRelit = this.#status.version === version;
        if (isRelit && this.#status.isLit === isLit) continue;
        ({ version, isLit } = this.#status);
        try {
          const previous = shown;
          shown = await this.#load(scope, (files) => show(files, isRelit));
          previous.dispose();
        } catch (error) {
          if (!scope.disposed)
            this.#failure = { version, error: error instanceof Error ? error.message : String(error) };
        }
      }
    };
    void keepUp();
  }

  /** Returns the scope that owns the build. The sources are opened anew, for textures that came with the save. */
  async #load(parent: Scope, show: (files: Files) => Promise<void>): Promise<Scope> {
    const scope = parent.child();
    try {
      await show(await scope.adopt(openFiles(this.#sources)));
      return scope;
    } catch (error) {
      scope.dispose();
      throw error;
    }
  }

  async #poll(delay: number): Promise<void> {
    await new Promise((resolve) => setTimeout(resolve, delay));
    const status = await fetchStatus();
    this.#nextStatus = this.#poll(status ? POLL_MILLISECONDS : RETRY_MILLISECONDS);
    if (!status) {
      this.#panel.show({ error: "guff play has stopped, so saves no longer show here." });
      return;
    }
    this.#status = status;
    const failure = this.#failure?.version === status.version ? this.#failure?.error : undefined;
    this.#panel.show({ ...status, error: status.error ?? failure });
  }
}

async function fetchStatus(): Promise<DraftStatus | undefined> {
  try {
    const response = await fetch("draft.json");
    return response.ok ? ((await response.json()) as DraftStatus) : undefined;
  } catch {
    return undefined;
  }
}
