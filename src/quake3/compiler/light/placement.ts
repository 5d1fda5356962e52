import type { Triple } from "../../formats/bsp.js";
import { add, dot, length, scale, subtract } from "../../formats/triples.js";
import { chartAxes } from "./charts.js";
import type { Curves } from "./occluders.js";
import type { Probe } from "./scene.js";
import { NO_HIT, type Tracer } from "./tracer.js";

/** How far a sample keeps from a wall. */
const WALL_GAP = 0.5;
/** How far a sample keeps from a curve, which may meet its face at a very flat angle. */
const CURVE_GAP = 2;
/** A corner takes two slides and a last look. */
const MOST_SLIDES = 3;
/** How far round a texel its shadows are smoothed, in steps. */
const SMOOTHING = 0.35;
/** A wall nearer than this leaves no floor to see between itself and the texel. */
const TOUCHING = 2;

/** In steps: more than the diagonal of a texel on the steepest face. */
const LONGEST_WAY = 2.5;
/** In longest ways: how far around a texel the curves are listed. */
const NEIGHBOURHOOD = 6;

/** Bits, each shifted by a way from `waysAlong`: something stands before the next texel, and floor shows before it. */
export const WALLED = 1;
export const WALLED_AFAR = 16;

/** The steps to the next texel: right, left, down and up. */
function waysAlong(normal: Triple, step: number): Triple[] {
  const [across, down, up] = chartAxes(normal);
  const ways: Triple[] = [];
  for (const axis of [across, down]) {
    const way: Triple = [0, 0, 0];
    way[axis] = step;
    way[up] = (-step * normal[axis]) / normal[up];
    ways.push(way, scale(way, -1));
  }
  return ways;
}

/** Whether a point is within some distance of the box whose six numbers start at `at`. */
function isWithin(distance: number, point: Triple, boxes: Float32Array, at: number): boolean {
  let squared = 0;
  for (let axis = 0; axis < 3; axis++) {
    const gap = Math.max(0, boxes[at + axis] - point[axis], point[axis] - boxes[at + 3 + axis]);
    squared += gap * gap;
  }
  return squared <= distance * distance;
}

/** Keeps samples in the open, and on their own face's side of every wall. */
export class Placement {
  readonly #probe: Probe;
  readonly #tracer: Tracer;
  readonly #curves: Curves | undefined;
  /** A ball around some texel of late, and the curves whose boxes reach into it. The next texel is mostly in it too. */
  #around = { centre: [0, 0, 0] as Triple, radius: 0, curves: [] as number[] };

  constructor(probe: Probe, curves?: Curves) {
    this.#curves = curves;
    this.#probe = probe;
    this.#tracer = probe.tracer;
  }

  /** As near the target as can be reached from the anchor. Undefined where that part of the face is covered. */
  settle(target: Triple, anchor: Triple, normal: Triple): Triple | undefined {
    const start = this.#unbury(anchor, normal);
    if (!start) return undefined;
    const tracer = this.#tracer;
    let goal = target;
    for (let slide = 0; slide < MOST_SLIDES; slide++) {
      const way = subtract(goal, start);
      const distance = length(way);
      if (distance === 0) return goal;
      tracer.start(start[0], start[1], start[2]);
      tracer.aim(way[0] / distance, way[1] / distance, way[2] / distance, distance + WALL_GAP / 2);
      const hit = tracer.nearest();
      if (hit === NO_HIT) return this.#probe.isBuried(goal) ? start : goal;

      // Straight out of the wall, and not back to the anchor: the face next to this one then finds the same place.
      const wall = scale(tracer.normalOf(hit), tracer.front ? 1 : -1);
      const depth = (-dot(wall, way) * (distance - tracer.distance)) / distance;
      const out = subtract(wall, scale(normal, dot(wall, normal)));
      if (dot(out, out) < 0.1) break;
      goal = add(goal, scale(out, (depth + WALL_GAP) / dot(out, out)));
    }
    return start;
  }

  /**
   * A wall runs on behind an arch, where it is dark, and filtering would smear that over what shows. So a texel that is
   * behind a patch, and next to one in front of it, is measured just in front. Any other stays where it is.
   */
  clearOfCurves(point: Triple, normal: Triple, step: number): Triple {
    if (!this.#curves || !this.#isNearCurve(point, step * LONGEST_WAY)) return point;
    const { isCurved } = this.#curves;
    const tracer = this.#tracer;
    const [right, left, down, up] = waysAlong(normal, step);
    const diagonals = [add(right, down), add(right, up), add(left, down), add(left, up)];
    let nearest = Infinity;
    let best = point;
    tracer.start(point[0], point[1], point[2]);
    for (const way of [right, left, down, up, ...diagonals]) {
      tracer.aim(way[0], way[1], way[2], 1);
      const hit = tracer.nearest();
      if (hit === NO_HIT || tracer.front || isCurved[hit] === 0) continue;
      const distance = tracer.distance * length(way);
      const beyond = add(point, scale(way, (distance + CURVE_GAP) / length(way)));
      if (distance >= nearest || this.#probe.isBuried(beyond)) continue;
      nearest = distance;
      best = beyond;
    }
    return best;
  }

  /** Points around a texel that can be reached from it, and the bits that say which ways are walled. */
  survey(point: Triple, normal: Triple, step: number): { spots: Triple[]; walls: number } {
    const tracer = this.#tracer;
    let walls = 0;
    tracer.start(point[0], point[1], point[2]);
    const spots = waysAlong(normal, step).map((way, index) => {
      tracer.aim(way[0], way[1], way[2], 1);
      if (tracer.nearest() !== NO_HIT)
        walls |= (tracer.distance * step > TOUCHING ? WALLED | WALLED_AFAR : WALLED) << index;
      return add(point, scale(way, Math.min(SMOOTHING, tracer.distance / 2)));
    });
    return { spots, walls };
  }

  #isNearCurve(point: Triple, reach: number): boolean {
    const { boxes } = this.#curves!;
    if (length(subtract(point, this.#around.centre)) + reach >= this.#around.radius) {
      const radius = reach * NEIGHBOURHOOD;
      const curves: number[] = [];
      for (let at = 0; at < boxes.length; at += 6) if (isWithin(radius, point, boxes, at)) curves.push(at);
      this.#around = { centre: point, radius, curves };
    }
    return this.#around.curves.some((at) => isWithin(reach, point, boxes, at));
  }

  #unbury(anchor: Triple, normal: Triple): Triple | undefined {
    if (!this.#probe.isBuried(anchor)) return anchor;
    const nearby = waysAlong(normal, WALL_GAP * 2).map((way) => add(anchor, way));
    return nearby.find((point) => !this.#probe.isBuried(point));
  }
}
