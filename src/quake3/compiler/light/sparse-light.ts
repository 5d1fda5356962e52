/**
 * Measures light that changes slowly, such as bounced light, at a few of a chart's texels, and interpolates the rest.
 * The chart is divided into cells. A cell whose corners differ much, or that has anything standing in it, is divided again.
 */
import { WALLED } from "./placement.js";
import { Direct, Sample, sampleCount } from "./samples.js";
import { shareInts } from "./shared-arrays.js";
import type { Surface } from "./surfaces.js";

/** The side of the largest cell, in steps. At 4, narrow bands of shade fall between the corners. */
const CELL = 2;
/** The cosine between normals, below which a cell is too curved to interpolate. */
const FLAT = 0.95;
/** In steps: how far a wall may have pushed a sample from its place. */
const MOST_SHIFT = 0.25;

/** The numbers of each chart in `ChartRuns`. The phase is the place of its first texel within a cell of the world's grid. */
const [FIRST_SAMPLE, WIDTH, HEIGHT, PHASE_X, PHASE_Y, CHART_SIZE] = [0, 1, 2, 3, 4, 5];

/** Pieces of work that each hold whole charts. */
export interface ChartRuns {
  /** The first sample of each piece, and then the end of the last. */
  starts: Int32Array;
  /** The same, in charts. */
  firstCharts: Int32Array;
  charts: Int32Array;
}

export function planChartRuns(surfaces: readonly Surface[], leastSamples: number): ChartRuns {
  const [starts, firstCharts, charts]: number[][] = [[0], [0], []];
  for (const [index, surface] of surfaces.entries()) {
    const { chart, firstSample } = surface;
    const phases = chart?.corner.map((place) => ((place % CELL) + CELL) % CELL) ?? [];
    if (chart) charts.push(firstSample, chart.width, chart.height, ...phases);
    const end = firstSample + sampleCount(surface);
    if (end - starts.at(-1)! < leastSamples && index < surfaces.length - 1) continue;
    starts.push(end);
    firstCharts.push(charts.length / CHART_SIZE);
  }
  return { starts: shareInts(starts), firstCharts: shareInts(firstCharts), charts: shareInts(charts) };
}

/** How far the corners of a cell may differ. */
export interface Tolerance {
  /** In a colour's channel: by this much, and by this share of all the light there. */
  light: number;
  share: number;
  /** In each number that follows the colour. */
  rest: number;
}

/** One piece's samples, which are counted from its first. */
export interface Piece {
  index: number;
  samples: Float32Array;
  direct: Float32Array;
}

/** Writes a sample's numbers, from `at` on. The first three are a colour. */
export type Measure = (sample: number, values: Float32Array, at: number) => void;

export class SparseLight {
  readonly #runs: ChartRuns | undefined;
  readonly #size: number;
  readonly #tolerance: Tolerance;
  /** Where the numbers are of the corners of the cell in hand, row by row. */
  readonly #corners = new Int32Array(4);
  #piece!: Piece;
  #measure!: Measure;
  #values = new Float32Array();
  #isMeasured = new Uint8Array();
  #isKnown = new Uint8Array();
  /** Of the chart in hand. */
  #first = 0;
  #width = 0;

  /** A sample has `size` numbers. Without `runs`, every sample is measured. */
  constructor(runs: ChartRuns | undefined, size: number, tolerance: Tolerance) {
    this.#runs = runs;
    this.#size = size;
    this.#tolerance = tolerance;
  }

  /** Gives the numbers of all of a piece's samples. Those of a covered one mean nothing. */
  fill(piece: Piece, measure: Measure): Float32Array {
    const count = piece.direct.length / Direct.size;
    this.#piece = piece;
    this.#measure = measure;
    this.#values = new Float32Array(count * this.#size);
    this.#isMeasured = new Uint8Array(count);
    this.#isKnown = new Uint8Array(count);
    if (this.#runs) {
      const { starts, firstCharts, charts } = this.#runs;
      for (let chart = firstCharts[piece.index]; chart < firstCharts[piece.index + 1]; chart++) {
        this.#fillChart(charts.subarray(chart * CHART_SIZE), starts[piece.index]);
      }
    }
    for (let sample = 0; sample < count; sample++) if (!this.#isKnown[sample]) this.#visit(sample);
    return this.#values;
  }

  #fillChart(chart: Int32Array, pieceStart: number): void {
    this.#first = chart[FIRST_SAMPLE] - pieceStart;
    this.#width = chart[WIDTH];
    const [lastColumn, lastRow] = [chart[WIDTH] - 1, chart[HEIGHT] - 1];
    // A sliver on a line of the grid has no cells, so all its texels are measured.
    if (lastColumn === 0 || lastRow === 0) return;
    for (let top = -chart[PHASE_Y]; top < lastRow; top += CELL) {
      for (let left = -chart[PHASE_X]; left < lastColumn; left += CELL) {
        const [right, bottom] = [Math.min(left + CELL, lastColumn), Math.min(top + CELL, lastRow)];
        this.#fillCell(Math.max(left, 0), Math.max(top, 0), right, bottom);
      }
    }
  }

