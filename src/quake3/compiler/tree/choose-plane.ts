import { axialPlane, axisOf, type Plane } from "../plane.js";
import { BOTH_SIDES, boundsOf, FRONT, type Polygon, polygonArea, sidesReached } from "../polygon.js";
import { centreOf, THINNEST } from "./cell.js";

/** A polygon that no leaf may reach through. */
export interface Divider {
  /** Dividers on one plane share this object. */
  plane: Plane;
  polygon: Polygon;
  area: number;
  /** A hint: it is used before any other. */
  urgent: boolean;
}

/** Only so many planes are tried, each on so many dividers, which keeps a choice linear in their number. */
const CANDIDATES = 24;
const WITNESSES = 128;
/** A slanted plane leaves wedges wherever it runs on past its own wall. */
const SLANT_WORTH = 0.25;
/** Among more dividers than this, an even split matters as much as a large wall. */
const CROWD = 200;

export function createDivider(plane: Plane, polygon: Polygon, urgent: boolean): Divider {
  return { plane, polygon, area: polygonArea(polygon), urgent };
}

/** The plane to split by next: above all one that cuts few other walls, then one that holds much wall. */
export function choosePlane(dividers: Divider[]): Plane {
  const urgent = dividers.filter((divider) => divider.urgent);
  const worths = new Map<Plane, number>();
  for (const { plane, area } of urgent.length > 0 ? urgent : dividers) {
    worths.set(plane, (worths.get(plane) ?? 0) + area * (axisOf(plane) < 0 ? SLANT_WORTH : 1));
  }
  if (worths.size === 1) return (urgent[0] ?? dividers[0]).plane;

  const witnesses = sample(dividers, WITNESSES);
  let best = dividers[0].plane;
  let bestScore = -1;
  for (const plane of shortlist(worths)) {
    const worth = worths.get(plane)!;
    if (scoreOf(worth, 0) <= bestScore) continue;
    const { front, back, cut } = tally(witnesses, plane);
    const evenness = (Math.min(front, back) + 1) / witnesses.length;
    const cuts = (cut * dividers.length) / witnesses.length;
    const score = scoreOf(dividers.length > CROWD ? worth * evenness : worth, cuts);
    if (score <= bestScore) continue;
    best = plane;
    bestScore = score;
  }
  return best;
}

/** A plane with about half of the dividers on each side, if there is one. In a dome, none of their own planes is such. */
export function halvingPlane(dividers: Divider[]): Plane | undefined {
  const witnesses = sample(dividers, WITNESSES);
  const centres = witnesses.map(({ polygon }) => centreOf(polygon));
  const { min, max } = boundsOf(centres);
  const longestFirst = [0, 1, 2].toSorted((a, b) => max[b] - min[b] - (max[a] - min[a]));
  const planes = longestFirst.map((axis) => {
    const positions = centres.map((centre) => centre[axis]).toSorted((a, b) => a - b);
    return axialPlane(axis, Math.round(positions[positions.length >> 1]));
  });
  return planes.find((plane) => {
    const { front, back } = tally(witnesses, plane);
    return Math.min(front, back) >= witnesses.length / 4;
  });
}

/** These powers gave the fewest clusters, and no worse a PVS, on OpenArena's sources. */
function scoreOf(worth: number, cuts: number): number {
  return Math.sqrt(Math.sqrt(worth)) / ((1 + cuts) * (1 + cuts));
}

/** The worthiest planes, and a spread of the rest, since the largest walls tend to be the outermost. */
function shortlist(worths: ReadonlyMap<Plane, number>): Plane[] {
  const planes = [...worths.keys()];
  if (planes.length <= CANDIDATES) return planes;
  const ranked = planes.toSorted((a, b) => worths.get(b)! - worths.get(a)!);
  return [...ranked.slice(0, CANDIDATES), ...sample(ranked.slice(CANDIDATES), CANDIDATES / 3)];
}

function tally(dividers: Divider[], plane: Plane): { front: number; back: number; cut: number } {
  const counts = { front: 0, back: 0, cut: 0 };
  for (let index = 0; index < dividers.length; index++) {
    if (dividers[index].plane === plane) continue;
    const sides = sidesReached(dividers[index].polygon, plane, THINNEST);
    if (sides === BOTH_SIDES) counts.cut++;
    else if (sides === FRONT) counts.front++;
    else counts.back++;
  }
  return counts;
}

function sample<Item>(items: Item[], count: number): Item[] {
  if (items.length <= count) return items;
  return Array.from({ length: count }, (_, index) => items[Math.floor(((index + 0.5) * items.length) / count)]);
}
