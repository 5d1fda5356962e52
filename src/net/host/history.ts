import { Vector3 } from "three";
import { LIMITS } from "../../core/limits.js";
import { placementOf } from "../../world/entity-handle.js";
import type { Placement } from "../../world/placement.js";
import type { Entity, World } from "../../world/world.js";

/** A position, and whether it crouched. */
const STRIDE = 4;

/** Where one body has been, in the ticks from `first` to `last`. */
class Trail {
  readonly #samples: Float64Array;
  readonly #capacity: number;
  #teleports = -1;
  #first = 0;
  #last = -1;

  constructor(capacity: number) {
    this.#capacity = capacity;
    this.#samples = new Float64Array(capacity * STRIDE);
  }

  /** A teleport begins it anew, so that one who has just respawned is not hit where they died. */
  record({ position, motion, teleports }: Placement, tick: number): void {
    const isUnbroken = teleports === this.#teleports && tick === this.#last + 1;
    this.#first = isUnbroken ? Math.max(this.#first, tick - this.#capacity + 1) : tick;
    this.#last = tick;
    this.#teleports = teleports;
    const at = this.#indexOf(tick);
    position.toArray(this.#samples, at);
    this.#samples[at + 3] = Number(motion.crouching);
  }

  /** Puts a body where it was, as nearly as is known. */
  rewind(body: Placement, tick: number, scratch: Vector3): void {
    if (body.teleports !== this.#teleports) return;
    const then = Math.max(this.#first, Math.min(this.#last, tick));
    const [before, after] = [this.#indexOf(Math.floor(then)), this.#indexOf(Math.ceil(then))];
    body.entity.position.fromArray(this.#samples, before).lerp(scratch.fromArray(this.#samples, after), then % 1);
    body.motion.crouching = this.#samples[before + 3] === 1;
  }

  #indexOf(tick: number): number {
    return (tick % this.#capacity) * STRIDE;
  }
}

/** The recent past of all that can be shot: solid entities with a box. */
export class History {
  readonly #world: World;
  readonly #capacity: number;
  readonly #trails = new Map<Placement, Trail>();
  readonly #scratch = new Vector3();

  constructor(world: World) {
    this.#world = world;
    this.#capacity = Math.ceil(LIMITS.rewindSeconds * world.manager.tickRate) + 1;
  }

  /** After each tick. */
  record(): void {
    const trails = this.#trails;
    for (const body of trails.keys()) if (body.entity.removed || !body.solid) trails.delete(body);
    for (const entity of this.#world.all()) {
      const body = placementOf(entity);
      if (!body.solid || !body.boxes) continue;
      if (!trails.has(body)) trails.set(body, new Trail(this.#capacity));
      trails.get(body)!.record(body, this.#world.ticks);
    }
  }

  /** Asks a question while all but one stand where they did at a tick. */
  asOf<Answer>(tick: number, except: Entity, ask: () => Answer): Answer {
    const present: { body: Placement; position: Vector3; crouching: boolean }[] = [];
    for (const [body, trail] of this.#trails) {
      if (body.entity === except) continue;
      present.push({ body, position: body.position.clone(), crouching: body.motion.crouching });
      trail.rewind(body, tick, this.#scratch);
    }
    try {
      return ask();
    } finally {
      for (const { body, position, crouching } of present) {
        // Through the entity, so that the broad phase looks again.
        body.entity.position.copy(position);
        body.motion.crouching = crouching;
      }
    }
  }
}
