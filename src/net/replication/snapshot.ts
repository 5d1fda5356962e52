import type { Vec3 } from "../../components/types/property-type.js";
import type { EventDefinition } from "../../world/events.js";
import type { PlaceState } from "../../world/place-state.js";

/** A place as it was sent. `teleports` changes with each teleport. */
export interface SentPlace extends PlaceState {
  teleports: number;
  isPlayer: boolean;
}

/** All that is known of one component at one tick. It never changes, so it can be kept. */
export interface Sample {
  readonly id: number;
  /** Undefined for a plain component. */
  readonly place: SentPlace | undefined;
  /** Its state, timers, config and data, with ids for references. */
  readonly fields: readonly unknown[];
}

/** A component that has spawned or come into sight. */
export interface Arrival {
  readonly type: string;
  readonly name: string;
  /** Its own, then those of its parts. */
  readonly ids: readonly number[];
}

export interface SentEvent {
  readonly event: EventDefinition;
  /** With ids for references. */
  readonly value: unknown;
  /** The id of the entity that it is at, or 0. */
  readonly entity: number;
  readonly point: Vec3 | undefined;
  /** Whether it is for this client's player alone. */
  readonly personal: boolean;
}

/** What has changed for one client since its last snapshot. */
export interface Snapshot {
  /** The server's `world.ticks`. */
  readonly ticks: number;
  /** The id of the client's own player. */
  readonly player: number;
  readonly arrivals: readonly Arrival[];
  /** What was removed, or has left sight. */
  readonly departures: readonly number[];
  /** By id, only those that changed. */
  readonly samples: ReadonlyMap<number, Sample>;
  /** The keys of `world.values` that changed; undefined for one that was deleted. */
  readonly values: ReadonlyMap<string, unknown>;
  /** What the systems that changed now keep, by their index among `mirroredSystems`. */
  readonly systems: ReadonlyMap<number, Uint8Array>;
  readonly events: readonly SentEvent[];
}
