import { type Cell, AtlasPage, type Rendition } from "./atlas-page.js";

const FIRST_SIDE = 1024;
/** The largest texture that WebGL 2 promises. */
const LARGEST_SIDE = 2048;

export interface Lease {
  readonly page: AtlasPage;
  readonly cells: readonly Cell[];
}

/**
 * The glyph pictures of one font, shared by all its texts. A text draws from one page. When that is full the text
 * moves to a fresh one, and a page is freed with its last user, so glyphs that nobody shows do not pile up.
 */
export class Atlas {
  #newest: AtlasPage | undefined;

  /** Finds room for all the renditions, on the page `held` if it can. Gives nothing if no page is large enough. */
  lease(renditions: readonly Rendition[], held: AtlasPage | undefined): Lease | undefined {
    for (const page of this.#candidates(held)) {
      const cells = page.take(renditions);
      if (!cells) continue;
      page.users++;
      if (page !== held) this.#adopt(page);
      return { page, cells };
    }
    return undefined;
  }

  release(page: AtlasPage | undefined): void {
    if (!page || --page.users > 0) return;
    // The newest stays for the next text, as a game may make and drop one every frame.
    if (page !== this.#newest) page.texture.dispose();
  }

  /** Frees the page that is kept for texts to come. */
  dispose(): void {
    this.#adopt(undefined);
  }

  #adopt(page: AtlasPage | undefined): void {
    if (this.#newest?.users === 0) this.#newest.texture.dispose();
    this.#newest = page;
  }

  *#candidates(held: AtlasPage | undefined): Generator<AtlasPage> {
    if (held) yield held;
    if (this.#newest && this.#newest !== held) yield this.#newest;
    if (!this.#newest) yield new AtlasPage(FIRST_SIDE);
    yield new AtlasPage(LARGEST_SIDE);
  }
}
