import type { Triple } from "./bsp.js";

/** Points that a mapper meant to be one can be this far apart along each axis: by 0.2 units in oacmpdm6. */
const NEAR = 0.5;
const CELL = 4;

/** Numbers points, giving the same number to those that nearly coincide. */
export class PointWelder {
  readonly #cells = new Map<number, { point: Triple; id: number }[]>();
  #count = 0;

  idOf(point: Triple): number {
    const [x, y, z] = point;
    for (const { point: known, id } of this.#cells.get(cellKey(cellOf(x), cellOf(y), cellOf(z))) ?? []) {
      if (Math.max(Math.abs(known[0] - x), Math.abs(known[1] - y), Math.abs(known[2] - z)) <= NEAR) return id;
    }
    // A new point goes into every cell that it is near, so that a search needs only one.
    const entry = { point, id: this.#count++ };
    for (let column = cellOf(x - NEAR); column <= cellOf(x + NEAR); column++) {
      for (let row = cellOf(y - NEAR); row <= cellOf(y + NEAR); row++) {
        for (let layer = cellOf(z - NEAR); layer <= cellOf(z + NEAR); layer++) {
          const key = cellKey(column, row, layer);
          if (!this.#cells.get(key)?.push(entry)) this.#cells.set(key, [entry]);
        }
      }
    }
    return entry.id;
  }
}

/** The cells' borders are on odd numbers, away from the grid that mappers snap to. */
function cellOf(coordinate: number): number {
  return Math.floor((coordinate + 1) / CELL);
}

/** Cells that share a key by chance only share a list. */
function cellKey(column: number, row: number, layer: number): number {
  return (Math.imul(column, 0x9e3779b1) + Math.imul(row, 0x85ebca6b) + Math.imul(layer, 0xc2b2ae35)) >> 2;
}
