import { Box3, Vector3 } from "three";
import { isSameVector } from "../../level/vectors.js";
import type { Placement } from "../placement.js";
import { GAP, sweptBounds } from "./body-tracer.js";
import type { Space } from "./space.js";

/** A move stops short of what is solid, so this near counts as touching it. */
const CONTACT = 4 * GAP;
const HERE = new Vector3();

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
  readonly #back = new Vector3();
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
      const meetings = this.#meetingsOf(mover);
      if (!meetings) continue;
      const { teleports } = mover;
      let reached = 0;
      for (const { body, fraction } of meetings) {
        // One who is teleported away never gets to what lay behind.
        if (mover.teleports !== teleports && fraction > reached) break;
        reached = fraction;
        this.#tell(body, mover);
        if (body.solid || hasMoved(body)) this.#tell(mover, body);
      }
    }
    // Clearing allocates, even where there is nothing to clear.
    if (this.#told.size > 0) this.#told.clear();
  }

  #tell(toucher: Placement, other: Placement): void {
    if (!toucher.feelsTouch || toucher.entity.removed || other.entity.removed) return;
    const pair = `${toucher.id} ${other.id}`;
    if (this.#told.has(pair)) return;
    this.#told.add(pair);
    this.#touch(toucher, other);
  }

  #meetingsOf(mover: Placement): Meeting[] | undefined {
    if (mover.shape && !mover.feelsTouch && !this.#mayMeetToucher(mover)) return undefined;
    if (mover.entity.removed || mover.motion.noclip) return undefined;
    const { position: from } = mover.previous;
    const { position: to } = mover;
    const { grid } = this.#space;
    const room = sweptBounds(from, to, mover.box!, CONTACT, this.#room);
    let meetings: Meeting[] | undefined;
    for (const body of mover.feelsTouch ? grid.query(room, this.#found) : grid.queryTouchers(room, this.#found)) {
      if (body === mover || !body.hasBody) continue;
      const fraction = this.#whereMet(mover, body);
      if (fraction !== undefined) (meetings ??= []).push({ body, fraction });
    }
    return meetings?.sort((a, b) => a.fraction - b.fraction || a.body.id - b.body.id);
  }

  /** It goes by the broad phase's bounds, which may be rough and spare working out how the mover is turned. */
  #mayMeetToucher(mover: Placement): boolean {
    const { grid } = this.#space;
    const { position, previous } = mover;
    const room = this.#room;
    if (!grid.readFiledBox(mover, room)) return false;
    const back = this.#back;
    back.x = previous.position.x - position.x;
    back.y = previous.position.y - position.y;
    back.z = previous.position.z - position.z;
    return grid.queryTouchers(sweptBounds(back, HERE, room, 2 * CONTACT, room), this.#found).length > 0;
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
  return (boxes ?? shape) !== undefined && (walked || !isSameVector(position, previous.position));
}
