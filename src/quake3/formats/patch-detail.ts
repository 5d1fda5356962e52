import type { BspFace, Triple } from "./bsp.js";
import { PointWelder } from "./point-welder.js";
import { cross, dot, length, midpoint, subtract, tripleAt } from "./triples.js";

/** How far, in map units, a mesh may stray from its curve. */
const TOLERANCE = 1;
/** A curve that bulges less than this is straight. Any other is halved at least once, so that thin pipes stay round. */
const STRAIGHT = 0.1;
/** Saddles are bent along no edge, so their error shows in no outline and may be larger. */
const TWIST_TOLERANCE = 4;
export const MOST_HALVINGS = 5;
/** The key of a curve with no length, such as the tip of a cone. It cannot crack. */
const POINT = "";

/** A strip of a patch, three control points across, or a curve along which strips meet. */
export interface Span {
  /** It is cut into 2 ** halvings steps. */
  halvings: number;
  /** Each of these must be halved `offset` times more than this one, or a crack opens. */
  readonly ties: { span: Span; offset: number }[];
}

export interface PatchSpans {
  columns: Span[];
  rows: Span[];
}

type Curve = [start: Triple, control: Triple, end: Triple];

/** Decides how finely to cut each patch: as its curves need, and exactly as its neighbours where they share a curve. */
export function choosePatchDetail(patches: readonly BspFace[], positions: Float32Array): PatchSpans[] {
  const seams = new Seams();
  const chosen = patches.map(({ firstVertex, patchWidth, patchHeight }) => {
    const point = (column: number, row: number) => tripleAt(positions, firstVertex + row * patchWidth + column);
    const spans = {
      columns: measureSpans(patchWidth, patchHeight, point, seams),
      rows: measureSpans(patchHeight, patchWidth, (row, column) => point(column, row), seams),
    };
    refineSaddles(spans, point);
    return spans;
  });
  seams.tieHalves();
  spreadDetail(chosen.flatMap(({ columns, rows }) => [...columns, ...rows]));
  return chosen;
}

type PointAt = (along: number, across: number) => Triple;

function measureSpans(points: number, breadth: number, point: PointAt, seams: Seams): Span[] {
  const spans: Span[] = [];
  for (let along = 0; along + 2 < points; along += 2) {
    const span: Span = { halvings: 0, ties: [] };
    for (let across = 0; across < breadth; across++) {
      const curve: Curve = [point(along, across), point(along + 1, across), point(along + 2, across)];
      span.halvings = Math.max(span.halvings, halvingsFor(bulge(curve)));
      // Only the even lines of control points lie on the surface.
      if (across % 2 === 0) seams.add(curve, span);
    }
    spans.push(span);
  }
  return spans;
}

function halvingsFor(error: number): number {
  if (error < STRAIGHT) return 0;
  // Halving a parabola quarters its distance from its chords.
  let halvings = 1;
  for (let left = error / 4; left > TOLERANCE && halvings < MOST_HALVINGS; left /= 4) halvings++;
  return halvings;
}

/** How far a curve gets from its chord: half as far as its control point. */
function bulge([start, control, end]: Curve): number {
  const chord = subtract(end, start);
  const arm = subtract(control, start);
  const nearest = Math.min(1, Math.max(0, dot(arm, chord) / (dot(chord, chord) || 1)));
  const offset: Triple = [arm[0] - nearest * chord[0], arm[1] - nearest * chord[1], arm[2] - nearest * chord[2]];
  return length(offset) / 2;
}

/** Four corners that are not in one plane make a curved surface even between straight edges. */
function refineSaddles({ columns, rows }: PatchSpans, point: PointAt): void {
  for (const [y, row] of rows.entries()) {
    for (const [x, column] of columns.entries()) {
      const corner = point(x * 2, y * 2);
      const beside = point(x * 2 + 2, y * 2);
      const normal = cross(subtract(point(x * 2 + 2, y * 2 + 2), corner), subtract(point(x * 2, y * 2 + 2), beside));
      const diagonalGap = Math.abs(dot(normal, subtract(beside, corner))) / (length(normal) || 1);
      while (diagonalGap / 2 / (1 << (row.halvings + column.halvings)) > TWIST_TOLERANCE) {
        const coarser = row.halvings < column.halvings ? row : column;
        if (coarser.halvings === MOST_HALVINGS) break;
        coarser.halvings++;
      }
    }
  }
}

/** Finds the curves that several spans run along. */
class Seams {
  readonly #byKey = new Map<string, { curve: Curve; seam: Span }>();
  readonly #points = new PointWelder();

  add(curve: Curve, span: Span): void {
    const key = this.#keyOf(curve);
    if (key === POINT) return;
    let entry = this.#byKey.get(key);
    if (!entry) this.#byKey.set(key, (entry = { curve, seam: { halvings: 0, ties: [] } }));
    tie(span, entry.seam, 0);
  }

  /** Editors split a curve in the middle, so one patch may meet two others along one span. */
  tieHalves(): void {
    for (const { curve, seam } of this.#byKey.values()) {
      if (bulge(curve) < STRAIGHT) continue;
      const [start, control, end] = curve;
      const middle = midpoint(midpoint(start, control), midpoint(control, end));
      for (const tip of [start, end]) {
        const half = this.#byKey.get(this.#keyOf([tip, midpoint(tip, control), middle]))?.seam;
        if (half && half !== seam) tie(half, seam, 1);
      }
    }
  }

  /** The same in both directions. */
  #keyOf(curve: Curve): string {
    const [start, control, end] = curve.map((point) => this.#points.idOf(point));
    if (start === control && end === control) return POINT;
    return `${Math.min(start, end)} ${control} ${Math.max(start, end)}`;
  }
}

function tie(first: Span, second: Span, offset: number): void {
  first.ties.push({ span: second, offset });
  second.ties.push({ span: first, offset: -offset });
}

/** Detail only rises, and has a ceiling, so this ends. */
function spreadDetail(pending: Span[]): void {
  for (let source = pending.pop(); source; source = pending.pop()) {
    for (const { span, offset } of source.ties) {
      const needed = Math.min(MOST_HALVINGS, source.halvings + offset);
      if (span.halvings >= needed) continue;
      span.halvings = needed;
      pending.push(span);
    }
  }
}
