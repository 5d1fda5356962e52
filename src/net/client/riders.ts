import type { Vector3 } from "three";
import type { Entity } from "../../world/world.js";
import { DISMOUNT_SECONDS, moverUnder } from "../movers.js";
import { fade } from "./smoothing.js";

/** Others are shown in the past, and lifts ahead of time. This keeps others' feet on the lifts all the same. */
export class Riders {
  /** The mover under each rider. */
  #rides = new Map<Entity, Entity>();
  #moversWere = new Map<Entity, Vector3>();
  #shifts = new Map<Entity, Vector3>();

  /** Call it while all are as in the last snapshot that was played. */
  find(bodies: readonly Entity[]): void {
    this.#rides = new Map();
    for (const body of bodies) {
      const mover = moverUnder(body);
      if (mover) this.#rides.set(body, mover);
    }
  }

  /** Call it while all are at the time that is shown. */
  noteMovers(movers: Iterable<Entity>): void {
    this.#moversWere = new Map(Array.from(movers, (mover) => [mover, mover.position.clone()]));
  }

  /** Call it once the movers are where they are shown. One who has stepped off sinks back into the past. */
  carry(bodies: readonly Entity[], step: number): void {
    const shifts = new Map<Entity, Vector3>();
    for (const body of bodies) {
      const mover = this.#rides.get(body);
      const moverWas = mover && this.#moversWere.get(mover);
      const last = this.#shifts.get(body);
      const shift = moverWas ? mover.position.clone().sub(moverWas) : last && fade(last, step / DISMOUNT_SECONDS);
      if (!shift || shift.lengthSq() === 0) continue;
      body.position.add(shift);
      shifts.set(body, shift);
    }
    this.#shifts = shifts;
  }
}
