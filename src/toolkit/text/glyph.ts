import { Box2, Vector2 } from "three";
import type { Contour, Point } from "./contours.js";
import { silhouette, triangulate } from "./tessellate.js";

/** The glyph that stands for every character a font lacks. Many fonts leave it blank, so it is always our box. */
export const MISSING = 0;

/** One shape of a font, in ems from its origin on the baseline. */
export class Glyph {
  readonly id: number;
  readonly contours: readonly Contour[];
  readonly bounds: Box2;

  #triangles: Point[] | undefined;
  #lines: Point[] | undefined;

  constructor(id: number, contours: readonly Contour[]) {
    this.id = id;
    this.contours = contours;
    this.bounds = new Box2().setFromPoints(contours.flat().map(([x, y]) => new Vector2(x, y)));
  }

  get isMissing(): boolean {
    return this.id === MISSING;
  }

  get triangles(): readonly Point[] {
    return (this.#triangles ??= triangulate(this.contours));
  }

  get lines(): readonly Point[] {
    return (this.#lines ??= silhouette(this.contours));
  }
}

/** A glyph, and where its origin lies. */
export interface PlacedGlyph {
  readonly glyph: Glyph;
  readonly x: number;
  readonly y: number;
}
