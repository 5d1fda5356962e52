import { GuffError } from "../../core/errors.js";
import type { Scope } from "../../core/scope.js";
import { layOut, type TextSize } from "./layout.js";
import { restyle, type TextOptions } from "./style.js";
import { Text } from "./text.js";
import type { Typesetter } from "./typesetter.js";

/** One use of a font file. It makes and measures text, and owns the texts it has made. */
export class Font {
  readonly #typesetter: Typesetter;
  readonly #scope: Scope;
  readonly #living = new Set<Text>();

  /** @internal */
  constructor(typesetter: Typesetter, scope: Scope) {
    this.#typesetter = typesetter;
    this.#scope = scope;
    scope.defer(() => this.#living.forEach((text) => text.dispose()));
  }

  /** Its family's name, such as "Inter". */
  get name(): string {
    return this.#typesetter.face.family;
  }

  /** Makes an object to add to a scene or an overlay. */
  text(content: string, options: TextOptions = {}): Text {
    if (this.#scope.disposed) throw new GuffError("disposed", `The font "${this.name}" is disposed.`);
    return new Text({ typesetter: this.#typesetter, living: this.#living, content, options });
  }

  /** The box that a text would take. It needs no screen. */
  measure(content: string, options: TextOptions = {}): TextSize {
    return layOut(this.#typesetter.face, content, restyle(options)).size;
  }

  /** Whether it can draw all of a string without a box for a missing glyph. */
  has(content: string): boolean {
    return !layOut(this.#typesetter.face, content, restyle({})).glyphs.some(({ glyph }) => glyph.isMissing);
  }

  /** Frees its texts, and the file if nothing else uses it. */
  dispose(): void {
    this.#scope.dispose();
  }

  [Symbol.dispose](): void {
    this.dispose();
  }
}
