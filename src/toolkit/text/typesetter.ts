// Text. A `Face` parses a font file into glyphs, and layout.ts places them in lines. A `Text` shows the result through
// a `Drawing`: quads from an `Atlas` of rasterized glyphs, or geometry made from the glyphs' contours. One `Typesetter`
// holds the face and the atlas for every `Font` of the same file. All but the overlay loads with a game's first font.
import { Atlas } from "./atlas.js";
import type { Drawing } from "./drawing.js";
import { Face } from "./face.js";
import { QuadDrawing } from "./quad-drawing.js";
import type { TextMode } from "./style.js";
import { VectorDrawing } from "./vector-drawing.js";

export interface TypesetterOptions {
  readonly bytes: Uint8Array;
  /** Names the font in errors. */
  readonly path: string;
  /** Device pixels to a CSS pixel, at this moment. */
  readonly pixelRatio: () => number;
}

/** All that the uses of one font file share. */
export class Typesetter {
  readonly face: Face;

  readonly #atlas = new Atlas();
  readonly #pixelRatio: () => number;

  constructor({ bytes, path, pixelRatio }: TypesetterOptions) {
    this.face = new Face(bytes, path);
    this.#pixelRatio = pixelRatio;
  }

  drawing(mode: TextMode): Drawing {
    if (mode === "outline") return new VectorDrawing("lines");
    if (mode === "polygon") return new VectorDrawing("triangles");
    return new QuadDrawing(this.#atlas, this.#pixelRatio);
  }

  dispose(): void {
    this.#atlas.dispose();
  }
}
