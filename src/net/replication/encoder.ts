import type { Entity } from "../../world/entity.js";
import type { World } from "../../world/world.js";

/** What one client has been sent. Drop it when the client leaves; a client that comes back needs a new one. */
export class Baseline {
  /** Whose eyes and ears choose what is sent. This one's place is sent exactly. */
  constructor(readonly player: Entity) {}
}

/** Turns one world into snapshots for any number of clients. */
export class Encoder {
  constructor(readonly world: World) {}

  /** Notes what has changed. Call it between ticks, at any rate, then `encode` once for each client. */
  capture(): void {}

  /** The last capture, as changes to what a client has. The bytes are the caller's, and must all arrive, in order. */
  encode(_baseline: Baseline): Uint8Array {
    return new Uint8Array();
  }

  dispose(): void {}
}
