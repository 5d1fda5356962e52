import { DataTexture, LinearFilter, LinearMipmapLinearFilter, RedFormat } from "three";
import type { Point } from "./contours.js";
import type { Glyph } from "./glyph.js";
import { rasterize, toOneBit } from "./rasterize.js";

/** Keeps text readable on a wall that is seen from the side. */
const ANISOTROPY = 8;
/** Blank texels around a glyph, in ems, so that neighbours stay apart in the mipmaps down to unreadable sizes. */
const PADDING = 1 / 16;

/** One way to turn a glyph into texels. */
export interface Rendition {
  readonly glyph: Glyph;
  readonly texelsPerEm: number;
  /** How far right of a whole texel its origin lies. */
  readonly shift: number;
  readonly oneBit: boolean;
}

/** A rendition's texels: their place on the page, and their lower left corner as seen from the glyph's origin. */
export interface Cell {
  readonly u: number;
  readonly v: number;
  readonly width: number;
  readonly height: number;
  readonly left: number;
  readonly bottom: number;
}

/** A square texture that is filled with glyphs, shelf by shelf. Nothing on it ever moves. */
export class AtlasPage {
  readonly side: number;
  readonly texture: DataTexture;
  /** How many texts draw from it. */
  users = 0;

  // Kept, as three.js uploads them again after a lost context.
  readonly #texels: Uint8Array;
  readonly #cells = new Map<string, Cell>();
  #shelf = { bottom: 0, height: 0, used: 0 };

  constructor(side: number) {
    this.side = side;
    this.#texels = new Uint8Array(side * side);
    this.texture = new DataTexture(this.#texels, side, side, RedFormat);
    this.texture.name = "glyphs";
    this.texture.generateMipmaps = true;
    this.texture.minFilter = LinearMipmapLinearFilter;
    this.texture.magFilter = LinearFilter;
    this.texture.anisotropy = ANISOTROPY;
    this.texture.needsUpdate = true;
  }

  /** A cell for each rendition. If they do not all fit, the page stays as it was. */
  take(renditions: readonly Rendition[]): Cell[] | undefined {
    const shelf = { ...this.#shelf };
    const added = new Map<string, { rendition: Rendition; cell: Cell }>();
    const cells: Cell[] = [];
    for (const rendition of renditions) {
      const key = `${rendition.glyph.id} ${rendition.texelsPerEm} ${rendition.shift} ${rendition.oneBit}`;
      let cell = this.#cells.get(key) ?? added.get(key)?.cell;
      if (!cell) {
        const box = boxOf(rendition);
        if (shelf.used + box.width > this.side) {
          Object.assign(shelf, { bottom: shelf.bottom + shelf.height, height: 0, used: 0 });
        }
        if (box.width > this.side || shelf.bottom + box.height > this.side) return undefined;
        cell = { ...box, u: shelf.used, v: shelf.bottom };
        shelf.used += box.width;
        shelf.height = Math.max(shelf.height, box.height);
        added.set(key, { rendition, cell });
      }
      cells.push(cell);
    }

    this.#shelf = shelf;
    for (const [key, { rendition, cell }] of added) {
      this.#cells.set(key, cell);
      this.#paint(rendition, cell);
    }
    return cells;
  }

  #paint({ glyph, texelsPerEm, shift, oneBit }: Rendition, { u, v, width, height, left, bottom }: Cell): void {
    const toTexels = ([x, y]: Point): Point => [x * texelsPerEm + shift - left, y * texelsPerEm - bottom];
    const raster = rasterize(
      glyph.contours.map((contour) => contour.map(toTexels)),
      width,
      height,
    );
    const { pixels } = oneBit ? toOneBit(raster) : raster;
    for (let row = 0; row < height; row++) {
      this.#texels.set(pixels.subarray(row * width, (row + 1) * width), (v + row) * this.side + u);
    }
    this.texture.needsUpdate = true;
  }
}

function boxOf({ glyph, texelsPerEm, shift }: Rendition): Omit<Cell, "u" | "v"> {
  const { min, max } = glyph.bounds;
  const padding = Math.ceil(texelsPerEm * PADDING);
  const left = Math.floor(min.x * texelsPerEm + shift) - padding;
  const bottom = Math.floor(min.y * texelsPerEm) - padding;
  const width = Math.ceil(max.x * texelsPerEm + shift) + padding - left;
  const height = Math.ceil(max.y * texelsPerEm) + padding - bottom;
  return { left, bottom, width, height };
}
