import { Box3, Vector3 } from "three";
import { LIMITS } from "../../core/limits.js";
import { type LiveWorld, liveWorld } from "../../world/live-world.js";
import type { Placement } from "../../world/placement.js";
import type { Entity, World, WorldTrace } from "../../world/world.js";
import { DISMOUNT_SECONDS, isMover, moverUnder, UNDERFOOT } from "../movers.js";

/** A pose is a position, then these. */
const [YAW, PITCH, ROLL, CROUCHING] = [3, 4, 5, 6];
const POSE_LENGTH = 7;
/** This many seconds after a rider has left a mover, too little of the ride shows to matter. */
const RIDE_SHOWS_SECONDS = 5 * DISMOUNT_SECONDS;

function writePose({ position, yaw, pitch, roll, motion }: Placement, poses: Float64Array, at: number): void {
  poses[at] = position.x;
  poses[at + 1] = position.y;
  poses[at + 2] = position.z;
  poses[at + YAW] = yaw;
  poses[at + PITCH] = pitch;
  poses[at + ROLL] = roll;
  poses[at + CROUCHING] = Number(motion.crouching);
}

function readPose(body: Placement, poses: Float64Array, at: number): void {
  // Through the entity, so that the broad phase looks again.
  body.entity.position.fromArray(poses, at);
  body.yaw = poses[at + YAW];
  body.pitch = poses[at + PITCH];
  body.roll = poses[at + ROLL];
  body.motion.crouching = poses[at + CROUCHING] === 1;
}

/** Where one body has been, and what it rode, in the ticks from `first` to `last`. */
class Trail {
  readonly body: Placement;
  readonly isMover: boolean;
  /** What it rode in the last tick. */
  ride: Trail | undefined;
  readonly #capacity: number;
  readonly #poses: Float64Array;
  readonly #rides: (Trail | undefined)[];
  readonly #next = new Vector3();
  #teleports = -1;
  #first = 0;
  #last = -1;

  constructor(body: Placement, capacity: number) {
    this.body = body;
    this.isMover = isMover(body.entity);
    this.#capacity = capacity;
    this.#poses = new Float64Array(capacity * POSE_LENGTH);
    this.#rides = Array.from({ length: capacity });
  }

  /** False between a teleport and the next record. */
  get isCurrent(): boolean {
    return this.body.teleports === this.#teleports;
  }

