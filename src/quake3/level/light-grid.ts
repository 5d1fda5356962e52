import { Color, MathUtils, SRGBColorSpace, Vector3 } from "three";
import type { LightSample } from "../../level/level.js";
import { UNITS_PER_METRE } from "../../level/map-units.js";
import { RECORD_BYTES } from "../formats/bsp-layout.js";
import type { Bsp } from "../formats/bsp.js";
import { lightGridLayout, type LightGridLayout, storedGridLayout } from "../formats/light-grid-layout.js";
import { overbrightScale } from "../formats/overbright.js";

const RADIANS_PER_BYTE = (2 * Math.PI) / 256;

/** The light that a map's compiler measured at regular points, for lighting things that move. */
export class LightGrid {
  readonly #points: Uint8Array;
  readonly #layout: LightGridLayout;

  constructor(bsp: Pick<Bsp, "entities" | "models" | "lightGrid">) {
    const layout = storedGridLayout(bsp);
    this.#points = layout ? bsp.lightGrid : new Uint8Array();
    this.#layout = layout ?? lightGridLayout(bsp);
  }

  /** Blends the points around `point`. A map without a grid is lit evenly; deep inside a wall it is dark. */
  sample(point: Vector3, result: LightSample = createSample()): LightSample {
    const { ambient, directed, direction } = result;
    ambient.setScalar(this.#points.length === 0 ? 1 : 0);
    directed.setScalar(0);
    direction.setScalar(0);
    const total = this.#points.length === 0 ? 0 : this.#addCorners(point, result);
    if (total > 0) {
      // The blend is of stored values, in gamma space, as in the game.
      ambient.setRGB(ambient.r / total, ambient.g / total, ambient.b / total, SRGBColorSpace);
      directed.setRGB(directed.r / total, directed.g / total, directed.b / total, SRGBColorSpace);
    }
    if (direction.lengthSq() === 0) direction.y = 1;
    direction.normalize();
    return result;
  }

  /** Returns the sum of the weights that were used. */
  #addCorners(point: Vector3, result: LightSample): number {
    const [width, depth] = this.#layout.counts;
    const x = this.#gridCoordinate(0, point.x);
    const y = this.#gridCoordinate(1, -point.z);
    const z = this.#gridCoordinate(2, point.y);
    let total = 0;
    for (let layer = Math.floor(z); layer <= Math.ceil(z); layer++) {
      for (let row = Math.floor(y); row <= Math.ceil(y); row++) {
        for (let column = Math.floor(x); column <= Math.ceil(x); column++) {
          const at = ((layer * depth + row) * width + column) * RECORD_BYTES.lightGrid;
          if (this.#isInWall(at)) continue;
          const weight = (1 - Math.abs(x - column)) * (1 - Math.abs(y - row)) * (1 - Math.abs(z - layer));
          this.#addColor(at, weight, result.ambient);
          this.#addColor(at + 3, weight, result.directed);
          this.#addDirection(at + 6, weight, result.direction);
          total += weight;
        }
      }
    }
    return total;
  }

  #gridCoordinate(axis: number, metres: number): number {
    const { origin, spacing, counts } = this.#layout;
    return MathUtils.clamp((metres * UNITS_PER_METRE - origin[axis]) / spacing[axis], 0, counts[axis] - 1);
  }

  /** Compilers leave such points black. Blending them in would darken everything that stands near a wall. */
  #isInWall(at: number): boolean {
    for (let channel = 0; channel < 6; channel++) {
      if (this.#points[at + channel] > 0) return false;
    }
    return true;
  }

  #addColor(at: number, weight: number, sum: Color): void {
    const points = this.#points;
    const scale = (weight * overbrightScale(points[at], points[at + 1], points[at + 2])) / 255;
    sum.r += points[at] * scale;
    sum.g += points[at + 1] * scale;
    sum.b += points[at + 2] * scale;
  }

  #addDirection(at: number, weight: number, sum: Vector3): void {
    const fromZenith = this.#points[at] * RADIANS_PER_BYTE;
    const bearing = this.#points[at + 1] * RADIANS_PER_BYTE;
    sum.x += weight * Math.sin(fromZenith) * Math.cos(bearing);
    sum.y += weight * Math.cos(fromZenith);
    sum.z -= weight * Math.sin(fromZenith) * Math.sin(bearing);
  }
}

function createSample(): LightSample {
  return { ambient: new Color(), directed: new Color(), direction: new Vector3() };
}
