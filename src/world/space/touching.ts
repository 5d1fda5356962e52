import { Box3 } from "three";
import type { Placement } from "../placement.js";
import { GAP, sweptBounds } from "./body-tracer.js";
import { meet } from "./grid.js";
import type { Space } from "./space.js";

/** A move stops short of what is solid, so this near counts as touching it. */
const CONTACT = 4 * GAP;
const FEW_TOUCHERS = 200;
const NOBODY: readonly Placement[] = [];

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
  /** Those with a `touch` handler. */
  readonly #touchers: Placement[] = [];
  /** Their least and greatest x and z, as plain numbers, which are quicker to scan. */
  readonly #toucherEdges: number[] = [];
  /** The pairs of this tick, for two movers each find the other. */
  readonly #told = new Set<string>();

  constructor(space: Space, touch: Touch) {
    this.#space = space;
    this.#touch = touch;
  }

  /** Takes each entity at the end of a tick, oldest first. */
  consider(placement: Placement): void {
    if (hasMoved(placement)) this.#movers.push(placement);
    if (placement.traits.touch) this.#touchers.push(placement);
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
    this.#touchers.length = this.#toucherEdges.length = 0;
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
    let meetings: Meeting[] | undefined;
    for (const body of this.#near(mover, sweptBounds(from, to, box, CONTACT, this.#room))) {
      if (body === mover || !(body.traits.touch ?? mover.traits.touch) || !body.hasBody) continue;
      const fraction = this.#whereMet(mover, body);
      if (fraction !== undefined) (meetings ??= []).push({ body, fraction });
    }
    return meetings?.sort((a, b) => a.fraction - b.fraction || a.body.id - b.body.id);
  }

  /** Rigid bodies lie in heaps, of which few can feel a touch. So they first ask whether any that can is near. */
  #near(mover: Placement, room: Box3): readonly Placement[] {
    const { grid } = this.#space;
    if (!mover.shape || mover.traits.touch || this.#touchers.length > FEW_TOUCHERS)
      return grid.query(room, this.#found);
    const edges = this.#toucherEdges;
    if (edges.length === 0) {
      grid.refresh();
      for (const { bounds } of this.#touchers) edges.push(bounds.min.x, bounds.max.x, bounds.min.z, bounds.max.z);
    }
    const { x: west, z: north } = room.min;
    const { x: east, z: south } = room.max;
    for (let at = 0; at < edges.length; at += 4) {
      const isNear = edges[at] <= east && edges[at + 1] >= west && edges[at + 2] <= south && edges[at + 3] >= north;
      if (isNear && meet(this.#touchers[at / 4].bounds, room)) return grid.query(room, this.#found);
    }
    return NOBODY;
  }

  /** How far along its way a mover has met a body, if it has. */
  #whereMet({ shape, box, position, previous }: Placement, body: Placement): number | undefined {
    const margin = body.solid ? CONTACT : 0;
    if (shape) return shape.meets(body.entity, position.clone().sub(previous.position), margin);
    const grown = this.#grown.copy(box!).expandByScalar(margin);
    const { startSolid, fraction } = this.#space.bodies.trace(body, previous.position, position, grown, ~0);
    if (startSolid) return 0;
    return fraction < 1 ? fraction : undefined;
  }
}

function hasMoved({ boxes, shape, walked, position, previous }: Placement): boolean {
  return (boxes ?? shape) !== undefined && (walked || !position.equals(previous.position));
}
