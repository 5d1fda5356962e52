import { Data3DTexture, LinearFilter, Matrix4, Vector3 } from "three";
import { UNITS_PER_METRE } from "../../../level/map-units.js";
import { RECORD_BYTES } from "../../formats/bsp-layout.js";
import type { Bsp } from "../../formats/bsp.js";
import { storedGridLayout } from "../../formats/light-grid-layout.js";

/** What nearly every device takes. */
const LONGEST_SIDE = 2048;
const RADIANS_PER_BYTE = Math.PI / 128;

/**
 * Where baked light comes from, which a lightmap does not tell. Each point of the light grid is a texel: the direction in the
 * level's space, as long as the share of light that has one.
 */
export class LightDirections {
  readonly texture: Data3DTexture;
  /** From the level's space to the texture's. */
  readonly toGrid = new Matrix4();
  readonly #texels: Uint8Array;
  readonly #hasGrid: boolean;

  constructor(bsp: Bsp) {
    const stored = bsp.lightGrid.length > 0 ? storedGridLayout(bsp) : undefined;
    const layout = stored && Math.max(...stored.counts) <= LONGEST_SIDE ? stored : undefined;
    const counts = layout?.counts ?? [1, 1, 1];
    this.#hasGrid = layout !== undefined;
    this.#texels = new Uint8Array(counts[0] * counts[1] * counts[2] * 4).fill(128);
    this.texture = new Data3DTexture(this.#texels, counts[0], counts[1], counts[2]);
    this.texture.minFilter = this.texture.magFilter = LinearFilter;
    this.texture.needsUpdate = true;
    if (!layout) return;
    const [x, y, z] = counts.map((count, axis) => UNITS_PER_METRE / (layout.spacing[axis] * count));
    const shift = counts.map((count, axis) => (0.5 - layout.origin[axis] / layout.spacing[axis]) / count);
    this.toGrid.makeBasis(new Vector3(x, 0, 0), new Vector3(0, 0, z), new Vector3(0, -y, 0));
    this.toGrid.setPosition(shift[0], shift[1], shift[2]);
    this.fill(bsp.lightGrid);
  }

  fill(points: Uint8Array): void {
    if (!this.#hasGrid) return;
    const texels = this.#texels;
    for (let from = 0, to = 0; to < texels.length; from += RECORD_BYTES.lightGrid, to += 4) {
      const ambient = points[from] + points[from + 1] + points[from + 2];
      const directed = points[from + 3] + points[from + 4] + points[from + 5];
      const length = (127 * directed) / (ambient + directed || 1);
      const [fromZenith, bearing] = [points[from + 6] * RADIANS_PER_BYTE, points[from + 7] * RADIANS_PER_BYTE];
      texels[to] = 128.5 + length * Math.sin(fromZenith) * Math.cos(bearing);
      texels[to + 1] = 128.5 + length * Math.cos(fromZenith);
      texels[to + 2] = 128.5 - length * Math.sin(fromZenith) * Math.sin(bearing);
    }
    this.texture.needsUpdate = true;
  }

  dispose(): void {
    this.texture.dispose();
  }
}
