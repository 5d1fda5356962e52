import { Random } from "guff";
import { MathUtils } from "three";

const { euclideanModulo, lerp, smootherstep } = MathUtils;
const SIZE = 256;

/** Noise that repeats whenever `u` or `v` grows by one, so that every texture tiles. */
export class Noise {
  readonly #lattice: Float32Array;

  constructor(seed: string) {
    const random = new Random(seed);
    this.#lattice = Float32Array.from({ length: SIZE * SIZE }, () => random.next());
  }

  /** One value from 0 to 1 for each pair of whole numbers. */
  at(column: number, row: number): number {
    return this.#lattice[euclideanModulo(row, SIZE) * SIZE + euclideanModulo(column, SIZE)];
  }

  smooth(u: number, v: number, columns: number, rows = columns): number {
    const column = Math.floor(u * columns);
    const row = Math.floor(v * rows);
    const across = smootherstep(u * columns - column, 0, 1);
    const down = smootherstep(v * rows - row, 0, 1);
    const corner = (x: number, y: number) => this.at(euclideanModulo(x, columns), euclideanModulo(y, rows));
    const top = lerp(corner(column, row), corner(column + 1, row), across);
    const bottom = lerp(corner(column, row + 1), corner(column + 1, row + 1), across);
    return lerp(top, bottom, down);
  }

  /** Five octaves, from 0 to 1 and mostly near a half. */
  clouds(u: number, v: number, columns: number, rows = columns): number {
    let sum = 0;
    let total = 0;
    for (let octave = 0; octave < 5; octave++) {
      const weight = 0.58 ** octave;
      const shift = octave * 0.37;
      sum += weight * this.smooth(u + shift, v + shift, columns << octave, rows << octave);
      total += weight;
    }
    return sum / total;
  }

  /** The distance to the nearest border between scattered cells, in cells. */
  cracks(u: number, v: number, cells: number): number {
    const distances = [];
    for (let row = Math.floor(v * cells) - 1; row <= v * cells + 1; row++) {
      for (let column = Math.floor(u * cells) - 1; column <= u * cells + 1; column++) {
        const x = euclideanModulo(column, cells);
        const y = euclideanModulo(row, cells);
        distances.push(Math.hypot(column + this.at(x, y) - u * cells, row + this.at(x + 64, y) - v * cells));
      }
    }
    distances.sort((a, b) => a - b);
    return distances[1] - distances[0];
  }
}
