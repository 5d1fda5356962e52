/**
 * The controls that take a body across a link. The builder tries each link with these very functions, and keeps only
 * those that work. They correct by where the body is and how it moves, so a start that differs a little ends the same.
 */
import type { Vec3 } from "../world/public.js";
import { flatDistance, type Link, type Polygon, polygonNear } from "./mesh.js";

/** An entity, or the builder's walker. */
export interface Moving {
  readonly position: Vec3;
  readonly velocity: Vec3;
  readonly onGround: boolean;
  readonly swimming: boolean;
  readonly climbing: boolean;
}

/** A `WalkCommand` that is filled in place. */
export interface Controls {
  readonly move: { x: number; y: number; z: number };
  jump: boolean;
  crouch: boolean;
}

/** In metres and seconds. */
export interface Pace {
  readonly speed: number;
  readonly gravity: number;
}

/** How far a crossing has come: not yet off the ground, off it, or thrown by a pad or a teleporter. */
export type Stage = "run-up" | "under-way" | "thrown";

/** How hard a runner leans against a sideways drift. */
const COUNTER_STEER = 2;
/** A body that slows to this many metres a second for each metre that is left stops on the spot by friction. */
const BRAKING = 5;
const CRAWL = 0.8;
/** In metres a second: a flier whose velocity is this near the right one leaves it be. */
const NEAR_ENOUGH = 0.2;
/** In metres. */
const AT_END = 0.6;

export function newControls(): Controls {
  return { move: { x: 0, y: 0, z: 0 }, jump: false, crouch: false };
}

export function release(controls: Controls): void {
  const { move } = controls;
  move.x = move.y = move.z = 0;
  controls.jump = controls.crouch = false;
}

/** The part of full speed from which a runner can still stop within a distance. */
export function effortToStop(left: number, speed: number): number {
  return Math.min(1, (left * BRAKING + CRAWL) / speed);
}

/** Runs along a unit direction. */
export function runAlong(
  { velocity }: Moving,
  x: number,
  z: number,
  effort: number,
  speed: number,
  { move }: Controls,
): void {
  const along = velocity.x * x + velocity.z * z;
  const wishX = x * speed * effort - (velocity.x - along * x) * COUNTER_STEER;
  const wishZ = z * speed * effort - (velocity.z - along * z) * COUNTER_STEER;
  const scale = effort / Math.sqrt(wishX * wishX + wishZ * wishZ);
  move.x = Number.isFinite(scale) ? wishX * scale : 0;
  move.z = Number.isFinite(scale) ? wishZ * scale : 0;
}

export function runTo(body: Moving, goal: Vec3, effort: number, { speed }: Pace, controls: Controls): void {
  const { position } = body;
  const left = flatDistance(position, goal);
  if (left > 0) runAlong(body, (goal.x - position.x) / left, (goal.z - position.z) / left, effort, speed, controls);
}

/** The seconds until a body that rises at `upSpeed` comes down to `rise` above itself. NaN if it never gets that high. */
export function flightTime(rise: number, upSpeed: number, gravity: number): number {
  return (upSpeed + Math.sqrt(upSpeed * upSpeed - 2 * gravity * rise)) / gravity;
}

/** Steers in the air, so as to come down on a point. */
function flyTo({ position, velocity }: Moving, goal: Vec3, { gravity }: Pace, { move }: Controls): void {
  const time = Math.max(0.1, flightTime(goal.y - position.y, velocity.y, gravity) || 0);
  const x = (goal.x - position.x) / time - velocity.x;
  const z = (goal.z - position.z) / time - velocity.z;
  const lack = Math.sqrt(x * x + z * z);
  if (lack < NEAR_ENOUGH) return;
  move.x = x / lack;
  move.z = z / lack;
}

export function swimTo({ position, velocity }: Moving, goal: Vec3, { move }: Controls): void {
  const [x, y, z] = [goal.x - position.x, goal.y - position.y, goal.z - position.z];
  const across = flatDistance(position, goal);
  // A way up may be a shaft, so a swimmer rises until something stops it, and only then crosses.
  const isRising = y > 2 && (velocity.y > 0.5 || across < 1);
  const scale = (isRising ? 0.2 : 1) / Math.max(across, 0.5);
  move.x = x * scale;
  move.z = z * scale;
  move.y = y > 0.5 ? 1 : Math.max(-1, y / Math.max(across, 0.5));
}

function climbTo({ position }: Moving, { start, end }: Link, { move }: Controls): void {
  if (end.y < position.y && end.y < start.y) {
    move.y = -1;
    return;
  }
  const across = flatDistance(start, end);
  move.x = (end.x - start.x) / across;
  move.z = (end.z - start.z) / across;
}

/** Fills the controls for one tick of a crossing, and gives the next stage. The caller notices a throw. */
export function cross(link: Link, stage: Stage, body: Moving, pace: Pace, controls: Controls): Stage {
  const { position, velocity } = body;
  const { end, takeoff, via = end } = link;
  const goal = stage === "thrown" ? end : via;
  release(controls);
  if (stage === "thrown" && link.steers === "never") return stage;

  if (body.climbing) {
    climbTo(body, link, controls);
  } else if (body.swimming) {
    swimTo(body, goal, controls);
  } else if (!body.onGround) {
    const waits = stage === "thrown" && link.steers === "late" && velocity.y > 0 && position.y < end.y;
    if (!waits) flyTo(body, goal, pace, controls);
  } else if (stage === "run-up") {
    runTo(body, goal, link.effort, pace, controls);
    controls.jump = takeoff !== undefined && flatDistance(position, goal) <= flatDistance(takeoff, goal) + 0.1;
  } else {
    runTo(body, goal, goal === end ? effortToStop(flatDistance(position, end), pace.speed) : 1, pace, controls);
  }
  return stage === "run-up" && (!body.onGround || body.swimming) ? "under-way" : stage;
}

/** Whether a body has got to the far side of a link, which ends on the polygon `to`. */
export function hasCrossed({ end, via }: Link, to: Polygon, stage: Stage, body: Moving): boolean {
  const { position } = body;
  if ((via && stage !== "thrown") || Math.abs(position.y - end.y) > AT_END) return false;
  if (!body.onGround && !(body.swimming && to.isWet)) return false;
  const left = flatDistance(position, end);
  return left < AT_END / 2 || (stage !== "run-up" && left < 4 && polygonNear(to, position, 1) !== undefined);
}

/** Whether a body stands too low to get to a link's end any more. */
export function hasMissed({ kind, end, via }: Link, stage: Stage, body: Moving): boolean {
  if (!body.onGround || body.swimming || stage !== (via ? "thrown" : "under-way")) return false;
  // A pad throws from the ground, and a ladder may begin on a ledge.
  return kind !== "ladder" && body.velocity.y < 1 && body.position.y < end.y - 2 * AT_END;
}
