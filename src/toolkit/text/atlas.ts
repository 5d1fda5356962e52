import { type Cell, Sheet, type Stamp } from "./sheet.js";

const FIRST_SIDE = 1024;
/** The largest texture that WebGL 2 promises. */
const LARGEST_SIDE = 2048;

export interface Lease {
  readonly sheet: Sheet;
  readonly cells: readonly Cell[];
}

/**
 * The glyph pictures of one font, shared by all its texts. A text draws from one sheet. When that is full the text
 * moves to a fresh one, and a sheet is freed with its last user, so glyphs that nobody shows do not pile up.
 */
export class Atlas {
  #newest: Sheet | undefined;

  /** Finds room for all the stamps, on the sheet `held` if it can. Gives nothing if no sheet is large enough. */
  lease(stamps: readonly Stamp[], held: Sheet | undefined): Lease | undefined {
    for (const sheet of this.#candidates(held)) {
      const cells = sheet.take(stamps);
      if (!cells) continue;
      sheet.users++;
      if (sheet !== held) this.#adopt(sheet);
      return { sheet, cells };
    }
    return undefined;
  }

  release(sheet: Sheet | undefined): void {
    if (!sheet || --sheet.users > 0) return;
    // The newest stays for the next text, as a game may make and drop one every frame.
    if (sheet !== this.#newest) sheet.texture.dispose();
  }

  /** Frees the sheet that is kept for texts to come. */
  dispose(): void {
    this.#adopt(undefined);
  }

  #adopt(sheet: Sheet | undefined): void {
    if (this.#newest?.users === 0) this.#newest.texture.dispose();
    this.#newest = sheet;
  }

  *#candidates(held: Sheet | undefined): Generator<Sheet> {
    if (held) yield held;
    if (this.#newest && this.#newest !== held) yield this.#newest;
    if (!this.#newest) yield new Sheet(FIRST_SIDE);
    yield new Sheet(LARGEST_SIDE);
  }
}
