import type { Scope } from "guff";
import { type Files, openFiles } from "guff/quake3";
import { SWAPS_LEVELS } from "../../level/open-level.js";
import type { DraftStatus } from "../../node/draft-status.js";
import { DraftPanel } from "./draft-panel.js";

// A held connection would do too, but a browser allows six to a server, and old tabs would use them up.
const POLL_MILLISECONDS = 50;
const RETRY_MILLISECONDS = 1000;

/** With `isRelit`, the level differs from the last one in its light alone. */
type Show = (files: Files, isRelit: boolean) => Promise<void>;

interface OpenSources {
  readonly files: Files;
  readonly version: string | undefined;
  readonly scope: Scope;
}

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
    // Each view then hands its textures and programs to the next.
    Reflect.set(globalThis, SWAPS_LEVELS, true);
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
    let shown = await this.#load(scope, undefined, (files) => show(files, false));

    const keepUp = async (): Promise<void> => {
      for (; !scope.disposed; await this.#nextStatus) {
        if (this.#status?.version === undefined) continue;
        const isRelit = this.#status.version === version;
        if (isRelit && this.#status.isLit === isLit) continue;
        ({ version, isLit } = this.#status);
        try {
          shown = await this.#load(scope, shown, (files) => show(files, isRelit));
        } catch (error) {
          if (!scope.disposed)
            this.#failure = { version, error: error instanceof Error ? error.message : String(error) };
        }
      }
    };
    void keepUp();
  }

  /** Shows a build. The sources are opened anew if more than a `.map` has changed, as when a texture came with the save. */
  async #load(
    parent: Scope,
    last: OpenSources | undefined,
    show: (files: Files) => Promise<void>,
  ): Promise<OpenSources> {
    const version = this.#status?.filesVersion;
    if (last && last.version === version && this.path?.endsWith(".bsp")) {
      await show(last.files);
      return last;
    }
    const scope = parent.child();
    try {
      const files = await scope.adopt(openFiles(this.#sources));
      await show(files);
      last?.scope.dispose();
      return { files, version, scope };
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
