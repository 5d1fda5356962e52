import { MathUtils } from "three";
import { placementOf } from "../../world/entity-handle.js";
import { moveTo, type PlaceState } from "../../world/place-state.js";
import type { Angles } from "../../world/space/rotation.js";
import { anglesBetween } from "../../world/view/pose.js";
import type { Entity } from "../../world/world.js";
import type { Decoder } from "../replication/decoder.js";
import type { SentPlace, Snapshot } from "../replication/snapshot.js";

const LEAVE_IN_PLACE = { moves: () => false };

/** Holds snapshots until their time has come, and shows entities between the last of them and the next. */
export class Timeline {
  readonly #decoder: Decoder;
  readonly #waiting: Snapshot[] = [];
  /** By id, as of the last snapshot that was played. */
  readonly #places = new Map<number, SentPlace>();
  /** The ids of those that have teleported since they were last placed. */
  readonly #teleported = new Set<number>();
  #playedTick = 0;

  constructor(decoder: Decoder) {
    this.#decoder = decoder;
  }

  get playedTick(): number {
    return this.#playedTick;
  }

  add(bytes: Uint8Array): void {
    this.#waiting.push(this.#decoder.read(bytes));
  }

  /** Lets all happen that the host did up to a tick: spawns, removals, changes of data, sounds. It moves nothing. */
  playUntil(tick: number): void {
    while (this.#waiting.length > 0 && this.#waiting[0].ticks <= tick) {
      const snapshot = this.#waiting.shift()!;
      this.#playedTick = snapshot.ticks;
      this.#notePlaces(snapshot);
      this.#decoder.apply(snapshot, LEAVE_IN_PLACE);
    }
  }

  /** Puts entities as the last snapshot played has them, for a look. Call `place` afterwards. */
  placeAsPlayed(entities: readonly Entity[]): void {
    for (const entity of entities) {
      const place = this.#places.get(entity.id);
      if (place) moveTo(entity, place);
    }
  }

  /** Puts entities where they were at a tick, which lies between the last snapshot played and the next. */
  place(entities: readonly Entity[], tick: number): void {
    const next = this.#waiting.at(0);
    const part = next ? Math.max(0, (tick - this.#playedTick) / (next.ticks - this.#playedTick)) : 0;
    for (const entity of entities) {
      const from = this.#places.get(entity.id);
      if (!from) continue;
      const to = next?.samples.get(entity.id)?.place;
      if (to?.teleports === from.teleports) moveBetween(entity, from, to, part);
      else moveTo(entity, from);
      if (!this.#teleported.has(entity.id)) continue;
      const placement = placementOf(entity);
      placement.teleports++;
      placement.remember();
    }
    this.#teleported.clear();
  }

  #notePlaces({ departures, samples }: Snapshot): void {
    for (const id of departures) this.#places.delete(id);
    for (const { id, place } of samples.values()) {
      if (!place) continue;
      const before = this.#places.get(id);
      if (before && before.teleports !== place.teleports) this.#teleported.add(id);
      this.#places.set(id, place);
    }
  }
}

/** Puts an entity a part of the way between two places. What cannot be blended stays as in the first. */
function moveBetween(entity: Entity, from: PlaceState, to: PlaceState, part: number): void {
  const blend = (one: number[], other: number[]) => one.map((value, axis) => MathUtils.lerp(value, other[axis], part));
  moveTo(entity, from);
  entity.position.fromArray(blend(from.position, to.position));
  entity.velocity.fromArray(blend(from.velocity, to.velocity));
  const placement = placementOf(entity);
  Object.assign(placement, anglesBetween(anglesOf(from), anglesOf(to), part));
  if (from.crouching === to.crouching) placement.eyeLag = MathUtils.lerp(from.eyeLag, to.eyeLag, part);
}

function anglesOf({ angles: [yaw, pitch, roll] }: PlaceState): Angles {
  return { yaw, pitch, roll };
}
