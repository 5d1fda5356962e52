import type { Vector3 } from "three";
import type { Entity } from "../../world/world.js";
import { DISMOUNT_SECONDS, moverUnder } from "../movers.js";
import { fade } from "./smoothing.js";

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
      const mover = moverUnder(body);
      if (mover && movers.has(mover)) this.#rides.set(body, { mover, moverWas: mover.position.clone() });
    }
  }

  /** Call it once the movers are where they are shown. One who has stepped off sinks back into the past. */
  carry(bodies: readonly Entity[], step: number): void {
    const shifts = new Map<Entity, Vector3>();
    for (const body of bodies) {
      const ride = this.#rides.get(body);
      const last = this.#shifts.get(body);
      const shift = ride ? ride.mover.position.clone().sub(ride.moverWas) : last && fade(last, step / DISMOUNT_SECONDS);
      if (!shift || shift.lengthSq() === 0) continue;
      body.position.add(shift);
      shifts.set(body, shift);
    }
    this.#shifts = shifts;
  }
}