  /** A teleport begins it anew, so that one who has just respawned is not hit where they died. */
  record(tick: number, ride: Trail | undefined, isSent: boolean): void {
    const isUnbroken = this.isCurrent && tick === this.#last + 1;
    const shownRide = isSent || !isUnbroken ? ride : this.rideAt(this.#last);
    this.ride = ride;
    this.#first = isUnbroken ? Math.max(this.#first, tick - this.#capacity + 1) : tick;
    this.#last = tick;
    this.#teleports = this.body.teleports;
    writePose(this.body, this.#poses, this.#slotOf(tick) * POSE_LENGTH);
    this.#rides[this.#slotOf(tick)] = shownRide;
  }

  /** What clients showed it riding. */
  rideAt(tick: number): Trail | undefined {
    return this.#rides[this.#slotOf(tick)];
  }

  positionAt(tick: number, target: Vector3): Vector3 {
    this.#next.fromArray(this.#poses, this.#slotOf(tick + 1) * POSE_LENGTH);
    return target.fromArray(this.#poses, this.#slotOf(tick) * POSE_LENGTH).lerp(this.#next, tick % 1);
  }

  /** Puts the body where it was, as nearly as is known. */
  rewind(tick: number): void {
    readPose(this.body, this.#poses, this.#slotOf(tick) * POSE_LENGTH);
    this.positionAt(tick, this.body.position);
  }

  #slotOf(tick: number): number {
    return Math.max(this.#first, Math.min(this.#last, Math.floor(tick))) % this.#capacity;
  }
}

/** The recent past of all that can be shot, from which it rebuilds the picture that a shooter saw. */
export class History {
  readonly #world: LiveWorld;
  readonly #tickRate: number;
  readonly #snapshotTicks: number;
  readonly #trails = new Map<Entity, Trail>();
  readonly #travel = new Vector3();
  readonly #start = new Vector3();
  readonly #room = new Box3();
  readonly #near: Placement[] = [];
  #lastTick = 0;

  constructor(world: World, snapshotTicks = 1) {
    this.#snapshotTicks = snapshotTicks;
    this.#world = liveWorld(world);
    this.#tickRate = world.manager.tickRate;
  }

  /** After each tick. */
  record(): void {
    const trails = this.#trails;
    for (const entity of trails.keys()) if (entity.removed || !entity.solid) trails.delete(entity);
    for (const body of this.#world.roster.placements.list) {
      if (!body.solid || !body.hasBody || trails.has(body.entity)) continue;
      trails.set(body.entity, new Trail(body, this.#ticks(LIMITS.rewindSeconds + RIDE_SHOWS_SECONDS) + 1));
    }
    this.#lastTick = this.#world.ticks;
    const mayRide = this.#touchingMovers();
    const isSent = this.#lastTick % this.#snapshotTicks === 0;
    for (const trail of trails.values()) {
      trail.record(this.#lastTick, mayRide.has(trail.body) ? this.#findRide(trail) : undefined, isSent);
    }
  }

  /** Traces a shot while all stand where a shooter's client showed them, at the tick that it was showing. */
  asSeen(viewTick: number, shooter: Entity, trace: () => WorldTrace): WorldTrace {
    const tick = Math.min(this.#lastTick, Math.max(viewTick, this.#lastTick - this.#ticks(LIMITS.rewindSeconds)));
    const shootersRide = this.#trails.get(shooter)?.ride;
    const moved = [...this.#trails.values()].filter((trail) => {
      return trail.isCurrent && trail !== shootersRide && trail.body.entity !== shooter;
    });
    const present = new Float64Array(moved.length * POSE_LENGTH);
    for (const [index, trail] of moved.entries()) {
      writePose(trail.body, present, index * POSE_LENGTH);
      // The client ran movers ahead, as far as the tick before the shot.
      trail.rewind(trail.isMover ? this.#lastTick : tick);
      this.#carry(trail, tick, shootersRide);
    }
    try {
      const hit = trace();
      const struck = moved.find(({ body }) => body.entity === hit.entity);
      const isRidden = struck?.isMover && moved.some((trail) => trail.rideAt(tick) === struck);
      const hasRisen = isRidden && struck.positionAt(tick, this.#start).y < struck.body.position.y;
      return hasRisen ? this.#pastTheRim(struck, tick, trace) : hit;
    } finally {
      for (const [index, { body }] of moved.entries()) readPose(body, present, index * POSE_LENGTH);
    }
  }

  /**
   * A rising lift is shown ahead of the time of its riders' own moves. That lead never shields them: a shot that would
   * reach a rider with the deck as low as at the shooter's tick counts.
   */
  #pastTheRim(mover: Trail, tick: number, trace: () => WorldTrace): WorldTrace {
    mover.rewind(tick);
    const hit = trace();
    if (hit.entity && this.#trails.get(hit.entity)?.rideAt(tick) === mover) return hit;
    mover.rewind(this.#lastTick);
    return trace();
  }

  /** Moves a rewound rider on by as much as the client ran its mover ahead. */
  #carry(rider: Trail, tick: number, shootersRide: Trail | undefined): void {
    const longest = this.#ticks(RIDE_SHOWS_SECONDS);
    for (let ago = 0; ago < longest; ago++) {
      const mover = rider.rideAt(tick - ago);
      if (!mover) continue;
      const travel = mover.positionAt(this.#lastTick - ago, this.#travel);
      // A shooter on the same mover may have been carried in this tick already.
      if (ago === 0 && mover === shootersRide) travel.copy(mover.body.position);
      travel.sub(mover.positionAt(tick - ago, this.#start));
      rider.body.position.addScaledVector(travel, Math.exp(-ago / this.#tickRate / DISMOUNT_SECONDS));
      return;
    }
  }

  /** The movers, and the bodies that touch one, directly or through others. No other needs a trace to find its ride. */
  #touchingMovers(): Set<Placement> {
    const found = new Set<Placement>();
    for (const trail of this.#trails.values()) if (trail.isMover) found.add(trail.body);
    // A set's iterator also visits what is added meanwhile.
    for (const body of found) {
      const room = body.measure(this.#room).expandByScalar(2 * UNDERFOOT);
      for (const other of this.#world.space.grid.query(room, this.#near))
        if (other.solid && other.box) found.add(other);
    }
    return found;
  }

  #findRide({ body }: Trail): Trail | undefined {
    const mover = moverUnder(body.entity);
    return mover && this.#trails.get(mover);
  }

  #ticks(seconds: number): number {
    return Math.ceil(seconds * this.#tickRate);
  }
}
