import { Vector3 } from "three";
import { Surface } from "../flags.js";
import { copyVector } from "../vectors.js";
import type { Hull } from "./hull.js";

/** A move that turns more often than this in one step gives up the rest of it. */
const MOST_TURNS = 6;

/** A velocity that enters a plane more slowly than this runs along it: the rest is rounding. */
const GRAZING = -1e-9;

/** Two planes whose normals' cross product has a squared length below this are parallel, and have no crease. */
const NO_CREASE = 1e-12;

/** Moves a hull for a while, turning along whatever it meets. Set the public fields, slide, and read them back. */
export class Slider {
  readonly position = new Vector3();
  readonly velocity = new Vector3();
  /** The normal of the ground underfoot; zero in the air and in water. */
  readonly floor = new Vector3();
  /** In seconds. */
  duration = 0;
  /** Whether the slide met anything too steep to walk on. */
  blocked = false;
  /** The normal of a ladder that the slide met; zero if it met none. */
  readonly ladder = new Vector3();
  private readonly hull: Hull;
  private readonly target = new Vector3();
  private readonly intended = new Vector3();
  private readonly crease = new Vector3();
  private readonly walls = Array.from({ length: MOST_TURNS }, () => new Vector3());
  private wallCount = 0;

  constructor(hull: Hull) {
    this.hull = hull;
  }

  slide(): void {
    const { position, velocity, target } = this;
    copyVector(velocity, this.intended);
    this.blocked = false;
    this.ladder.set(0, 0, 0);
    this.wallCount = 0;
    let remaining = this.duration;
    for (let turn = 0; turn < MOST_TURNS; turn++) {
      if (velocity.x === 0 && velocity.y === 0 && velocity.z === 0) return;
      target.x = position.x + velocity.x * remaining;
      target.y = position.y + velocity.y * remaining;
      target.z = position.z + velocity.z * remaining;
      const hit = this.hull.trace(position, target);
      copyVector(hit.point, position);
      if (hit.fraction === 1) return;
      remaining *= 1 - hit.fraction;
      if (hit.surfaceFlags & Surface.ladder && hit.normal.y < this.hull.rules.walkable)
        copyVector(hit.normal, this.ladder);
      this.turn(hit.normal);
    }
    velocity.set(0, 0, 0);
  }

  private turn(normal: Vector3): void {
    const { velocity, floor } = this;
    const { walkable } = this.hull.rules;
    const grounded = floor.y > 0;
    if (normal.y >= walkable && (grounded || velocity.y <= 0)) {
      // Landing keeps the heading and drops the fall, so nobody skids down a slope they land on.
      copyVector(normal, floor);
      followSlope(velocity, floor);
      return;
    }

    if (normal.y < walkable) this.blocked = true;
    // On foot, any steep plane is a wall: turning along its foot keeps the walker from running up it.
    if (grounded) this.followCrease(normal, floor);
    else followPlane(velocity, normal);

    let other = this.wallAhead();
    if (other && !grounded) {
      this.followCrease(normal, other);
      other = this.wallAhead();
    }
    if (other || opposes(velocity, this.intended)) velocity.set(0, 0, 0);
    this.walls[this.wallCount++].copy(normal);
  }

  private wallAhead(): Vector3 | undefined {
    for (let index = 0; index < this.wallCount; index++) {
      if (opposes(this.velocity, this.walls[index])) return this.walls[index];
    }
    return undefined;
  }

  private followCrease(first: Vector3, second: Vector3): void {
    const { velocity } = this;
    const { x, y, z } = this.crease.crossVectors(first, second);
    const squared = x * x + y * y + z * z;
    const along = squared < NO_CREASE ? 0 : (velocity.x * x + velocity.y * y + velocity.z * z) / squared;
    velocity.x = x * along;
    velocity.y = y * along;
    velocity.z = z * along;
  }
}

/** Sets the climb that keeps a velocity on the ground, and leaves its heading alone. */
export function followSlope(velocity: Vector3, floor: Vector3): void {
  velocity.y = 0 - (velocity.x * floor.x + velocity.z * floor.z) / floor.y;
}

function followPlane(velocity: Vector3, { x, y, z }: Vector3): void {
  const into = velocity.x * x + velocity.y * y + velocity.z * z;
  velocity.x -= x * into;
  velocity.y -= y * into;
  velocity.z -= z * into;
}

function opposes(velocity: Vector3, normal: Vector3): boolean {
  return velocity.x * normal.x + velocity.y * normal.y + velocity.z * normal.z < GRAZING;
}
