import type { Openings } from "./openings.js";
import { HAIR, Outline } from "./outline.js";

/**
 * Bounds on where lines from one opening can go once they have passed a window in another.
 *
 * Say the window reaches `r` along a direction in its plane. A line from a point that is at `a` along that direction,
 * and `d` behind the plane, gains at most `(r - a) / d` along it for each unit that it goes on past the plane.
 * That slope is greatest from one of the source's corners, and so each direction gives one plane that no line crosses.
 */
export class Beam {
  /** They face outwards. */
  readonly #planes: Float64Array;
  #planeCount = 0;
  readonly #source: Outline;
  readonly #nearness: Float64Array;
  readonly #openings: Openings;

  constructor(openings: Openings) {
    this.#openings = openings;
    this.#planes = new Float64Array(openings.mostDirections * 4);
    this.#source = new Outline(openings);
    this.#nearness = new Float64Array(this.#source.points.length / 3);
  }

  /** `reaches` has the window's reach along each of its opening's directions, indexed as those are. */
  aim(source: number, window: number, reaches: Float64Array): void {
    const { planes, firstDirection, directions } = this.#openings;
    this.#source.load(source);
    this.#source.keep(planes, window, -1);
    const { points, count } = this.#source;
    const normalX = planes[window * 4];
    const normalY = planes[window * 4 + 1];
    const normalZ = planes[window * 4 + 2];
    const distance = planes[window * 4 + 3];

    const nearness = this.#nearness;
    for (let corner = 0; corner < count; corner++) {
      const at = corner * 3;
      const depth = distance - (normalX * points[at] + normalY * points[at + 1] + normalZ * points[at + 2]);
      nearness[corner] = depth > HAIR ? 1 / depth : Infinity;
    }

    const bounds = this.#planes;
    let end = 0;
    for (let direction = firstDirection[window]; direction < firstDirection[window + 1]; direction++) {
      const x = directions[direction * 3];
      const y = directions[direction * 3 + 1];
      const z = directions[direction * 3 + 2];
      const reach = reaches[direction];
      let slope = -Infinity;
      for (let corner = 0; corner < count; corner++) {
        const gain = reach - (x * points[corner * 3] + y * points[corner * 3 + 1] + z * points[corner * 3 + 2]);
        // A corner on the window's own edge has no slope; the corners beside it speak for its surroundings.
        if (nearness[corner] === Infinity && gain <= HAIR) continue;
        if (gain * nearness[corner] > slope) slope = gain * nearness[corner];
      }
      if (!Number.isFinite(slope)) continue;
      const unit = 1 / Math.sqrt(1 + slope * slope);
      bounds[end++] = (x - slope * normalX) * unit;
      bounds[end++] = (y - slope * normalY) * unit;
      bounds[end++] = (z - slope * normalZ) * unit;
      bounds[end++] = (reach - slope * distance) * unit;
    }
    this.#planeCount = end / 4;
  }

  /** Cuts an outline, which is part of `opening`, down to what is in the beam. Says whether anything was lost. */
  trim(outline: Outline, opening: number): boolean {
    const { balls } = this.#openings;
    const planes = this.#planes;
    const x = balls[opening * 4];
    const y = balls[opening * 4 + 1];
    const z = balls[opening * 4 + 2];
    const radius = balls[opening * 4 + 3];
    let lost = false;
    for (let plane = 0; plane < this.#planeCount && outline.count > 0; plane++) {
      const at = plane * 4;
      const height = planes[at] * x + planes[at + 1] * y + planes[at + 2] * z - planes[at + 3];
      if (height > -radius && outline.keep(planes, plane, -1)) lost = true;
    }
    return lost;
  }
}
