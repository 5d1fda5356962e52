import { type Matrix4, MathUtils, Mesh, type Object3D } from "three";
import type { Atlas, Lease } from "./atlas.js";
import type { Drawing } from "./drawing.js";
import { GlyphMaterial } from "./glyph-material.js";
import type { PlacedGlyph } from "./glyph.js";
import { Overlay } from "./overlay.js";
import type { AtlasPage } from "./atlas-page.js";
import type { Style } from "./style.js";
import { Vertices } from "./vertices.js";

const CORNERS = [
  [0, 0],
  [1, 0],
  [1, 1],
  [0, 0],
  [1, 1],
  [0, 1],
] as const;
const LEAST_QUADS = 32;
/** Below this many texels to the em, rounding glyphs to whole pixels visibly spoils their spacing. */
const SMALL_TEXT = 40;
const PLACES_IN_A_PIXEL = 4;
/** Larger text is stretched. One glyph of this size already takes a quarter of a page. */
const MOST_TEXELS_PER_EM = 1024;
/** A matrix this near to a plain translation moves no corner of a screen-wide text by a tenth of a pixel. */
const UPRIGHT = 1e-5;

/** Glyphs as quads from the atlas: the modes "texture", "bitmap" and "pixmap". */
export class QuadDrawing implements Drawing {
  readonly #vertices = new Vertices(LEAST_QUADS * CORNERS.length);
  readonly object = new Mesh(this.#vertices.geometry, new GlyphMaterial());

  readonly #atlas: Atlas;
  readonly #pixelRatio: () => number;
  #content: { glyphs: readonly PlacedGlyph[]; style: Style } | undefined;
  #page: AtlasPage | undefined;
  /** The texels to the em that the quads were last made for, or 0 if they are out of date. */
  #madeFor = 0;

  constructor(atlas: Atlas, pixelRatio: () => number) {
    this.#atlas = atlas;
    this.#pixelRatio = pixelRatio;
    const { material } = this.object;
    this.object.onBeforeRender = (renderer) => renderer.getCurrentViewport(material.viewport.value);
  }

  show(glyphs: readonly PlacedGlyph[], style: Style): void {
    this.#content = { glyphs, style };
    this.#madeFor = 0;
  }

  prepare(text: Object3D): void {
    if (!this.#content) return;
    const { glyphs, style } = this.#content;
    const ratio = this.#pixelRatio();
    const onOverlay = isOnOverlay(text);
    const onGrid = style.mode !== "texture" || (onOverlay && isUpright(text.matrixWorld));
    this.object.material.grid.value = onGrid ? ratio : 0;
    this.object.frustumCulled = !onGrid;

    let texelsPerEm = style.resolution;
    if (onGrid) texelsPerEm = style.size * ratio;
    else if (onOverlay) texelsPerEm = style.size * ratio * zoomOf(text.matrixWorld);
    if (texelsPerEm === this.#madeFor) return;
    this.#madeFor = texelsPerEm;

    // What is too much for the largest page is drawn coarser.
    let tried = Math.min(texelsPerEm, MOST_TEXELS_PER_EM);
    while (!this.#make(glyphs, style, tried) && tried > 1) tried /= 2;
  }

  dispose(): void {
    this.#atlas.release(this.#page);
    this.#page = this.#content = undefined;
    this.#vertices.geometry.dispose();
    this.object.material.dispose();
  }

  #make(glyphs: readonly PlacedGlyph[], { mode, size }: Style, texelsPerEm: number): boolean {
    const oneBit = mode === "bitmap";
    const places = oneBit || texelsPerEm >= SMALL_TEXT ? 1 : PLACES_IN_A_PIXEL;
    const renditions = glyphs.map(({ glyph, x, y }) => {
      const exact = Math.round(x * texelsPerEm * places) / places;
      const column = Math.floor(exact);
      return { glyph, texelsPerEm, oneBit, shift: exact - column, column, row: Math.round(y * texelsPerEm) };
    });
    const lease = this.#atlas.lease(renditions, this.#page);
    if (!lease) return false;
    this.#atlas.release(this.#page);
    this.#page = lease.page;
    this.object.material.alphaMap = lease.page.texture;
    this.#writeQuads(renditions, lease, size / texelsPerEm);
    return true;
  }

  #writeQuads(origins: readonly { column: number; row: number }[], { page, cells }: Lease, texelSize: number): void {
    this.#vertices.write(cells.length * CORNERS.length, () => {
      for (const [index, { u, v, width, height, left, bottom }] of cells.entries()) {
        const { column, row } = origins[index];
        for (const [across, up] of CORNERS) {
          const x = (column + left + across * width) * texelSize;
          const y = (row + bottom + up * height) * texelSize;
          this.#vertices.add(x, y, (u + across * width) / page.side, (v + up * height) / page.side);
        }
      }
    });
  }
}

function isOnOverlay(object: Object3D | null): boolean {
  return object !== null && (object instanceof Overlay || isOnOverlay(object.parent));
}

function isUpright({ elements }: Matrix4): boolean {
  return Math.hypot(elements[0] - 1, elements[1], elements[4], elements[5] - 1) < UPRIGHT;
}

/** A power of two, so that a pulsing text needs few sizes; and at least 2, as filtering blurs one texel a pixel. */
function zoomOf(matrix: Matrix4): number {
  return MathUtils.ceilPowerOfTwo(Math.max(2, matrix.getMaxScaleOnAxis() || 0));
}
