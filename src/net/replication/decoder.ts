import type { Entity } from "../../world/entity.js";
import type { Replica } from "../../world/replica.js";
import type { Sample, Snapshot } from "./snapshot.js";

export interface ApplyOptions {
  /** Whether to move an entity that is there already to its sent place. Default: yes. One that arrives is always placed. */
  moves?: (entity: Entity) => boolean;
}

/** Brings a replica up to date from an `Encoder`'s bytes. */
export class Decoder {
  constructor(readonly replica: Replica) {}

  /** The client's own player, once a snapshot has been applied. */
  get player(): Entity | undefined {
    return undefined;
  }

  /** Parses the next snapshot, and leaves the world alone. Read each once, in order. */
  read(_bytes: Uint8Array): Snapshot {
    return undefined as never;
  }

  /** Spawns, changes and removes entities, then plays the events. Apply each once, in order, however long after reading. */
  apply(_snapshot: Snapshot, _options: ApplyOptions = {}): void {}

  /** The newest that has been read of a component, applied or not. */
  latest(_id: number): Sample | undefined {
    return undefined;
  }

  /** Gives a component a sample's state, config, data and place: where a prediction starts from. */
  restore(_sample: Sample): void {}
}
