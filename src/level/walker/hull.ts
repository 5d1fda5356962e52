import { Box3, Vector3 } from "three";
import { BLOCKING, LIQUIDS } from "../flags.js";
import { UNIT } from "../map-units.js";
import { type Tracer, TraceResult } from "../trace-result.js";
import { addVectors } from "../vectors.js";
import { QUAKE_RULES } from "./rules.js";

/** The search for open space starts a skin away, and widens by a quarter at a time until it is this far out. */
const NEAREST_ESCAPE = UNIT / 8;
const FARTHEST_ESCAPE = 2048 * UNIT;

/** Towards a cube's faces, edges and corners, in that order, and upwards first. */
const DIRECTIONS: readonly Readonly<Vector3>[] = [1, 0, -1]
  .flatMap((y) => [1, 0, -1].flatMap((x) => [1, 0, -1].map((z) => new Vector3(x, y, z))))
  .filter((direction) => direction.lengthSq() > 0)
  .sort((a, b) => a.lengthSq() - b.lengthSq());

/** A walker's box, and the questions that movement asks the world about it. Each answer lasts until the next. */
export class Hull {
  /** Whether traces use the crouching box. */
  low = false;
  /** Those of the walker in hand. */
  rules = QUAKE_RULES;
  /** The contents that stop it. */
  mask = BLOCKING;
  /** How far the box's middle is above where a player's is. Wetness is judged from there. */
  rise = 0;
  private readonly tracer: Tracer;
  private readonly point = new Box3(new Vector3(), new Vector3());
  private readonly result = new TraceResult();
  private readonly target = new Vector3();

  constructor(tracer: Tracer) {
    this.tracer = tracer;
  }

  trace(from: Vector3, to: Vector3): TraceResult {
    const { standing, crouching } = this.rules;
    return this.tracer.traceBox(from, to, this.low ? crouching : standing, this.mask, this.result);
  }

  traceBy(from: Vector3, offset: Readonly<Vector3>): TraceResult {
    return this.trace(from, addVectors(from, offset, this.target));
  }

  fits(position: Vector3): boolean {
    return !this.trace(position, position).startSolid;
  }

  isWet(position: Vector3, offset: Readonly<Vector3>): boolean {
    addVectors(position, offset, this.target).y += this.rise;
    return ((this.tracer.contentsAt?.(this.target, LIQUIDS) ?? 0) & LIQUIDS) !== 0;
  }

  /** Moves `position` to the nearest place where the box fits, if there is one. */
  escape(position: Vector3): boolean {
    // A centre in the open shows which side of the wall the walker belongs on.
    const centreIsOpen = this.isClear(position, position);
    return (
      (centreIsOpen && this.search(position, (place) => this.isInMap(place) && this.isClear(position, place))) ||
      this.search(position, (place) => this.isInMap(place)) ||
      this.search(position, () => true)
    );
  }

  private search(position: Vector3, suits: (place: Vector3) => boolean): boolean {
    for (let distance = NEAREST_ESCAPE; distance <= FARTHEST_ESCAPE; distance *= 1.25) {
      for (const direction of DIRECTIONS) {
        const place = this.target.copy(position).addScaledVector(direction, distance);
        if (!this.fits(place) || !suits(place)) continue;
        position.copy(place);
        return true;
      }
    }
    return false;
  }

  private isClear(from: Vector3, to: Vector3): boolean {
    const hit = this.tracer.traceBox(from, to, this.point, this.mask, this.result);
    return hit.fraction === 1 && !hit.startSolid;
  }

  private isInMap(place: Vector3): boolean {
    return (this.tracer.clusterAt?.(place) ?? 0) >= 0;
  }
}
