import { Vector3 } from "three";
import { placementOf } from "../../world/entity-handle.js";
import type { Entity } from "../../world/world.js";
import { fade } from "./smoothing.js";

/** In metres. Whoever is this near above a mover stands on it. */
const UNDERFOOT = 0.05;

interface Ride {
  readonly mover: Entity;
  readonly moverWas: Vector3;
}

/** Others are shown in the past, and lifts ahead of time. This keeps others' feet on the lifts all the same. */
export class Riders {
  #rides = new Map<Entity, Ride>();
  #shifts = new Map<Entity, Vector3>();

  /** Call it while all are in the past. */
  find(bodies: readonly Entity[], movers: ReadonlySet<Entity>): void {
    this.#rides = new Map();
    if (movers.size === 0) return;
    for (const body of bodies) {
      const mover = groundOf(body);
      if (mover && movers.has(mover)) this.#rides.set(body, { mover, moverWas: mover.position.clone() });
    }
  }

  /** Call it once the movers are where they are shown. One who has stepped off sinks back into the past. */
  carry(bodies: readonly Entity[], step: number): void {
    const shifts = new Map<Entity, Vector3>();
    for (const body of bodies) {
      const ride = this.#rides.get(body);
      const last = this.#shifts.get(body);
      const shift = ride ? ride.mover.position.clone().sub(ride.moverWas) : last && fade(last, step);
      if (!shift || shift.lengthSq() === 0) continue;
      body.position.add(shift);
      shifts.set(body, shift);
    }
    this.#shifts = shifts;
  }
}

function groundOf(body: Entity): Entity | null {
  const { position, box } = placementOf(body);
  if (!body.onGround || !box) return null;
  const above = new Vector3(0, UNDERFOOT, 0).add(position);
  const below = new Vector3(0, -UNDERFOOT, 0).add(position);
  return body.world.traceBox(above, below, box, { ignore: body }).entity;
}