  #fillCell(left: number, top: number, right: number, bottom: number): void {
    const width = right - left;
    const height = bottom - top;
    if (width < 2 && height < 2) return;
    const darkest = this.#darkestIfClear(left, top, right, bottom);
    let splitsAcross = width >= height;
    if (darkest !== undefined) {
      const corners = this.#corners;
      corners[0] = this.#visit(this.#sampleAt(left, top));
      corners[1] = this.#visit(this.#sampleAt(right, top));
      corners[2] = this.#visit(this.#sampleAt(left, bottom));
      corners[3] = this.#visit(this.#sampleAt(right, bottom));
      const isEvenAcross = width < 2 || (this.#agree(0, 1, darkest) && this.#agree(2, 3, darkest));
      const isEvenDown = height < 2 || (this.#agree(0, 2, darkest) && this.#agree(1, 3, darkest));
      if (isEvenAcross && isEvenDown) return this.#interpolate(left, top, right, bottom);
      if (isEvenAcross !== isEvenDown) splitsAcross = isEvenDown;
    }
    if (splitsAcross) {
      const middle = (left + right) >> 1;
      this.#fillCell(left, top, middle, bottom);
      this.#fillCell(middle, top, right, bottom);
    } else {
      const middle = (top + bottom) >> 1;
      this.#fillCell(left, top, right, middle);
      this.#fillCell(left, middle, right, bottom);
    }
  }

  /** Whether two of the corners are within the tolerance of each other. */
  #agree(corner: number, otherCorner: number, darkest: number): boolean {
    const values = this.#values;
    const one = this.#corners[corner];
    const other = this.#corners[otherCorner];
    const brightness = darkest + Math.max(values[one], values[one + 1], values[one + 2]);
    const { light, share, rest } = this.#tolerance;
    for (let part = 0; part < this.#size; part++) {
      const most = part < 3 ? light + share * brightness : rest;
      if (Math.abs(values[one + part] - values[other + part]) > most) return false;
    }
    return true;
  }

  #interpolate(left: number, top: number, right: number, bottom: number): void {
    const values = this.#values;
    const corners = this.#corners;
    for (let y = top; y <= bottom; y++) {
      for (let x = left; x <= right; x++) {
        const sample = this.#sampleAt(x, y);
        if (this.#isMeasured[sample]) continue;
        this.#isKnown[sample] = 1;
        const across = (x - left) / (right - left);
        const down = (y - top) / (bottom - top);
        for (let part = 0; part < this.#size; part++) {
          const above = values[corners[0] + part] * (1 - across) + values[corners[1] + part] * across;
          const below = values[corners[2] + part] * (1 - across) + values[corners[3] + part] * across;
          values[sample * this.#size + part] = above + (below - above) * down;
        }
      }
    }
  }

  /** The least direct light in a cell. Undefined if the cell is curved, or a wall stands between two of its texels. */
  #darkestIfClear(left: number, top: number, right: number, bottom: number): number | undefined {
    const { samples, direct } = this.#piece;
    const first = this.#sampleAt(left, top) * Sample.size;
    let darkest = Infinity;
    for (let y = top; y <= bottom; y++) {
      for (let x = left; x <= right; x++) {
        const at = this.#sampleAt(x, y) * Sample.size;
        const from = this.#sampleAt(x, y) * Direct.size;
        // Its ways that lead to another texel of the cell, in the order of the bits of `WALLED`.
        const inwards = +(x < right) | (+(x > left) << 1) | (+(y < bottom) << 2) | (+(y > top) << 3);
        if (direct[from + Direct.open] === 0 || direct[from + Direct.walls] & (inwards * WALLED)) return undefined;
        let shift = 0;
        let cosine = 0;
        for (let axis = 0; axis < 3; axis++) {
          shift += Math.abs(samples[at + Sample.target + axis] - direct[from + Direct.point + axis]);
          cosine += samples[first + Sample.smoothNormal + axis] * samples[at + Sample.smoothNormal + axis];
        }
        if (cosine < FLAT || shift > samples[at + Sample.step] * MOST_SHIFT) return undefined;
        const color = from + Direct.color;
        darkest = Math.min(darkest, Math.max(0, direct[color], direct[color + 1], direct[color + 2]));
      }
    }
    return darkest;
  }

  #sampleAt(x: number, y: number): number {
    return this.#first + y * this.#width + x;
  }

  /** Measures a sample, once, and gives where its numbers are. */
  #visit(sample: number): number {
    const at = sample * this.#size;
    if (this.#isMeasured[sample]) return at;
    this.#isMeasured[sample] = this.#isKnown[sample] = 1;
    if (this.#piece.direct[sample * Direct.size + Direct.open] !== 0) this.#measure(sample, this.#values, at);
    return at;
  }
}
