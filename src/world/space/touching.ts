import { Box3 } from "three";
import type { Placement } from "../placement.js";
import { GAP, sweptBounds } from "./body-tracer.js";
import type { Space } from "./space.js";

/** A move stops short of what is solid, so this near counts as touching it. */
const CONTACT = 4 * GAP;

/** Tells `toucher` that `other` has met it. */
export type Touch = (toucher: Placement, other: Placement) => void;

interface Meeting {
  readonly body: Placement;
  /** How far along the mover's way. */
  readonly fraction: number;
}

/** Finds who has met whom in a tick, anywhere along their ways. */
export class Touching {
  readonly #space: Space;
  readonly #touch: Touch;
  readonly #found: Placement[] = [];
  readonly #room = new Box3();
  readonly #grown = new Box3();
  readonly #movers: Placement[] = [];
  /** The pairs of this tick, for two movers each find the other. */
  readonly #told = new Set<string>();

  constructor(space: Space, touch: Touch) {
    this.#space = space;
    this.#touch = touch;
  }

  /** Takes each entity at the end of a tick, oldest first. */
  consider(placement: Placement): void {
    if (hasMoved(placement)) this.#movers.push(placement);
  }

  /** Runs the `touch` handlers. */
  settle(): void {
    for (const mover of this.#movers.splice(0)) {
      const { teleports } = mover;
      let reached = 0;
      for (const { body, fraction } of this.#meetingsOf(mover) ?? []) {
        // One who is teleported away never gets to what lay behind.
        if (mover.teleports !== teleports && fraction > reached) break;
        reached = fraction;
        this.#tell(body, mover);
        if (body.solid || hasMoved(body)) this.#tell(mover, body);
      }
    }
    this.#told.clear();
  }

  #tell(toucher: Placement, other: Placement): void {
    if (!toucher.traits.touch || toucher.entity.removed || other.entity.removed) return;
    const pair = `${toucher.id} ${other.id}`;
    if (this.#told.has(pair)) return;
    this.#told.add(pair);
    this.#touch(toucher, other);
  }

  #meetingsOf(mover: Placement): Meeting[] | undefined {
    if (mover.entity.removed || mover.motion.noclip) return undefined;
    const { position: from } = mover.previous;
    const { position: to } = mover;
    const box = mover.box!;
    const { grid, bodies } = this.#space;
    let meetings: Meeting[] | undefined;
    for (const body of grid.query(sweptBounds(from, to, box, CONTACT, this.#room), this.#found)) {
      if (body === mover || !(body.traits.touch ?? mover.traits.touch) || !(body.brush ?? body.boxes)) continue;
      const shape = body.solid ? this.#grown.copy(box).expandByScalar(CONTACT) : box;
      const { startSolid, fraction } = bodies.trace(body, from, to, shape, ~0);
      if (startSolid || fraction < 1) (meetings ??= []).push({ body, fraction: startSolid ? 0 : fraction });
    }
    return meetings?.sort((a, b) => a.fraction - b.fraction || a.body.id - b.body.id);
  }
}

function hasMoved({ boxes, walked, position, previous }: Placement): boolean {
  return boxes !== undefined && (walked || !position.equals(previous.position));
}
