import { DoubleSide, LineBasicMaterial, LineSegments, Mesh, MeshBasicMaterial } from "three";
import type { Drawing } from "./drawing.js";
import type { PlacedGlyph } from "./glyph.js";
import type { Style } from "./style.js";
import { Vertices } from "./vertices.js";

/** About eight round digits, which have twenty times the vertices of a 1. */
const LEAST_VERTICES = 4096;

/** Glyphs as geometry: the modes "outline" and "polygon". */
export class VectorDrawing implements Drawing {
  readonly object: Drawing["object"];

  readonly #vertices = new Vertices(LEAST_VERTICES);
  readonly #part: "lines" | "triangles";

  constructor(part: "lines" | "triangles") {
    const { geometry } = this.#vertices;
    this.#part = part;
    this.object =
      part === "lines"
        ? new LineSegments(geometry, new LineBasicMaterial())
        : new Mesh(geometry, new MeshBasicMaterial({ side: DoubleSide, forceSinglePass: true }));
  }

  show(glyphs: readonly PlacedGlyph[], { size }: Style): void {
    const count = glyphs.reduce((sum, { glyph }) => sum + glyph[this.#part].length, 0);
    this.#vertices.write(count, () => {
      for (const { glyph, x, y } of glyphs) {
        for (const [right, up] of glyph[this.#part]) this.#vertices.add((x + right) * size, (y + up) * size);
      }
    });
  }

  dispose(): void {
    this.#vertices.geometry.dispose();
    this.object.material.dispose();
  }
}
