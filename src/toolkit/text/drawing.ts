import type { BufferGeometry, LineBasicMaterial, MeshBasicMaterial, Object3D } from "three";
import type { PlacedGlyph } from "./glyph.js";
import type { Style } from "./style.js";

/** What shows a text's glyphs in one of the modes. */
export interface Drawing {
  readonly object: Object3D & { geometry: BufferGeometry; material: MeshBasicMaterial | LineBasicMaterial };
  show(glyphs: readonly PlacedGlyph[], style: Style): void;
  /** Called before each frame, once the text's place in the world is known. */
  prepare?(text: Object3D): void;
  dispose(): void;
}
